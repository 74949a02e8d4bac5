import type { Digest, Event } from "../types";
import { Deal, type SeedCommitment } from "./deal";
import type { Note } from "./notes";

/** Follows a table's events from any point on, and checks every hand whose start it sees. */
export class Audit {
  readonly deals: Deal[] = [];
  readonly faults: string[] = [];
  readonly #seedCommitments = new Map<number, SeedCommitment>();
  #current?: Deal;

  get cards(): number {
    return this.deals.reduce((sum, deal) => sum + deal.proven.size, 0);
  }

  get current(): Deal | undefined {
    return this.#current;
  }

  follow(event: Event): void {
    if (this.#current) this.#note(this.#current.hand, this.#current.follow(event));
    if (event.type === "seed_committed") {
      if (this.#seedCommitments.has(event.hand)) this.#note(event.hand, "its seed was committed to twice");
      else this.#seedCommitments.set(event.hand, { seedCommitment: event.commitment, entropy: [] });
    } else if (event.type === "entropy_added") {
      this.#seedCommitments.get(event.hand)?.entropy.push(event.entropy);
    } else if (event.type === "hand_started") {
      this.#current = new Deal(event, this.#seedCommitments.get(event.hand));
      this.#seedCommitments.delete(event.hand);
      this.deals.push(this.#current);
    }
  }

  /** Events were missed, so the hand in play cannot be followed any further. */
  skip(): void {
    this.#current = undefined;
    this.#seedCommitments.clear();
  }

  /** For a whole game: checks every shuffle, and that the record is the one that this browser saw at the time. */
  checkShuffles(secret: Digest, hands: number, notes: Record<number, Note>): void {
    for (let hand = 1; hand <= hands; hand++) {
      const [deal, note] = [this.deals[hand - 1], notes[hand]];
      if (deal?.hand !== hand) return this.#note(hand, "it is missing from the record");
      this.#note(hand, deal.checkShuffle(secret));
      const sameSeed = !note?.seedCommitment || note.seedCommitment === deal.committed?.seedCommitment;
      const sameDeck = !note?.fingerprint || note.fingerprint === deal.fingerprint;
      if (!sameSeed || !sameDeck) this.#note(hand, "the record differs from what this browser saw");
      if (note?.entropy && !deal.committed?.entropy.includes(note.entropy))
        this.#note(hand, "your randomness was left out");
    }
  }

  #note(hand: number, fault?: string): void {
    if (fault) this.faults.push(`Hand ${hand}: ${fault}.`);
  }
}
