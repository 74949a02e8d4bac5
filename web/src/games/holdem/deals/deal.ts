import type { Card, Digest, Event, Seat, View } from "../types";
import { commitToCard, commitToSeed, DECK_SIZE, deckCommitments, hash, seedOf } from "./construction";

/** What was published for a hand before it was dealt. */
export interface SeedCommitment {
  seedCommitment: Digest;
  entropy: Digest[];
}

type Start = Extract<Event, { type: "hand_started" }>;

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
  #commitments: Digest[] = [];
  #boardCards = 0;
  #unproven?: { first: number; cards: Card[] };

  /** `committed` is missing when the record begins too late to hold it. */
  constructor(
    { hand, players, positions, variant }: Start,
    readonly committed?: SeedCommitment,
  ) {
    const seats = players.map(({ seat }) => seat).sort((first, second) => first - second);
    this.hand = hand;
    this.#order = [
      ...seats.filter((seat) => seat > positions.button),
      ...seats.filter((seat) => seat <= positions.button),
    ];
    this.#holeCards = variant === "pot_limit_omaha" ? 4 : 2;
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
        return "the deck was not committed to once, in full";
      this.#commitments = event.commitments;
    } else if (event.type === "dealt" || event.type === "shown") {
      if (!this.#order.includes(event.seat) || event.cards.length !== this.#holeCards)
        return "cards appeared that were never dealt";
      this.#unproven = { first: this.#firstOf(event.seat), cards: event.cards };
    } else if (event.type === "board_dealt") {
      this.#unproven = { first: this.#firstOfBoard + this.#boardCards, cards: event.cards };
      this.#boardCards += event.cards.length;
    }
    return undefined;
  }

  /** The screen is drawn from the view, so its cards must be the proven ones, in their places. */
  covers({ seats, vacated, board, second_board, all_in_board }: View): boolean {
    const liesAt = (first: number, cards: Card[]) =>
      cards.every((card, index) => this.proven.get(first + index) === card);
    const shared = all_in_board ?? 0;
    return (
      [...seats, ...vacated].every((it) => !it?.cards || liesAt(this.#firstOf(it.seat), it.cards)) &&
      liesAt(this.#firstOfBoard, board) &&
      liesAt(this.#firstOfBoard, second_board?.slice(0, shared) ?? []) &&
      liesAt(this.#firstOfBoard + board.length, second_board?.slice(shared) ?? [])
    );
  }

  checkShuffle(secret: Digest): string | undefined {
    const seed = seedOf(secret, this.hand);
    if (commitToSeed(seed) !== this.committed?.seedCommitment)
      return "the opened seed is not the one that was committed to";
    const honest = deckCommitments(seed, this.committed.entropy).join() === this.#commitments.join();
    return honest ? undefined : "the deck is not the shuffle that the seed and the players' randomness give";
  }

  get #firstOfBoard(): number {
    return this.#order.length * this.#holeCards;
  }

  #firstOf(seat: Seat): number {
    return this.#order.indexOf(seat) * this.#holeCards;
  }

  #prove(position: number, card: Card, salt?: Digest): string | undefined {
    if (salt === undefined) return "cards were shown without their salts";
    if (commitToCard(salt, card) !== this.#commitments[position])
      return `${card} is not the card that was committed to`;
    if ([...this.proven].some(([other, known]) => known === card && other !== position))
      return `${card} is in the deck twice`;
    this.proven.set(position, card);
    return undefined;
  }
}
