import type { Level, Stakes, Tournament } from "../types";

export type Schedule = Pick<
  Tournament,
  "levels" | "level_minutes" | "break_every" | "break_minutes" | "open_levels" | "add_on"
>;

/** Levels count from 1. The add-on has a break of its own, and the last level has none after it. */
export function hasBreakAfter(
  { levels, break_every, open_levels, add_on }: Schedule,
  level: number,
): boolean {
  if (level < 1 || level >= levels.length) return false;
  return (break_every > 0 && level % break_every === 0) || (add_on !== null && level === open_levels);
}

/** The minute of the tournament's clock at which a level begins. */
export function startOf(schedule: Schedule, level: number): number {
  const earlier = Array.from({ length: level - 1 }, (_, index) => index + 1);
  const breaks = earlier.filter((it) => hasBreakAfter(schedule, it)).length;
  return earlier.length * schedule.level_minutes + breaks * schedule.break_minutes;
}

/** The first level that has not begun, if there is one. */
export function nextLevel(schedule: Schedule, { minute }: Level): Stakes | undefined {
  return schedule.levels.find((_, index) => startOf(schedule, index + 1) > minute);
}

/** Where the clock goes for "back": the start of this level, or of the one before when this has just begun. */
export function minuteBack(schedule: Schedule, { minute }: Level): number {
  const starts = schedule.levels.map((_, index) => startOf(schedule, index + 1));
  return starts.findLast((start) => start < minute) ?? 0;
}

export function minutesToBreak(schedule: Schedule, { minute }: Level): number | undefined {
  const ends = schedule.levels.flatMap((_, index) =>
    hasBreakAfter(schedule, index + 1)
      ? [startOf(schedule, index + 1) + schedule.level_minutes - minute]
      : [],
  );
  return ends.find((minutes) => minutes > 0);
}
