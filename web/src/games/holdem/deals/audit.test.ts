import { expect, test } from "vitest";
import type { Event, View } from "../types";
import { Audit } from "./audit";
import type { Note } from "./notes";
import sample from "./sample.json";

type Of<T extends Event["type"]> = Extract<Event, { type: T }>;

const honest = () => structuredClone(sample.events) as Event[];
const last = <T extends Event["type"]>(events: Event[], type: T) =>
  events.filter((event) => event.type === type).at(-1) as Of<T>;

function audit(events: Event[], notes: Record<number, Note> = {}): Audit {
  const audit = new Audit();
  events.forEach((event) => audit.follow(event));
  audit.checkShuffles(last(events, "seeds_opened").secret, 2, notes);
  return audit;
}

test("the server's own deals pass", () => {
  const { faults, cards } = audit(honest(), { 2: { entropy: "ab".repeat(32) } });
  expect({ faults, cards }).toEqual({ faults: [], cards: 11 });
});

test.each<[string, (events: Event[]) => unknown]>([
  ["is not the card", (events) => (last(events, "board_dealt").cards[0] = last(events, "dealt").cards[0]!)],
  ["is not the card", (events) => (last(events, "shown").seat ^= 1)],
  ["without their salts", (events) => (last(events, "salts").salts = [])],
  ["not the shuffle", (events) => (last(events, "entropy_added").entropy = "00".repeat(32))],
  ["not the shuffle", (events) => (last(events, "deck_committed").commitments[51] = "00".repeat(32))],
  ["not the one that was committed to", (events) => (last(events, "seeds_opened").secret = "00".repeat(32))],
  ["missing from the record", (events) => (last(events, "hand_started").hand = 3)],
])("a cheat is named: %s", (complaint, cheat) => {
  const events = honest();
  cheat(events);
  expect(audit(events).faults.join()).toContain(complaint);
});

test("a record that is consistent, but not what this browser saw, fails", () => {
  expect(audit(honest(), { 1: { fingerprint: "other" }, 2: { entropy: "cd".repeat(32) } }).faults).toEqual([
    "Hand 1: the record differs from what this browser saw.",
    "Hand 2: your randomness was left out.",
  ]);
});

test("a hand that was joined half-way is skipped, not failed", () => {
  const events = honest();
  const late = new Audit();
  events.slice(events.indexOf(last(events, "dealt"))).forEach((event) => late.follow(event));
  expect({ faults: late.faults, cards: late.cards }).toEqual({ faults: [], cards: 0 });
});

test("a view that shows other cards than the proven ones is not covered", () => {
  const events = honest();
  const board = events.flatMap((event) => (event.type === "board_dealt" ? event.cards : []));
  const covers = (board: string[]) =>
    audit(events).current?.covers({
      seats: [],
      vacated: [],
      board,
      rest: [],
      second_rest: [],
    } as unknown as View);
  expect([covers(board), covers([...board].reverse())]).toEqual([true, false]);
});
