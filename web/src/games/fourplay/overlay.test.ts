import { expect, test } from "vitest";
import { tileAt } from "./grid";
import {
  catchUp,
  emptyOverlay,
  pieces,
  propose,
  rollBack,
  shownSignals,
  type History,
  type Overlay,
} from "./overlay";

const swaps = (...made: [seat: number, from: number, to: number][]): History =>
  made.map(([seat, from, to], index) => ({
    key: index + 1,
    event: { type: "swapped", seat, from: tileAt(from), to: tileAt(to) },
  }));
const shown = (row: string, overlay: Overlay) =>
  pieces([row], overlay)
    .map(({ letter, id }) => letter + id)
    .join(" ");
const proposed = (...made: [number, number][]) =>
  made.reduce((overlay, [from, to]) => propose(overlay, { from, to }), emptyOverlay([]));

test("the board stands still as pending swaps are confirmed one by one", () => {
  let overlay = proposed([0, 1], [1, 2]);
  expect(shown("ABC", overlay)).toBe("B1 C2 A0");
  overlay = catchUp(overlay, swaps([0, 0, 1]), 0);
  expect(shown("BAC", overlay)).toBe("B1 C2 A0");
  overlay = catchUp(overlay, swaps([0, 0, 1], [0, 1, 2]), 0);
  expect(shown("BCA", overlay)).toBe("B1 C2 A0");
  expect(overlay.pending).toEqual([]);
});

test("one event confirms one swap, however often it is read", () => {
  const history = swaps([0, 0, 1]);
  const overlay = catchUp(proposed([0, 1], [0, 1]), history, 0);
  expect(catchUp(overlay, history, 0)).toBe(overlay);
  expect(shown("BA", overlay)).toBe("A0 B1");
});

test("events from before a swap do not confirm it", () => {
  const history = swaps([0, 0, 1]);
  expect(catchUp(propose(emptyOverlay(history), { from: 0, to: 1 }), history, 0).pending).toHaveLength(1);
});

test("a teammate's swap moves its tiles, even twins, and leaves yours pending", () => {
  const overlay = catchUp(proposed([0, 1]), swaps([1, 4, 5]), 0);
  expect(shown("ABCDEE", overlay)).toBe("B1 A0 C2 D3 E5 E4");
});

test("a refusal takes back one swap, and a lost connection all", () => {
  const overlay = proposed([0, 1], [1, 2]);
  expect(shown("ABC", rollBack(overlay, overlay.pending[0]))).toBe("A0 C2 B1");
  expect(shown("ABC", rollBack(overlay))).toBe("A0 B1 C2");
});

test("a pointer follows its tile through pending swaps, and a request stays in its place", () => {
  const signals = [null, "A"].map((ask, seat) => ({ seat, at: tileAt(0), ask }));
  const pending = [
    { from: 0, to: 1 },
    { from: 2, to: 1 },
  ];
  expect(shownSignals(signals, { pending }).map(({ at }) => at)).toEqual([tileAt(2), tileAt(0)]);
});
