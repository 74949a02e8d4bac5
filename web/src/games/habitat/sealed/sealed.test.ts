import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { MapIndex } from "../clues";
import type { Action } from "../types";
import { readClueFile } from "./clue-file";
import { keeperAction } from "./keeper-action";

const OPENINGS = [{ clue: "within 1 of animal", salt: "ab12" }];
const FILE = 'seat = 1\nclues = [\n  { clue = "within 1 of animal", salt = "ab12" },\n]\n';
const COMMITMENTS = ["other", "ab12:within 1 of animal"].map((secret) => [
  createHash("sha256").update(secret).digest("hex"),
]);
const mapIndex = new MapIndex({
  terrain: Array<string>(9).fill("F".repeat(12)),
  bear: ["A1"],
  cougar: [],
  structures: [],
});

test("a clue file is read in any case, with CRLF, a BOM and spare spaces", () => {
  const untidy = `\ufeff${FILE.toUpperCase().replaceAll("\n", "\r\n").replace(" OF", "  OF")}`;
  expect(readClueFile(untidy, COMMITMENTS)).toEqual({ openings: OPENINGS, place: 1 });
});

test.each([
  [FILE.replace("animal", "water"), "has been changed"],
  ["players = 3", "not a clue file"],
])("a wrong file is refused with the reason (%#)", (text, reason) => {
  expect(JSON.stringify(readClueFile(text, COMMITMENTS))).toContain(reason);
});

test("a keeper answers truthfully", () => {
  const ask = (space: string) =>
    keeperAction(
      [true, false].map((fits) => ({ type: "answer", space, clue: 0, fits })),
      OPENINGS,
      mapIndex,
    );
  expect([ask("A2"), ask("A3")]).toMatchObject([{ fits: true }, { fits: false }]);
});

test("a keeper says that there is no space only when there is none", () => {
  const owing = (space: string): Action[] => [{ type: "cube", space }, { type: "no_space" }];
  expect(keeperAction(owing("A2"), OPENINGS, mapIndex)).toEqual({ type: "no_space" });
  expect(keeperAction(owing("A3"), OPENINGS, mapIndex)).toBeUndefined();
});

test("a keeper opens its clue when that is offered, and without a clue does nothing", () => {
  expect(keeperAction([{ type: "open" }], OPENINGS, mapIndex)).toEqual({ type: "open", clues: OPENINGS });
  expect(keeperAction([{ type: "open" }], [], mapIndex)).toBeUndefined();
});
