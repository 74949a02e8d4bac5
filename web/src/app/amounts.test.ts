import { expect, test } from "vitest";
import { editableAmount, formatAmount, parseAmount } from "./amounts";

const euros = { symbol: "€", decimals: 2 };

test("an amount is written in its unit", () => {
  expect(formatAmount(1_250_000)).toBe("1,250,000");
  expect([0, 5, 25, 123_450, -1250].map((amount) => formatAmount(amount, euros))).toEqual([
    "€0.00",
    "€0.05",
    "€0.25",
    "€1,234.50",
    "−€12.50",
  ]);
  expect(formatAmount(40, { symbol: "kr", decimals: 0 })).toBe("40\u00a0kr");
  expect(formatAmount(1500, { symbol: "", decimals: 3 })).toBe("1.500");
  expect(editableAmount(123_450, euros)).toBe("1234.50");
});

test.each([
  ["0.50", 50],
  ["0,50", 50],
  [",5", 50],
  ["0.29", 29],
  ["1.15", 115],
  ["20", 2000],
  ["20.", 2000],
  [" € 1 200,5 ", 120_050],
  ["1,200", 120_000],
  ["1,200.50", 120_050],
  ["1.200,50", 120_050],
])("%s is read exactly", (text, chips) => {
  expect(parseAmount(text, euros)).toBe(chips);
});

test.each(["", ".", "€", "0.255", "0,255", "1.000", "-1", "1e3", "1.2.3", "lots", "9".repeat(20)])(
  "%s is no amount",
  (text) => {
    expect(parseAmount(text, euros)).toBeNull();
  },
);

test("plain chips are whole", () => {
  expect(["1,000", "20.0", "20.5", "0,5"].map((text) => parseAmount(text))).toEqual([1000, 20, null, null]);
});

test("whatever is written can be read back", () => {
  for (const symbol of ["", "$", "kr"])
    for (const decimals of [0, 1, 2, 3])
      for (const amount of [0, 1, 29, 999, 1000, 1001, 1_234_567, 1e12]) {
        const unit = { symbol, decimals };
        expect(parseAmount(formatAmount(amount, unit), unit)).toBe(amount);
        expect(parseAmount(editableAmount(amount, unit), unit)).toBe(amount);
      }
});
