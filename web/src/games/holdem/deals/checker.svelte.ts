import type { TableProps } from "../../game";
import type { Holdem } from "../game";
import type { Event } from "../types";
import { Audit } from "./audit";
import { freshEntropy } from "./construction";
import { addNote, handKey, notesOf } from "./notes";

/** Checks a live table's deals as its updates arrive, and sends this browser's share of each shuffle. */
export class Checker {
  hands = $state(0);
  cards = $state(0);
  faults = $state.raw<string[]>([]);
  /** Whether every card on the screen has been proven. */
  covered = $state(false);
  shuffles = $state<"closed" | "checking" | "proven" | "failed" | "unreachable">("closed");

  readonly #audit = new Audit();
  #shuffleFaults: string[] = [];
  #lastKey = 0;
  #entropySentFor = "";

  follow(table: TableProps<Holdem>): void {
    const { history, view, options, room } = table;
    const unread = history.filter(({ key }) => key > this.#lastKey);
    if (unread[0] && unread[0].key !== this.#lastKey + 1) this.#audit.skip();
    for (const { key, event } of unread) {
      this.#audit.follow(event);
      this.#lastKey = key;
      const deal = this.#audit.current;
      // Of several tables, only a deal's commitment says which one it is from.
      if (event.type === "deck_committed" && deal && (deal.table || options.tables === 1))
        addNote(room, handKey(deal.hand, deal.table), { fingerprint: deal.fingerprint });
    }
    this.hands = this.#audit.deals.length;
    this.cards = this.#audit.cards;
    this.faults = [...this.#audit.faults, ...this.#shuffleFaults];
    this.covered = this.#audit.current?.hand === view.hand && this.#audit.current.covers(view);
    void this.#sendEntropy(table);
    if (this.shuffles === "closed") void this.checkShuffles(table);
  }

  async checkShuffles({ report, view, options, room }: TableProps<Holdem>): Promise<void> {
    if (!view.opened_secret) return;
    this.shuffles = "checking";
    try {
      const { events } = JSON.parse(await report("deals.json")) as { events: Event[] };
      const whole = new Audit();
      events.forEach((event) => whole.follow(event));
      whole.checkShuffles(view.opened_secret, options.tables > 1 ? null : view.hand, notesOf(room));
      this.#shuffleFaults = whole.faults;
      this.faults = [...this.#audit.faults, ...whole.faults];
      this.shuffles = whole.faults.length > 0 ? "failed" : "proven";
    } catch {
      this.shuffles = "unreachable";
    }
  }

  /** The seed's commitment is noted first: randomness only helps if the seed was fixed before it was sent. */
  async #sendEntropy({ legal, view, options, room, act }: TableProps<Holdem>): Promise<void> {
    const offer = legal.find((offer) => offer.type === "add_entropy");
    if (!offer || !view.next_seed || view.next_seed === this.#entropySentFor) return;
    const { hand } = offer;
    const key = handKey(hand, options.tables > 1 ? (view.table ?? undefined) : undefined);
    const entropy = freshEntropy();
    this.#entropySentFor = view.next_seed;
    addNote(room, key, { seedCommitment: view.next_seed });
    if (await act({ type: "add_entropy", hand, entropy }, { quiet: true })) addNote(room, key, { entropy });
  }
}
