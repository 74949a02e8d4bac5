import { m } from "#messages";
import { Boards, type HandStart } from "../boards";
import { changesTable, type History, type Line, tell } from "../story";
import type { Card, Chips, Event, Player, Seat } from "../types";
import type { Units } from "../units";

export type Win = Extract<Event, { type: "won" }>;

/** One player's part in a finished hand. */
export interface Part {
  seat: Seat;
  name: string;
  /** The viewer's own cards, or cards that were shown. */
  cards: Card[];
  shown: boolean;
  end?: "folded" | "mucked";
  /** What the hand won or cost them. */
  net: number;
}

export interface Street {
  name: string;
  /** The pot when the street began. */
  pot: Chips;
  /** The new cards, with a row for each board. */
  cards: Card[][];
  lines: Line[];
}

export interface PastHand {
  start: HandStart;
  boards: Card[][];
  /** For each board, the cards that would have come. */
  rest: Card[][];
  parts: Part[];
  /** The main pot, and then the side pots. */
  pots: { amount: Chips; wins: Win[] }[];
  streets: Street[];
}

const MOVES = ["posted", "folded", "checked", "called", "bet", "raised", "returned", "run_chosen"];
const ENDINGS = ["shown", "mucked", "won", "seven_deuce_paid"];

/** The finished hands in `history`, oldest first. Each keeps what followed it, such as cards shown afterwards. */
export function finishedHands(history: History): History[] {
  const runs: History[] = [];
  for (const entry of history) {
    if (entry.event.type === "hand_started" || changesTable(entry.event)) runs.push([]);
    runs.at(-1)?.push(entry);
  }
  return runs.filter(
    (run) => run[0]?.event.type === "hand_started" && run.some(({ event }) => event.type === "hand_ended"),
  );
}

/** `hand` is one of `finishedHands`. */
export function review(hand: History, nameOf: (player: Player) => string, units: Units): PastHand {
  const start = hand[0]!.event as HandStart;
  const events = hand.map(({ event }) => event);
  const boards = new Boards<Card>(start);
  const rest: Card[][] = [[], []];
  const lines = new Map(tell(hand, nameOf, units).map((line) => [line.key, line]));
  const paid = new Payments();
  const streets: Street[] = [
    { name: start.bomb_pot ? m.holdem_antes() : m.holdem_before_the_flop(), pot: 0, cards: [], lines: [] },
  ];
  const open = (name: string) => streets.push({ name, pot: paid.endStreet(), cards: [], lines: [] });

  for (const { key, event } of hand) {
    paid.follow(event);
    if (event.type === "running_twice") boards.runTwice();
    if (event.type === "would_have_come") rest[event.board]?.push(...event.cards);
    if (event.type === "board_dealt") {
      const { board, street, again } = boards.deal(event.cards);
      if (board === 0) open(street);
      else if (start.bomb_pot?.boards !== 2) open(again);
      streets.at(-1)?.cards.push(event.cards);
    }
    const isDecided = event.type === "won" || (event.type !== "returned" && boards.rows[0]?.length === 5);
    if (ENDINGS.includes(event.type) && isDecided && streets.at(-1)?.name !== m.holdem_result())
      open(m.holdem_result());
    const line = lines.get(key);
    if (line && [...MOVES, ...ENDINGS].includes(event.type)) streets.at(-1)?.lines.push(line);
  }

  const wins = events.filter((event) => event.type === "won");
  const pots = [...new Set(wins.map(({ pot }) => pot))]
    .sort((a, b) => a - b)
    .map((pot) => wins.filter((win) => win.pot === pot))
    .map((wins) => ({ wins, amount: wins.reduce((sum, win) => sum + win.amount, 0) }));
  const parts = start.players.map(({ seat, player }) => partOf(seat, nameOf(player), events, paid));
  return { start, boards: boards.rows, rest, parts, pots, streets };
}

function partOf(seat: Seat, name: string, events: Event[], paid: Payments): Part {
  const part: Part = { seat, name, cards: [], shown: false, net: 0 - paid.by(seat) };
  for (const event of events) {
    if (event.type === "seven_deuce_paid")
      part.net += event.to === seat ? event.amount : event.from === seat ? -event.amount : 0;
    if (!("seat" in event) || event.seat !== seat) continue;
    if (event.type === "dealt" || event.type === "shown") part.cards = event.cards;
    if (event.type === "shown") part.shown = true;
    if (event.type === "folded" || event.type === "mucked") part.end = event.type;
    if (event.type === "won") part.net += event.amount;
  }
  return part;
}

/** Adds up what each seat put in. A bet or a raise names only the player's total on its street. */
class Payments {
  readonly #inHand = new Map<Seat, Chips>();
  readonly #onStreet = new Map<Seat, Chips>();

  by(seat: Seat): Chips {
    return this.#inHand.get(seat) ?? 0;
  }

  follow(event: Event): void {
    if (event.type === "posted") this.#add(event.seat, event.amount, event.post !== "ante");
    else if (event.type === "called") this.#add(event.seat, event.amount);
    else if (event.type === "returned") this.#add(event.seat, -event.amount);
    else if (event.type === "bet" || event.type === "raised")
      this.#add(event.seat, event.to - (this.#onStreet.get(event.seat) ?? 0));
  }

  /** Returns the pot. */
  endStreet(): Chips {
    this.#onStreet.clear();
    return [...this.#inHand.values()].reduce((sum, amount) => sum + amount, 0);
  }

  #add(seat: Seat, amount: Chips, countsTowardCall = true): void {
    this.#inHand.set(seat, this.by(seat) + amount);
    if (countsTowardCall) this.#onStreet.set(seat, (this.#onStreet.get(seat) ?? 0) + amount);
  }
}
