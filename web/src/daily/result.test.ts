import { expect, test } from "vitest";
import { shareText } from "./result";

const result = {
  game: "Puzzle",
  day: 1,
  team: { rank: 2, score: 45, moves: 1 },
  streak: 1,
  link: "http://x",
};

test("a shared result has the day and the numbers", () => {
  expect(shareText(result)).toMatch(/^Puzzle, (2 Jan|Jan 2,) 1970\n45 points in 1 move · #2\nhttp:\/\/x$/);
});

test("the bar fills towards par, and no further", () => {
  expect(shareText({ ...result, par: 100, streak: 3 })).toContain(
    "\n🟨🟨🟨🟨⬜⬜⬜⬜⬜⬜ par 100\n🔥 3 days",
  );
  expect(shareText({ ...result, par: 10 })).toContain(`\n${"🟨".repeat(10)} par 10`);
});
