import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { allClues, MapIndex, inWords } from "./clues";
import { centre, distance, HEIGHT, SPACES, step } from "./hex";
import type { Structure } from "./types";

const CASES = new URL("../../../../../shared/cases/habitat/", import.meta.url);

describe("hexes", () => {
  test("every second column sits lower", () => {
    const around = (space: string) => SPACES.filter((other) => distance(space, other) === 1).join(" ");
    expect(around("C3")).toBe("B2 B3 C2 C4 D2 D3");
    expect(around("D3")).toBe("C3 C4 D2 D4 E3 E4");
  });

  test("neighbours, and only they, are drawn touching", () => {
    const touching = (a: string, b: string) =>
      Math.hypot(centre(a).x - centre(b).x, centre(a).y - centre(b).y) < HEIGHT + 1;
    for (const space of SPACES)
      expect(SPACES.filter((other) => touching(space, other))).toEqual(
        SPACES.filter((other) => distance(space, other) <= 1),
      );
  });

  test("a step stops at the edge", () => {
    expect([step("A1", -1, 0), step("L9", 0, 1), step("C3", 1, 0)]).toEqual(["A1", "L9", "D3"]);
  });
});

describe("clues", () => {
  test("there are 23 or 48, each with its own words", () => {
    expect(allClues(false)).toHaveLength(23);
    expect(new Set(allClues(true).map(inWords)).size).toBe(48);
    expect(inWords("not on forest or water")).toBe("On neither forest nor water");
    expect(inWords("within 3 of blue")).toBe("Within 3 spaces of a blue structure");
  });

  test("a token contradicts a clue that could not have placed it", () => {
    const mapIndex = new MapIndex({
      terrain: Array<string>(9).fill("F".repeat(12)),
      bear: ["A1"],
      cougar: [],
      structures: [],
    });
    const tokens = [
      { space: "A2", seat: 0, kind: "disc" } as const,
      { space: "A3", seat: 0, kind: "cube" } as const,
    ];
    expect(mapIndex.contradiction("within 1 of animal", tokens)).toBeUndefined();
    expect(mapIndex.contradiction("within 2 of bear", tokens)).toBe(tokens[1]);
    expect(mapIndex.contradiction("not within 2 of bear", tokens)).toBe(tokens[0]);
  });

  test("the outside cases give their recorded answers", ({ skip }) => {
    if (!existsSync(CASES)) {
      console.warn("Skipped: ../shared/cases/habitat is absent.");
      skip();
    }
    const read = (name: string) => readFileSync(new URL(name, CASES), "utf8");
    const answers = Object.entries(JSON.parse(read("answers.json")) as Record<string, string[]>);
    expect(answers.length).toBeGreaterThan(0);
    for (const [name, answer] of answers) {
      const list = (key: string) =>
        new RegExp(`${key} = \\[([^\\]]*)`)
          .exec(read(name))?.[1]
          ?.split('"')
          .filter((_, index) => index % 2) ?? [];
      const parts = list("structures");
      const structures = parts.flatMap((space, index) =>
        index % 3 ? [] : [{ space, kind: parts[index + 1], color: parts[index + 2] } as Structure],
      );
      const mapIndex = new MapIndex({
        terrain: list("terrain"),
        bear: list("bear"),
        cougar: list("cougar"),
        structures,
      });
      const clues = list("clues");
      expect(
        SPACES.filter((space) => clues.every((clue) => mapIndex.allowedBy(clue).has(space))),
        name,
      ).toEqual(answer);
    }
  });
});
