import { type Schedule, startOf } from "../tournament/schedule";
import type { Chips, Stakes } from "../types";
import { MOST_CHIPS } from "./limits";

export interface Plan {
  stack: Chips;
  /** All the chips that are expected to be bought. */
  chipsInPlay: Chips;
  minutes: number;
  /** It is chosen to fit `minutes` unless it is given. */
  levelMinutes?: number;
  breakEvery: number;
  breakMinutes: number;
  bigBlindAnte: boolean;
}

export const MOST_LEVELS = 100;
export const MOST_ENTRANTS = 200;

const BIG_BLINDS_AT_START = 100;
/** A tournament usually ends at about the level at which the chips in play are this many big blinds. */
const BIG_BLINDS_AT_END = 20;
/** These follow the planned end, in case play goes on. */
const SPARE_LEVELS = 5;
const LEVEL_LENGTHS = [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60];

/** Small blinds that are easy to say and to bet in multiples of. */
const ROUND_BLINDS = [
  ...[1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75],
  ...Array.from({ length: 10 }, (_, power) =>
    [100, 125, 150, 200, 250, 300, 400, 500, 600, 800].map((blind) => blind * 10 ** power),
  ).flat(),
].filter((blind) => blind * 2 <= MOST_CHIPS);

/** Blinds that start at a hundredth of the stack, and rise evenly so that play ends after about `minutes`. */
export function suggestLevels(plan: Plan): { level_minutes: number; levels: Stakes[] } {
  const first = nearest(ROUND_BLINDS, plan.stack / BIG_BLINDS_AT_START / 2);
  const last = Math.max(first * 2, plan.chipsInPlay / BIG_BLINDS_AT_END / 2);
  const breakShare = plan.breakEvery > 0 ? plan.breakMinutes / plan.breakEvery : 0;
  // Blinds that rise by two fifths a level neither jump nor crawl.
  const idealLevels = Math.log(last / first) / Math.log(1.4) + 1;
  const level_minutes =
    plan.levelMinutes ?? nearest(LEVEL_LENGTHS, Math.max(1, plan.minutes / idealLevels - breakShare));
  const planned = Math.min(
    MOST_LEVELS - SPARE_LEVELS,
    Math.max(2, Math.round(plan.minutes / (level_minutes + breakShare))),
  );
  const growth = (last / first) ** (1 / (planned - 1));

  const blinds: Chips[] = [];
  for (let level = 0; level < planned + SPARE_LEVELS; level++) {
    const previous = blinds.at(-1) ?? 0;
    // The last planned level reaches its mark. Before it a blind may repeat, if the levels are very short.
    const least = level < planned - 1 ? previous : level === planned - 1 ? last : previous * 1.3;
    const allowed = ROUND_BLINDS.filter((blind) => blind >= Math.min(least, ROUND_BLINDS.at(-1)!));
    blinds.push(nearest(allowed, first * growth ** level));
  }
  const levels = blinds.map((blind) => ({
    small_blind: blind,
    big_blind: blind * 2,
    ante: plan.bigBlindAnte ? blind * 2 : 0,
  }));
  return { level_minutes, levels };
}

/** How long a schedule is likely to take, or nothing if its blinds never get high enough to tell. */
export function expectedMinutes(schedule: Schedule, chipsInPlay: Chips): number | undefined {
  const level =
    schedule.levels.findIndex(({ big_blind }) => big_blind * BIG_BLINDS_AT_END >= chipsInPlay) + 1;
  return level > 0 ? startOf(schedule, level) + schedule.level_minutes : undefined;
}

/** Whole percentages for each place that is paid. A home game pays more of its field than a large one does. */
export function suggestPrizes(players: number): number[] {
  if (players <= 4) return [100];
  if (players <= 7) return [65, 35];
  if (players <= 15) return [50, 30, 20];
  if (players <= 24) return [45, 27, 17, 11];
  const weights = Array.from(
    { length: Math.min(20, Math.max(5, Math.round(players / 7))) },
    (_, index) => 1 / (index + 1),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  const shares = weights.map((weight) => Math.floor((weight / total) * 100));
  const spare = 100 - shares.reduce((sum, share) => sum + share);
  return shares.map((share, index) => share + (index < spare ? 1 : 0));
}

export function tablesFor(players: number, seats: number): number {
  return Math.max(1, Math.min(Math.ceil(players / seats), Math.floor(MOST_ENTRANTS / seats)));
}

/** Blinds and times are compared by their ratio. */
function nearest(choices: number[], wanted: number): number {
  const distance = (choice: number) => Math.abs(Math.log(choice / wanted));
  return choices.reduce((best, choice) => (distance(choice) < distance(best) ? choice : best));
}
