import type { Seq } from "@parlor/client";
import { explain } from "../../../app/explain.svelte";
import type { History } from "../story";
import type { HandLog } from "./hand-log";

/** Which past hand is shown. Steps are made in order, so that quick taps each count once. */
export class HandBrowser {
  /** It is null when no hand has been finished, and undefined until that is known. */
  hand = $state.raw<History | null>();
  hasEarlier = $state(false);
  hasLater = $state(false);
  problem = $state("");
  #steps = Promise.resolve();

  constructor(private readonly log: HandLog) {}

  /** Takes in what has happened since. The hand that is being read stays on the screen. */
  follow(now: Seq): void {
    this.#step(async () => {
      await this.log.readUpTo(now);
      if (this.log.hands.length === 0) await this.log.readEarlier();
      return this.#index;
    });
  }

  earlier(): void {
    this.#step(async () => {
      if (this.#index === 0) await this.log.readEarlier();
      return Math.max(0, this.#index - 1);
    });
  }

  later(): void {
    this.#step(() => Math.min(this.log.hands.length - 1, this.#index + 1));
  }

  get #index(): number {
    const { hands } = this.log;
    return this.hand ? hands.findIndex(([first]) => first?.key === this.hand?.[0]?.key) : hands.length - 1;
  }

  #step(find: () => number | Promise<number>): void {
    this.#steps = this.#steps.then(async () => {
      try {
        const index = await find();
        const { hands, isWhole } = this.log;
        this.hand = hands[index] ?? null;
        this.hasEarlier = index > 0 || !isWhole;
        this.hasLater = index < hands.length - 1;
        this.problem = "";
      } catch (error) {
        this.problem = await explain(error);
      }
    });
  }
}
