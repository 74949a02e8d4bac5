import { expect, test } from "vitest";
import { commitmentsBySeat, playerCounts } from "./files";

test.each([
  [2, []],
  [3, [3]],
  [4, [2, 4]],
  [5, [5]],
  [6, []],
])("a puzzle of %i clues is for %j players", (count, players) => {
  const clues = ['"on forest or water"', "'NOT within 1 of animal'", '" within 2 of bear"'];
  const lines = [...clues, ...clues].slice(0, count).join(",\r\n");
  expect(playerCounts(`# "on a whim"\nclues = [${lines}]`)).toEqual(players);
});

test("a sealed map's four hashes are two for each of two seats, or one for each of four", () => {
  const [a, b, c, d] = [..."abcd"].map((digit) => digit.repeat(64));
  const map = (players: number) => `players = ${players}\ncommitments = ${JSON.stringify([a, b, c, d])}`;
  expect(commitmentsBySeat(map(2).toUpperCase())).toEqual([
    [a, b],
    [c, d],
  ]);
  expect(commitmentsBySeat(map(4))).toEqual([[a], [b], [c], [d]]);
});
