import { expect, test } from "vitest";
import { presets, type Spot, stops, typedAmount } from "./sizing";

const opening: Spot = { min: 20, max: 1000, pot: 15, bet: 0, toCall: 10, step: 5 };
const sizes = (spot: Spot) => presets(spot).map((preset) => preset.to);

test("a share of the pot is counted after the call", () => {
  expect(sizes(opening)).toEqual([20, 25, 30, 35, 1000]);
  expect(sizes({ ...opening, min: 10, pot: 200, toCall: 0 })).toEqual([10, 100, 150, 200, 1000]);
});

test("presets stay within the legal range", () => {
  expect(sizes({ ...opening, min: 25, max: 30 })).toEqual([25, 25, 30, 30, 30]);
});

test("the slider runs from the least raise to all in, through round amounts", () => {
  const amounts = stops({ ...opening, min: 23, max: 997 });
  expect([amounts[0], amounts.at(-1)]).toEqual([23, 997]);
  expect(amounts.slice(1, -1).filter((amount) => amount % 5 !== 0)).toEqual([]);
  expect(amounts.length).toBeGreaterThan(20);
});

test("only a whole amount in range can be typed", () => {
  expect(typedAmount(" 1,000", opening)).toBe(1000);
  for (const text of ["", "19", "1001", "20.5", "2e1", "-30", "lots"])
    expect(typedAmount(text, opening)).toBeNull();
});

test("an amount is typed in the table's unit", () => {
  const cents = { symbol: "", decimals: 2 };
  expect(["0,75", "7.5", "20", "0.755"].map((text) => typedAmount(text, opening, cents))).toEqual([
    75,
    750,
    null,
    null,
  ]);
});
