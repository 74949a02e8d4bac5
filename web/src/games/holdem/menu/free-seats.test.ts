import { expect, test } from "vitest";
import { freeSeats } from "./free-seats";

test("a free seat is named by its neighbours, round the table and without the one who moves", () => {
  const seats = [null, { seat: 1, player: 7 }, { seat: 2, player: 8 }, null, { seat: 4, player: 9 }, null];
  expect(freeSeats(seats, 2)).toEqual([
    { seat: 0, after: 9, before: 7 },
    { seat: 3, after: 7, before: 9 },
  ]);
});
