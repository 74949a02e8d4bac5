import { m } from "#messages";
import type { Event } from "./types";

export type HandStart = Extract<Event, { type: "hand_started" }>;

const FULL_BOARD = 5;

function streetName(cards: number, isSecond: boolean): string {
  return isSecond
    ? ([m.holdem_second_flop(), m.holdem_second_turn()][cards - 3] ?? m.holdem_second_river())
    : ([m.holdem_flop(), m.holdem_turn()][cards - 3] ?? m.holdem_river());
}

/** Works out which board each `board_dealt` belongs to, since the event does not say. */
export class Boards<Item> {
  /** One board, or two. When a hand is run twice, the second repeats the cards that they share. */
  readonly rows: Item[][];
  readonly #alternates: boolean;

  constructor(start?: HandStart) {
    this.#alternates = start?.bomb_pot?.boards === 2;
    this.rows = this.#alternates ? [[], []] : [[]];
  }

  runTwice(): void {
    this.rows[1] = [...this.rows[0]!];
  }

  /** Adds the next cards, and says where they went. `again` is the street's name on a second board. */
  deal(items: Item[]): { board: number; street: string; again: string } {
    const [first = [], second] = this.rows;
    const onSecond = second && (this.#alternates ? second.length < first.length : first.length >= FULL_BOARD);
    const length = (onSecond ? second : first).push(...items);
    return { board: onSecond ? 1 : 0, street: streetName(length, false), again: streetName(length, true) };
  }
}
