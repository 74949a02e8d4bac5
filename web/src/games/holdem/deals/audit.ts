import { m } from "#messages";
import { changesTable } from "../story";
import type { Digest, Event } from "../types";
import { Deal, type SeedCommitment } from "./deal";
import { handKey, type Notes } from "./notes";

function faultIn(key: string, fault: string): string {
  const [hand = "", table] = key.match(/\d+/g) ?? [];
  return table
    ? m.holdem_hand_hand_at_table_table({ hand, table, fault })
    : m.holdem_hand_hand_fault({ hand, fault });
}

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
    if (changesTable(event)) this.skip();
    if (this.#current) this.#note(this.#current, this.#current.follow(event));
    if (event.type === "seed_committed") {
      const { hand, table, commitment } = event;
      if (this.#seedCommitments.has(hand)) this.#note(event, m.holdem_its_seed_was_committed_to_twice());
      else this.#seedCommitments.set(hand, { seedCommitment: commitment, entropy: [], table });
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

  /**
   * For a whole game: checks every shuffle, and that the record is the one that this browser saw at the time.
   * `hands` is how many were dealt. It is null with several tables, where a record holds only the hands that
   * its viewer saw.
   */
  checkShuffles(secret: Digest, hands: number | null, notes: Notes): void {
    const seen = Object.keys(notes).filter((key) => notes[key]?.fingerprint);
    const expected = hands === null ? seen : Array.from({ length: hands }, (_, index) => handKey(index + 1));
    const recorded = new Set(this.deals.map(({ hand, table }) => handKey(hand, table)));
    const missing = expected.find((key) => !recorded.has(key));
    if (missing) this.faults.push(faultIn(missing, m.holdem_it_is_missing_from_record()));
    for (const deal of this.deals) {
      const note = notes[handKey(deal.hand, deal.table)];
      this.#note(deal, deal.checkShuffle(secret));
      const sameSeed = !note?.seedCommitment || note.seedCommitment === deal.committed?.seedCommitment;
      const sameDeck = !note?.fingerprint || note.fingerprint === deal.fingerprint;
      if (!sameSeed || !sameDeck) this.#note(deal, m.holdem_record_differs_from_what_this_browser());
      if (note?.entropy && !deal.committed?.entropy.includes(note.entropy))
        this.#note(deal, m.holdem_your_randomness_was_left_out());
    }
  }

  #note({ hand, table }: { hand: number; table?: number }, fault?: string): void {
    if (fault) this.faults.push(faultIn(handKey(hand, table), fault));
  }
}
