import type { Entry } from "./story";
import type { Seat } from "./types";

const ANSWER_MS = 900;
const PLACEMENT_MS = 450;
/** When more tokens than this are waiting, as after a reconnection, they appear without animation. */
const LONGEST_QUEUE = 15;

/** Shows tokens that arrive together one at a time. Construct it while a component initialises. */
export class Staging {
  #shownKey = $state(0);
  readonly #history: () => Entry[];

  constructor(history: () => Entry[], seat: () => Seat | null, instant: boolean) {
    this.#history = history;
    this.#shownKey = Infinity;
    if (instant) return;
    this.#shownKey = history().at(-1)?.key ?? -1;
    // The effect depends only on the key, so that later events do not restart the pause.
    const pausedKey = $derived(this.#queue[0]?.key);
    const pause = $derived(this.#queue[0] && pauseBefore(this.#queue[0], this.shown.at(-1), seat()));
    const isTooFarBehind = $derived(this.heldTokens > LONGEST_QUEUE);
    $effect.pre(() => {
      if (pausedKey === undefined) return;
      if (isTooFarBehind || !pause) {
        const rest = history().filter(({ key }) => key >= pausedKey);
        const stop = rest.findIndex(
          (entry, index) => index > 0 && pauseBefore(entry, rest[index - 1], seat()),
        );
        this.#shownKey = rest.at(isTooFarBehind || stop < 0 ? -1 : stop - 1)?.key ?? pausedKey;
        return;
      }
      const timer = setTimeout(() => (this.#shownKey = pausedKey), pause);
      return () => clearTimeout(timer);
    });
  }

  get shown(): Entry[] {
    return this.#history().filter(({ key }) => key <= this.#shownKey);
  }

  get busy(): boolean {
    return this.#queue.length > 0;
  }

  /** How many of the view's last tokens are still to appear. */
  get heldTokens(): number {
    return this.#queue.filter(({ event }) => event.type === "placed").length;
  }

  get #queue(): Entry[] {
    return this.#history().filter(({ key }) => key > this.#shownKey);
  }
}

function pauseBefore({ event }: Entry, before: Entry | undefined, seat: Seat | null): number {
  if (event.type === "ended") return ANSWER_MS;
  if (event.type !== "placed") return 0;
  if (before?.event.type === "asked") return ANSWER_MS;
  return event.seat === seat ? 0 : PLACEMENT_MS;
}
