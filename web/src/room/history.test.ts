import { expect, test } from "vitest";
import { extendHistory, handOversIn, MOST_ENTRIES, noticesOf } from "./history";

test("the room's own events are left out", () => {
  const history = extendHistory([], [{ type: "room.started" }, { type: "dealt" }, null]);
  expect(history).toEqual([
    { key: 1, event: { type: "dealt" } },
    { key: 2, event: null },
  ]);
  expect(extendHistory(history, [{ type: "room.said" }])).toBe(history);
});

test("a seat that is handed on twice keeps each holder's name", () => {
  const events = [
    "dealt",
    { type: "room.handed_over", from: 0, to: 1 },
    "dealt",
    { type: "room.handed_over", from: 0, to: 2 },
  ];
  expect(noticesOf(handOversIn([], events), (player) => ["Cy", "Ann", "Bo"][player]!)).toEqual([
    { key: 1.5, text: "The host gives Ann’s seat to Bo" },
    { key: 2.5, text: "The host gives Bo’s seat to Cy" },
  ]);
});

test("keys go on rising when old events are dropped", () => {
  const full = extendHistory([], Array<string>(MOST_ENTRIES + 5).fill("old"));
  const history = extendHistory(full, ["new"]);
  expect(history).toHaveLength(MOST_ENTRIES);
  expect(history.at(-1)).toEqual({ key: MOST_ENTRIES + 6, event: "new" });
});
