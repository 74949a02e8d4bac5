import { expect, test } from "vitest";
import type { HandStart } from "./boards";
import { tell } from "./story";
import type { Category, Event } from "./types";
import { handName, lowName, ordinal, shortChips, startingHandName } from "./wording";

const start: HandStart = {
  type: "hand_started",
  hand: 4,
  variant: "no_limit_holdem",
  positions: { button: 0, small_blind: 0, big_blind: 1 },
  small_blind: 5,
  big_blind: 10,
  ante: 0,
  players: [0, 1].map((seat) => ({ seat, player: seat, stack: 1000 })),
};

function story(...events: Event[]) {
  const lines = tell(
    events.map((event, key) => ({ key, event })),
    (player) => ["Ann", "Bo", "Cy"][player] ?? "",
  );
  return lines.map((line) => [line.text, ...(line.cards ?? [])].join(" "));
}

test("a hand is told from its start", () => {
  const lines = story(
    { type: "mucked", seat: 1 },
    start,
    { type: "to_act", seat: 0 },
    { type: "board_dealt", cards: ["As", "Td", "2c"] },
    { type: "checked", seat: 1, timed_out: true },
    { type: "board_dealt", cards: ["9h"] },
    { type: "bet", seat: 0, to: 1000, all_in: true },
  );
  expect(lines).toEqual([
    "Hand 4",
    "Flop As Td 2c",
    "Bo runs out of time and checks",
    "Turn 9h",
    "Ann bets 1,000 and is all in",
  ]);
});

test("a hand keeps its player's name when someone else takes the seat", () => {
  const won: Event = { type: "won", seat: 0, amount: 40, pot: 1, board: 0, with: "flush" };
  expect(story(start, { type: "sat_down", seat: 0, player: 2 }, won).slice(1)).toEqual([
    "Cy sits down",
    "Ann wins 40 from a side pot with a flush",
  ]);
});

test("two boards are told apart", () => {
  const dealt = (cards: string): Event => ({ type: "board_dealt", cards: cards.split(" ") });
  const won: Event = { type: "won", seat: 1, amount: 9, pot: 0, board: 1, with: "pair" };
  const cards = ["9h", "8h", "7h", "6h"].map(dealt);
  expect(story(start, dealt("As Td 2c"), { type: "running_twice" }, ...cards, won).slice(3)).toEqual([
    "Turn 9h",
    "River 8h",
    "Second turn 7h",
    "Second river 6h",
    "Bo wins 9 on the second board with a pair",
  ]);
});

test("the boards of a bomb pot take turns, and a low is told from a high", () => {
  const dealt = (cards: string): Event => ({ type: "board_dealt", cards: cards.split(" ") });
  expect(
    story(
      { ...start, bomb_pot: { boards: 2 } },
      ...["As Td 2c", "3c 4c 5d", "9h", "8h"].map(dealt),
      { type: "won", seat: 1, amount: 9, pot: 0, board: 1, with: null, low: true },
      { type: "would_have_come", cards: ["Kd"], board: 1 },
    ),
  ).toEqual([
    "Hand 4: bomb pot with two boards",
    "Flop As Td 2c",
    "Second flop 3c 4c 5d",
    "Turn 9h",
    "Second turn 8h",
    "Bo wins 9 on the second board with the low",
    "Would have come on the second board Kd",
  ]);
});

test("at another table, the seats of the last one are not taken for its players", () => {
  expect(story(start, { type: "viewing", player: 0, table: 2 }, { type: "folded", seat: 1 })).toEqual([
    "Hand 4",
    "Table 2",
  ]);
});

test("lows, places and amounts are written as players say them", () => {
  expect(lowName(["2c", "As", "8d", "4h", "6h"])).toBe("8-6-4-2-A");
  expect([1, 2, 3, 11, 12, 21, 113, 122].map(ordinal).join(" ")).toBe(
    "1st 2nd 3rd 11th 12th 21st 113th 122nd",
  );
  const euros = { symbol: "€", decimals: 2 };
  expect([25, 12_550, 1_250_000].map((amount) => shortChips(amount, euros, 10_000))).toEqual([
    "€0.25",
    "€125.50",
    "€12.5K",
  ]);
  expect(shortChips(25, { symbol: "points", decimals: 0 })).toBe("25");
});

test.each([
  ["Kd As", "Ace-king offsuit"],
  ["6c 6d", "Pair of sixes"],
  ["2c 2d 2h 9s", "Pair of twos, rainbow"],
  ["Ac 3c Kd 9d", "Ace high, double-suited"],
])("%s is named before the flop", (cards, name) => {
  expect(startingHandName(cards.split(" "))).toBe(name);
});

test.each<[Category, string, string]>([
  ["high_card", "2c 9d Kh 4s 7c", "King high"],
  ["two_pair", "6c 6d Ah Js Jc", "Two pair, jacks and sixes"],
  ["straight", "As 2d 3c 4h 5s", "Straight, five high"],
  ["full_house", "Kc Kd 3h 3s 3c", "Full house, threes over kings"],
  ["straight_flush", "Th Jh Qh Kh Ah", "Royal flush"],
])("%s %s is named", (category, cards, name) => {
  expect(handName({ category, cards: cards.split(" ") })).toBe(name);
});
