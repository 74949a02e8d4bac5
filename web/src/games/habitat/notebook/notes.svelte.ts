import { recall, remember } from "../../../app/storage";
import type { Clue, Seat } from "../types";

/** What one player has crossed out in one room. It never leaves the browser. */
export class Notes {
  readonly #key;
  #crossed = $state.raw<string[]>([]);
  #automatic = $state(recall("habitat.automatic") === "on");

  constructor(room: string, seat: Seat | null) {
    this.#key = `habitat.notes.${room}.${seat}` as const;
    this.#crossed = recall(this.#key)?.split("\n") ?? [];
  }

  /** Whether clues that a token contradicts are crossed out too. */
  get automatic(): boolean {
    return this.#automatic;
  }

  set automatic(on: boolean) {
    this.#automatic = on;
    remember("habitat.automatic", on ? "on" : null);
  }

  isCrossed(set: number, clue: Clue): boolean {
    return this.#crossed.includes(`${set} ${clue}`);
  }

  toggle(set: number, clue: Clue): void {
    const line = `${set} ${clue}`;
    this.#crossed = this.isCrossed(set, clue)
      ? this.#crossed.filter((other) => other !== line)
      : [...this.#crossed, line];
    remember(this.#key, this.#crossed.join("\n"));
  }
}
