import { playRandomGames, Table } from "@parlor/game/testing";
import { expect, test } from "vitest";
import type { State } from "./rules";

test("only the guesser gets a hint, and the right guess wins", () => {
  const table = Table.start<State>({ players: 2 });
  const { number } = table.state.secret;
  table.act(0, { type: "guess", number: number === 1 ? 2 : 1 });
  expect(table.view(0).own?.hint).toMatch(/higher|lower/);
  expect(table.view(1).own).toBeNull();
  expect(table.act(1, { type: "guess", number }).result?.winners).toEqual([1]);
});

test("random games never get stuck or throw", { timeout: 120_000 }, () => playRandomGames());
