import { expect, test } from "vitest";
import { minuteBack, minutesToBreak, nextLevel, type Schedule, startOf } from "./schedule";

const schedule: Schedule = {
  levels: [1, 2, 3, 4, 5, 6].map((blind) => ({ small_blind: blind, big_blind: blind * 2, ante: 0 })),
  ...{ level_minutes: 10, break_every: 3, break_minutes: 5, open_levels: 1, add_on: { chips: 1, price: 1 } },
};
const at = (minute: number) => ({ minute, number: 0, minutes_left: null, on_break: false, began_at: 0 });

test("breaks come every so many levels and for the add-on, but not after the last level", () => {
  expect([1, 2, 3, 4, 5, 6].map((level) => startOf(schedule, level))).toEqual([0, 15, 25, 40, 50, 60]);
  expect([0, 15, 34, 40].map((minute) => minutesToBreak(schedule, at(minute)))).toEqual([
    10,
    20,
    1,
    undefined,
  ]);
});

test("the next blinds are those after the break", () => {
  expect([0, 12, 15, 60].map((minute) => nextLevel(schedule, at(minute))?.small_blind)).toEqual([
    2,
    2,
    3,
    undefined,
  ]);
});

test("going back restarts the level, and from its start skips over a break", () => {
  expect([43, 40, 12].map((minute) => minuteBack(schedule, at(minute)))).toEqual([40, 25, 0]);
});
