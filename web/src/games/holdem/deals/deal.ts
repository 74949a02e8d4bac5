import { m } from "#messages";
import { Boards, type HandStart } from "../boards";
import type { Card, Digest, Event, Seat, View } from "../types";
import { isOmaha } from "../wording";
import {
  commitToCard,
  commitToSeed,
  DECK_SIZE,
  deckCommitments,
  hash,
  secretOfTable,
  seedOf,
} from "./construction";

/** What was published for a hand before it was dealt. */
export interface SeedCommitment {
  seedCommitment: Digest;
  entropy: Digest[];
  /** It is missing in a room with one table. */
  table?: number;
}

/**
 * One hand's deck. Each card's position is worked out from the seats, without trusting the server. Each
 * check returns its fault, if any.
 */
export class Deal {
  readonly hand: number;
  /** The cards that have been proven, by their position in the deck. */
  readonly proven = new Map<number, Card>();
  readonly #order: Seat[];
  readonly #holeCards: number;
  /** The positions in the deck of each board's cards, and then of those that would have come. */
  readonly #boards: Boards<number>;
  #commitments: Digest[] = [];
  #boardCards = 0;
  #unproven?: { first: number; cards: Card[] };

  /** `committed` is missing when the record begins too late to hold it. */
  constructor(
    start: HandStart,
    readonly committed?: SeedCommitment,
  ) {
    const { hand, players, positions, variant } = start;
    const seats = players.map(({ seat }) => seat).sort((first, second) => first - second);
    this.hand = hand;
    this.#order = [
      ...seats.filter((seat) => seat > positions.button),
      ...seats.filter((seat) => seat <= positions.button),
    ];
    this.#holeCards = isOmaha(variant) ? 4 : 2;
    this.#boards = new Boards(start);
  }

  get table(): number | undefined {
    return this.committed?.table;
  }

  /** This fingerprint changes if the server later publishes other commitments for this deck. */
  get fingerprint(): string {
    return hash(...this.#commitments).slice(0, 32);
  }

  follow(event: Event): string | undefined {
    const unproven = this.#unproven;
    this.#unproven = undefined;
    if (unproven) {
      const salts = event.type === "salts" ? event.salts : [];
      return unproven.cards
        .map((card, index) => this.#prove(unproven.first + index, card, salts[index]))
        .find(Boolean);
    }
    if (event.type === "deck_committed") {
      if (this.#commitments.length > 0 || event.commitments.length !== DECK_SIZE)
        return m.holdem_deck_was_not_committed_to_once();
      this.#commitments = event.commitments;
    } else if (event.type === "dealt" || event.type === "shown") {
      if (!this.#order.includes(event.seat) || event.cards.length !== this.#holeCards)
        return m.holdem_cards_appeared_that_were_never();
      this.#unproven = { first: this.#firstOf(event.seat), cards: event.cards };
    } else if (event.type === "running_twice") {
      this.#boards.runTwice();
    } else if (event.type === "board_dealt" || event.type === "would_have_come") {
      const first = this.#firstOfBoard + this.#boardCards;
      const positions = event.cards.map((_, index) => first + index);
      if (event.type === "board_dealt") this.#boards.deal(positions);
      else this.#boards.rows[event.board]?.push(...positions);
      this.#unproven = { first, cards: event.cards };
      this.#boardCards += event.cards.length;
    }
    return undefined;
  }

  /** The screen is drawn from the view, so its cards must be the proven ones, in their places. */
  covers({ seats, vacated, board, second_board, rest, second_rest }: View): boolean {
    const liesAt = (first: number, cards: Card[]) =>
      cards.every((card, index) => this.proven.get(first + index) === card);
    const isBoard = (row: number, cards: Card[]) =>
      cards.every((card, index) => this.proven.get(this.#boards.rows[row]?.[index] ?? -1) === card);
    return (
      [...seats, ...vacated].every((it) => !it?.cards || liesAt(this.#firstOf(it.seat), it.cards)) &&
      isBoard(0, [...board, ...rest]) &&
      isBoard(1, [...(second_board ?? []), ...second_rest])
    );
  }

  checkShuffle(secret: Digest): string | undefined {
    const seed = seedOf(this.table ? secretOfTable(secret, this.table) : secret, this.hand);
    if (commitToSeed(seed) !== this.committed?.seedCommitment) return m.holdem_opened_seed_is_not_one();
    const honest = deckCommitments(seed, this.committed.entropy).join() === this.#commitments.join();
    return honest ? undefined : m.holdem_deck_is_not_shuffle_that_seed();
  }

  get #firstOfBoard(): number {
    return this.#order.length * this.#holeCards;
  }

  #firstOf(seat: Seat): number {
    return this.#order.indexOf(seat) * this.#holeCards;
  }

  #prove(position: number, card: Card, salt?: Digest): string | undefined {
    if (salt === undefined) return m.holdem_cards_were_shown_without_their();
    if (commitToCard(salt, card) !== this.#commitments[position])
      return m.holdem_card_is_not_card_that_was({ card });
    if ([...this.proven].some(([other, known]) => known === card && other !== position))
      return m.holdem_card_is_in_deck_twice({ card });
    this.proven.set(position, card);
    return undefined;
  }
}
