import { expect, test } from "vitest";
import { extendHistory, MOST_ENTRIES } from "./history";

test("the room's own events are left out", () => {
  const history = extendHistory([], [{ type: "room.started" }, { type: "dealt" }, null]);
  expect(history).toEqual([
    { key: 1, event: { type: "dealt" } },
    { key: 2, event: null },
  ]);
  expect(extendHistory(history, [{ type: "room.said" }])).toBe(history);
});

test("keys go on rising when old events are dropped", () => {
  const full = extendHistory([], Array<string>(MOST_ENTRIES + 5).fill("old"));
  const history = extendHistory(full, ["new"]);
  expect(history).toHaveLength(MOST_ENTRIES);
  expect(history.at(-1)).toEqual({ key: MOST_ENTRIES + 6, event: "new" });
});
