import { expect, test } from "vitest";
import type { Options } from "../types";
import { type Draft, draftFrom, optionsFrom } from "./draft";
import { prizesProblem } from "./tournament-draft";

function filledIn(fill: (draft: Draft) => unknown, from: Partial<Options> = {}): Partial<Options> {
  const draft = draftFrom(from);
  fill(draft);
  return optionsFrom(draft);
}

test("an untouched form is a plain cash game", () => {
  expect(filledIn(() => {})).toMatchObject({
    small_blind: 5,
    big_blind: 10,
    stack: 1000,
    unit: undefined,
    tournament: null,
  });
});

test("a blind with cents gives every amount two decimals", () => {
  const options = filledIn(({ cash }) => Object.assign(cash, { smallBlind: "0,25", stack: "20" }));
  expect(options).toMatchObject({
    unit: { symbol: "", decimals: 2 },
    small_blind: 25,
    big_blind: 50,
    stack: 2000,
  });
});

test("a field that is not in use gives no decimals", () => {
  expect(filledIn(({ cash }) => (cash.bombAnte = "0.5")).unit).toBeUndefined();
});

test("a remembered stack of a hundred big blinds follows new blinds", () => {
  const remembered = filledIn(({ cash }) => (cash.bigBlind = "0.50"));
  expect(filledIn(({ cash }) => (cash.bigBlind = "1"), remembered)).toMatchObject({
    big_blind: 100,
    stack: 10_000,
  });
});

const cashGame = filledIn((draft) => {
  Object.assign(draft, { game: "dealers_choice", symbol: "€", hasSevenDeuce: true, approvals: true });
  Object.assign(draft.cash, { smallBlind: "0.1", ante: "0.05", maxStack: "50", bombAnte: "1" });
  draft.bombPots = { on: true, every: 10, doubleBoard: true };
  draft.plain.run_it_twice = false;
});
const tournament = filledIn((draft) => {
  draft.isTournament = true;
  Object.assign(draft.tournament, { players: 14, buyIn: "20", bounty: "2.5", antes: true, breakEvery: 4 });
  Object.assign(draft.tournament, { openLevels: 4, rebuys: 1, hasAddOn: true });
}, cashGame);

test("a tournament's chips are plain, and it has none of a cash game's options", () => {
  expect(tournament).toMatchObject({ stack: 10_000, tables: 2, big_blind_ante: true });
  expect(tournament.tournament).toMatchObject({
    buy_in: 2000,
    bounty: 250,
    prizes: [50, 30, 20],
    add_on: { chips: 10_000, price: 2000 },
  });
  expect([tournament.bomb_pot, tournament.seven_deuce, tournament.max_stack]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([cashGame, tournament])("saved settings come out of the form as they went in", (options) => {
  const saved = JSON.parse(JSON.stringify(options)) as Partial<Options>;
  expect(optionsFrom(draftFrom(saved))).toEqual(saved);
});

test("remembered suggestions go on following the players, and edited levels stay", () => {
  const more = (draft: Draft) => (draft.tournament.players = 60);
  const larger = filledIn(more, tournament).tournament!;
  expect(larger.prizes.length).toBeGreaterThan(3);
  expect(larger.levels).not.toEqual(tournament.tournament!.levels);
  const edited = { ...tournament.tournament!, prizes: [90, 10], levels: larger.levels.slice(3) };
  expect(filledIn(more, { ...tournament, tournament: edited }).tournament).toEqual(edited);
});

test("a buy-in of zero has no unit, and late entry has spare seats", () => {
  const free = filledIn((draft) => Object.assign(draft.tournament, { buyIn: "0", players: 20 }), tournament);
  expect([free.unit, free.tournament!.buy_in, free.tables]).toEqual([undefined, undefined, 3]);
});

test("a table of prizes is checked", () => {
  expect(["", "50% 30% 20%", "60, 30", "40/60", "62.5, 37.5"].map(prizesProblem)).toEqual([
    undefined,
    undefined,
    "These add up to 90, not 100.",
    "A place cannot win more than the one before it.",
    "Enter whole percentages, such as 50, 30, 20.",
  ]);
});
