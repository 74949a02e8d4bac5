import type { RoomId, Seq } from "@parlor/client";
import { persist } from "../app/persist";
import { session } from "../app/session.svelte";
import { Archive, type Moment, type State } from "./archive";

/** Between seeks. Each takes three requests at most, which stays under the server's hundred a second. */
const SEEK_GAP_MS = 40;
const REFRESH_MS = 5000;

/** Where in a room's past the viewer is. */
export class Playhead {
  /** The room as it is now. */
  latest: State;
  /** Where the slider is. `moment` follows as fast as the server answers, and skips what was passed meanwhile. */
  wanted = $state(1);
  moment = $state.raw<Moment>();
  /** The runs of moments from which the game can be played on. */
  forks = $state.raw<[Seq, Seq][]>([]);
  failure = $state.raw<unknown>();
  /** The moment at which play began. */
  readonly start: Seq;
  readonly #archive: Archive;
  readonly #signal: AbortSignal;
  #direction = 1;
  #seeking = false;

  /** It works until `signal` aborts. */
  static async open(id: RoomId, at: Seq | undefined, signal: AbortSignal): Promise<Playhead> {
    const archive = new Archive(session.api, id);
    const [latest, start = 1] = await persist(
      () => Promise.all([session.api.room(id), archive.start()]),
      signal,
    );
    const playhead = new Playhead(id, archive, latest, start, signal);
    playhead.seek(at ?? start);
    playhead.#attempt(playhead.#followToTheEnd());
    return playhead;
  }

  private constructor(
    readonly id: RoomId,
    archive: Archive,
    latest: State,
    start: Seq,
    signal: AbortSignal,
  ) {
    this.latest = $state.raw(latest);
    this.start = start;
    this.#archive = archive;
    this.#signal = signal;
  }

  seek(seq: Seq): void {
    this.#direction = seq < this.wanted ? -1 : 1;
    this.wanted = this.#clamp(seq);
    if (!this.#seeking) this.#attempt(this.#catchUp());
  }

  async #catchUp(): Promise<void> {
    this.#seeking = true;
    while (this.moment?.state.seq !== this.wanted && !this.#signal.aborted) {
      const gap = pause(SEEK_GAP_MS);
      this.moment = await persist(() => this.#archive.moment(this.wanted), this.#signal);
      await gap;
      // The next step is most likely one more in the same direction. If this fails, that step tries again.
      if (this.moment.state.seq === this.wanted)
        await this.#archive.moment(this.#clamp(this.wanted + this.#direction)).catch(() => {});
    }
    this.#seeking = false;
  }

  /** Only a finished game has forks. */
  async #followToTheEnd(): Promise<void> {
    while (this.latest.status !== "finished") {
      await pause(REFRESH_MS);
      this.#signal.throwIfAborted();
      if (!document.hidden) this.latest = await persist(() => session.api.room(this.id), this.#signal);
    }
    for (let next: Seq | null = 0; next !== null && !this.#signal.aborted;) {
      const after: Seq = next;
      const page = await persist(() => session.api.forks(this.id, after), this.#signal);
      this.forks = [...this.forks, ...page.spans];
      next = page.next;
    }
  }

  #attempt(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (!this.#signal.aborted) this.failure = error;
    });
  }

  #clamp(seq: Seq): Seq {
    return Math.max(this.start, Math.min(seq, this.latest.seq));
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
