import { expect, test } from "vitest";
import { corners, ticks } from "./graph";

test("ticks are round, whole, and span zero and every value", () => {
  expect(ticks([1275, -4050])).toEqual([-6000, -4000, -2000, 0, 2000]);
  expect(ticks([1, 2])).toEqual([0, 1, 2]);
  expect(ticks([0])).toEqual([0, 1]);
});

test("a line begins at its first night, and is level over the nights that were missed", () => {
  const line = corners(
    [
      [1, 5],
      [2, 7],
      [4, -1],
    ],
    6,
  );
  expect(line.join(" ")).toBe("1,0 2,5 3,7 4,7 5,-1 6,-1");
});
