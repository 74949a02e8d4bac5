import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyChange } from "../src/patches";

const cases = JSON.parse(
  readFileSync(new URL("../../../tests/fixtures/changes.json", import.meta.url), "utf8"),
) as unknown[][];

test("each kind of change gives the new value, and leaves the old one as it was", () => {
  for (const [old, change, expected] of cases) {
    const before = JSON.stringify(old);
    expect(JSON.stringify(applyChange(old, change))).toBe(JSON.stringify(expected));
    expect(JSON.stringify(old)).toBe(before);
  }
});
