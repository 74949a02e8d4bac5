import { ParlorError } from "@parlor/client";
import { expect, test, vi } from "vitest";
import { explain } from "./explain.svelte";

test.each([
  ["Every seat is taken.", "Every seat is taken."],
  [
    "The options are not valid: `tournament.levels[2].big_blind`: invalid type: null, expected u64 at line 1 column 862.",
    "Check “big blind”: the game cannot use that value.",
  ],
  [
    "That is not an action: missing field `to` at line 1 column 16.",
    "The game cannot use what you entered. Check it, and try again.",
  ],
])("%s", async (message, shown) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  expect(await explain(new ParlorError(422, { code: "any", message }))).toBe(shown);
});
