import { expect, test } from "vitest";
import { displacement, grab, MOST_BLOCKED_TRAVEL, pull, release } from "./drag";
import { neighbour, offeredSwaps, quadrantOf, type CanSwap } from "./grid";

const topLeft: CanSwap = (from, to) => quadrantOf(from) === 0 && quadrantOf(to) === 0;
const dragged = (cell: number, ...path: [number, number][]) =>
  path.reduce((drag, [x, y]) => pull(drag, { x, y }, topLeft), grab(cell, { x: 0, y: 0 }, 40));

test("a wobble is still a tap", () => {
  expect(dragged(9, [3, -3]).axis).toBeUndefined();
  expect(displacement(dragged(9, [3, -3]), 9)).toBeUndefined();
});

test("the axis is kept, wherever the finger goes next", () => {
  const drag = dragged(9, [8, 2], [0, 0], [-30, 200]);
  expect(displacement(drag, 9)).toEqual({ x: -0.75, y: 0 });
  expect(release(drag)).toEqual({ from: 9, to: 8 });
});

test("only the neighbour slides, the other way, and by one cell at most", () => {
  expect(displacement(dragged(9, [0, 10]), 17)).toEqual({ x: 0, y: -0.25 });
  expect(displacement(dragged(9, [0, 10]), 1)).toBeUndefined();
  expect(displacement(dragged(9, [0, 500]), 9)).toEqual({ x: 0, y: 1 });
});

test("a release swaps only past half-way", () => {
  expect(release(dragged(9, [21, 0]))).toEqual({ from: 9, to: 10 });
  expect(release(dragged(9, [20, 0]))).toBeUndefined();
  expect(release(dragged(9, [40, 0], [10, 0]))).toBeUndefined();
});

test.each([
  [3, 500, 0],
  [24, 0, 500],
  [8, -500, 0],
  [1, 0, -500],
])("cell %i resists at its edge", (cell, x, y) => {
  const drag = dragged(cell, [x, y]);
  expect(Math.abs(drag.travel)).toBeCloseTo(MOST_BLOCKED_TRAVEL);
  expect(drag.partner).toBeUndefined();
  expect(release(drag)).toBeUndefined();
});

test("rows do not wrap, and an offered pair swaps both ways", () => {
  expect(neighbour(7, "across", 1)).toBeUndefined();
  const canSwap = offeredSwaps([{ type: "swap", from: [0, 0], to: [1, 0] }, { type: "withdraw" }]);
  expect([canSwap(0, 8), canSwap(8, 0), canSwap(0, 1)]).toEqual([true, true, false]);
});
