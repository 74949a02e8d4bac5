import { expect, test } from "vitest";
import { findingInWords, tell, type Namer } from "./story";
import type { Event } from "./types";

const name: Namer = ({ seat }) => ["Ada", "Bo", "Cy"][seat] ?? "";

test("each turn is one paragraph, and so is the ending", () => {
  const events: Event[] = [
    { type: "turn_began", seat: 0, opening: false },
    { type: "searched", by: { seat: 0, clue: 0 }, space: "C7", repeated: false },
    { type: "placed", seat: 0, kind: "disc", space: "C7" },
    { type: "asked", of: { seat: 1, clue: 0 }, space: "C7" },
    { type: "placed", seat: 1, kind: "cube", space: "C7" },
    { type: "owed", seat: 0, kind: "cube" },
    { type: "placed", seat: 0, kind: "cube", space: "A1" },
    { type: "turn_began", seat: 1, opening: false },
    { type: "absent", seat: 1 },
    { type: "skipped", seat: 1 },
    { type: "ended", ending: { reason: "keeper_silent", seat: 1 } },
  ];
  const history = events.map((event, key) => ({ key, event }));
  expect(tell(history, name).map(({ text }) => text)).toEqual([
    "Ada searched C7. Bo: no. Ada put a cube on A1.",
    "Bo is away. Bo was skipped.",
    "Bo’s keeper did not answer in time, so the puzzle cannot be solved.",
  ]);
});

test("a finding names the player and the space", () => {
  expect(findingInWords({ seat: 2, fault: "false_answer", space: "D4" }, name)).toBe(
    "Cy gave a false answer about D4.",
  );
});

test("an answer is told as one, even after its player was away", () => {
  const events: Event[] = [
    { type: "asked", of: { seat: 1, clue: 0 }, space: "C7" },
    { type: "absent", seat: 1 },
    { type: "returned", seat: 1 },
    { type: "placed", seat: 1, kind: "disc", space: "C7" },
  ];
  const history = events.map((event, key) => ({ key, event }));
  expect(tell(history, () => "Bo")[0]?.text).toBe("Bo is away. Bo is back. Bo: could be.");
});
