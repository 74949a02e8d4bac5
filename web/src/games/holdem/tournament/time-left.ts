import { m } from "#messages";
import type { Clock } from "../../game";
import { msLeft } from "../clock.svelte";
import type { Level, Timer } from "../types";

/** What is left of the level or the break, such as "12:05". The last level has no end. */
export function timeLeft(level: Level | null, clocks: Clock<Timer>[]): string | undefined {
  const minutes = level?.minutes_left;
  if (!minutes) return undefined;
  const clock = clocks.find(({ timer }) => timer.type === "minute");
  if (!clock) return m.holdem_minutes_min({ minutes });
  const seconds = (minutes - 1) * 60 + Math.ceil(msLeft(clock) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
