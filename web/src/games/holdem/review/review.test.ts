import type { Seq } from "@parlor/client";
import { expect, test } from "vitest";
import type { Event } from "../types";
import { HandLog } from "./hand-log";
import { finishedHands, review } from "./past-hand";

const start = (hand: number): Event => ({
  type: "hand_started",
  ...{ hand, variant: "no_limit_holdem", small_blind: 5, big_blind: 10, ante: 1 },
  positions: { button: 2, small_blind: 0, big_blind: 1 },
  players: [0, 1, 2].map((seat) => ({ seat, player: seat, stack: seat === 2 ? 41 : 1000 })),
});
const ended: Event = { type: "hand_ended" };
const keyed = (events: Event[]) => events.map((event, key) => ({ key, event }));

test("a hand is reviewed with each street's pot, each side pot and each player's result", () => {
  const events: Event[] = [
    start(1),
    ...[0, 1, 2].map((seat): Event => ({ type: "posted", seat, post: "ante", amount: 1, due: 1 })),
    { type: "posted", seat: 0, post: "small_blind", amount: 5, due: 5 },
    { type: "posted", seat: 1, post: "big_blind", amount: 10, due: 10 },
    { type: "dealt", seat: 1, cards: ["7c", "2d"] },
    { type: "raised", seat: 2, to: 40, all_in: true },
    { type: "called", seat: 0, amount: 35, all_in: false },
    { type: "called", seat: 1, amount: 30, all_in: false },
    { type: "board_dealt", cards: ["As", "Td", "2c"] },
    { type: "bet", seat: 0, to: 50, all_in: false },
    { type: "called", seat: 1, amount: 50, all_in: false },
    { type: "board_dealt", cards: ["9h"] },
    { type: "bet", seat: 0, to: 200, all_in: false },
    { type: "folded", seat: 1 },
    { type: "returned", seat: 0, amount: 200 },
    { type: "shown", seat: 0, cards: ["Kc", "Kd"] },
    { type: "shown", seat: 2, cards: ["Ac", "Ad"] },
    { type: "board_dealt", cards: ["3h"] },
    { type: "won", seat: 0, amount: 100, pot: 1, board: 0, with: "pair" },
    { type: "won", seat: 2, amount: 123, pot: 0, board: 0, with: "three_of_a_kind" },
    ended,
  ];
  const { streets, pots, parts } = review(keyed(events), String, {});
  expect(streets.map(({ name, pot }) => `${name} ${pot}`)).toEqual([
    "Before the flop 0",
    "Flop 123",
    "Turn 223",
    "River 223",
    "Result 223",
  ]);
  expect(pots.map(({ amount, wins }) => [amount, wins[0]?.seat])).toEqual([
    [123, 2],
    [100, 0],
  ]);
  expect(parts.map(({ net, shown, cards }) => [net, shown, cards.length])).toEqual([
    [9, true, 2],
    [-91, false, 2],
    [82, true, 2],
  ]);
});

test("a hand that was seen only in part is left out", () => {
  const moved: Event = { type: "viewing", player: 0, table: 2 };
  const hands = finishedHands(keyed([ended, start(1), ended, start(2), moved, ended, start(7)]));
  expect(hands.map(([first]) => first?.event)).toEqual([start(1)]);
});

test("the log is read back past empty and short pages, and a hand keeps the person who played it", async () => {
  const known: Record<Seq, unknown[]> = {
    3: [start(1)],
    9: [ended],
    1200: [{ type: "room.handed_over", from: 1, to: 4 }],
    1840: [start(2)],
    1900: [ended],
  };
  const events = (after: Seq) => {
    const seqs = Array.from({ length: Math.min(120, 2000 - after) }, (_, index) => after + index + 1);
    return Promise.resolve({
      records: seqs.map((seq) => ({ seq, at: 0, events: known[seq] ?? [] })),
      more: after + 120 < 2000,
    });
  };
  const log = new HandLog(events, 2000);
  await log.readEarlier();
  expect([log.hands.length, log.isWhole]).toEqual([1, false]);
  await log.readEarlier();
  expect(log.hands.map(([first]) => log.personAt(first!.key, 1))).toEqual([4, 1]);
});
