import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { Atlas } from "../clues";
import type { Action, SeatView } from "../types";
import { readClueFile } from "./clue-file";
import { duty } from "./duty";

const OPENINGS = [{ clue: "within 1 of animal", salt: "ab12" }];
const FILE = 'seat = 1\nclues = [\n  { clue = "within 1 of animal", salt = "ab12" },\n]\n';
const PLAYERS = ["other", "ab12:within 1 of animal"].map((secret, place): SeatView => ({
  seat: place * 2,
  player: place,
  presence: "playing",
  commitments: [createHash("sha256").update(secret).digest("hex")],
  opened: null,
}));
const atlas = new Atlas({
  terrain: Array<string>(9).fill("F".repeat(12)),
  bear: ["A1"],
  cougar: [],
  structures: [],
});

test("a clue file is read in any case, with CRLF, a BOM and spare spaces", () => {
  const untidy = `\ufeff${FILE.toUpperCase().replaceAll("\n", "\r\n").replace(" OF", "  OF")}`;
  expect(readClueFile(untidy, PLAYERS, 2)).toEqual(OPENINGS);
});

test.each([
  [FILE, 0, "belongs to another seat. You need this deal’s seat-0.toml"],
  [FILE.replace("animal", "water"), 2, "has been changed. You need this deal’s seat-1.toml"],
  ["players = 3", 2, "not a clue file"],
])("a wrong file is refused with the reason (%#)", (text, seat, reason) => {
  expect(JSON.stringify(readClueFile(text, PLAYERS, seat))).toContain(reason);
});

test("a keeper answers truthfully", () => {
  const ask = (space: string) =>
    duty(
      [true, false].map((fits) => ({ type: "answer", space, clue: 0, fits })),
      OPENINGS,
      atlas,
    );
  expect([ask("A2"), ask("A3")]).toMatchObject([{ fits: true }, { fits: false }]);
});

test("a keeper says that there is no space only when there is none", () => {
  const owing = (space: string): Action[] => [{ type: "cube", space }, { type: "no_space" }];
  expect(duty(owing("A2"), OPENINGS, atlas)).toEqual({ type: "no_space" });
  expect(duty(owing("A3"), OPENINGS, atlas)).toBeUndefined();
});

test("a keeper opens its clue when that is offered, and without a clue does nothing", () => {
  expect(duty([{ type: "open" }], OPENINGS, atlas)).toEqual({ type: "open", clues: OPENINGS });
  expect(duty([{ type: "open" }], [], atlas)).toBeUndefined();
});
