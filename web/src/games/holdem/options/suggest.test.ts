import { expect, test } from "vitest";
import { expectedMinutes, type Plan, suggestLevels, suggestPrizes, tablesFor } from "./suggest";

function planFor(players: number, hours: number, stack = 10_000, change: Partial<Plan> = {}): Plan {
  const usual = { breakEvery: 0, breakMinutes: 5, bigBlindAnte: false };
  return { stack, chipsInPlay: players * stack, minutes: hours * 60, ...usual, ...change };
}

function length(plan: Plan): number | undefined {
  const rules = {
    break_every: plan.breakEvery,
    break_minutes: plan.breakMinutes,
    open_levels: 0,
    add_on: null,
  };
  return expectedMinutes({ ...suggestLevels(plan), ...rules }, plan.chipsInPlay);
}

test("fourteen players with three hours get round blinds that start at a hundredth of the stack", () => {
  const { level_minutes, levels } = suggestLevels(planFor(14, 3));
  expect(level_minutes).toBe(12);
  expect(levels.slice(0, 6).map(({ big_blind }) => big_blind)).toEqual([100, 150, 200, 250, 300, 500]);
});

test("the blinds always rise, and play ends close to the time that was asked for", () => {
  for (const players of [2, 6, 9, 14, 27, 60, 200])
    for (const hours of [1, 2, 3, 5, 8])
      for (const stack of [1500, 10_000, 50_000])
        for (const breakEvery of [0, 4]) {
          const plan = planFor(players, hours, stack, { breakEvery });
          const blinds = suggestLevels(plan).levels.map(({ big_blind }) => big_blind);
          const name = JSON.stringify(plan);
          expect(
            blinds.filter((blind, index) => blind <= (blinds[index - 1] ?? 0)),
            name,
          ).toEqual([]);
          expect(Math.abs(length(plan)! / plan.minutes - 1), name).toBeLessThan(0.2);
        }
});

test("the server's limits hold for any stack and any length of level", () => {
  for (const stack of [1, 100, 1e12])
    for (const levelMinutes of [1, 240]) {
      const { levels } = suggestLevels(planFor(200, 8, stack, { levelMinutes, bigBlindAnte: true }));
      expect(levels.length).toBeLessThanOrEqual(100);
      expect(
        levels.filter((it) => it.small_blind < 1 || it.big_blind > 1e12 || it.ante !== it.big_blind),
      ).toEqual([]);
    }
});

test("the prizes of any field are whole, never rise, and add up to a hundred", () => {
  for (let players = 2; players <= 200; players++) {
    const prizes = suggestPrizes(players);
    expect(prizes.reduce((sum, share) => sum + share)).toBe(100);
    expect(prizes).toEqual(prizes.map(Math.round).sort((a, b) => b - a));
    expect(prizes.at(-1)).toBeGreaterThan(0);
    expect(prizes.length).toBeLessThan(players);
  }
});

test("there are as few tables as can seat everyone, and never more than 200 seats", () => {
  expect([tablesFor(10, 10), tablesFor(14, 9), tablesFor(19, 9), tablesFor(200, 9)]).toEqual([1, 2, 3, 22]);
});
