import type { RoomId, Seq } from "@parlor/client";
import { catalog, type AnyGame } from "../app/catalog.svelte";
import { retryRead } from "../app/retry";
import { session } from "../app/session.svelte";
import { Archive, type Moment, type State } from "./archive";
import { caption } from "./caption";

/** The pause between seeks. Each takes at most three requests, which stays under the server's limit of 100 a second. */
const SEEK_GAP_MS = 40;
const REFRESH_MS = 5000;

type Direction = 1 | -1;

/** The viewer's position in a replay. It stops only at moments in which the viewer can see something happen. */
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
  /** The last moment in which something happens. */
  end = $state(1);
  readonly #archive: Archive;
  readonly #signal: AbortSignal;
  #direction: Direction = 1;
  /** Moves are made in order, so that each step starts where the last one stopped. */
  #moves = Promise.resolve();
  #seeks = 0;
  #seeking = false;

  /** The playhead works until `signal` aborts. */
  static async open(id: RoomId, at: Seq | undefined, signal: AbortSignal): Promise<Playhead> {
    const archive = new Archive(session.api, id);
    const [latest, start = 1] = await retryRead(
      () => Promise.all([session.api.room(id), archive.start()]),
      signal,
    );
    const playhead = new Playhead(id, await catalog.load(latest.lobby.game), archive, latest, start, signal);
    playhead.end = await playhead.#firstEventful(latest.seq, -1);
    await playhead.seek(at ?? start);
    void playhead.#attempt(playhead.#followToTheEnd());
    return playhead;
  }

  private constructor(
    readonly id: RoomId,
    readonly game: AnyGame,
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

  /** Goes to this moment, or to the last one before it in which something happens. */
  seek(seq: Seq): Promise<void> {
    const number = ++this.#seeks;
    return this.#move(() =>
      number === this.#seeks ? this.#firstEventful(this.#clamp(seq), -1) : this.wanted,
    );
  }

  step(direction: Direction): void {
    void this.#move(() => this.#firstEventful(this.#clamp(this.wanted + direction), direction));
  }

  #move(find: () => Seq | Promise<Seq>): Promise<void> {
    const move = this.#moves.then(async () => {
      const seq = await find();
      this.#direction = seq < this.wanted ? -1 : 1;
      this.wanted = seq;
      if (!this.#seeking) void this.#attempt(this.#catchUp());
    });
    return (this.#moves = this.#attempt(move));
  }

  /** Every span of forkable moments has at least one stop, so that its gold mark can be reached. */
  async #firstEventful(from: Seq, direction: Direction): Promise<Seq> {
    let seq = from;
    while (direction > 0 ? seq < this.end : seq > this.start) {
      const account = await retryRead(() => this.#archive.account(seq), this.#signal);
      // The events decide whether there is a caption, so any view will do, and none has to be fetched.
      if (caption({ ...account, state: this.latest }, this.game)) break;
      if (this.forks.some(([first]) => first === seq)) break;
      seq += direction;
    }
    return seq;
  }

  async #catchUp(): Promise<void> {
    this.#seeking = true;
    while (this.moment?.state.seq !== this.wanted && !this.#signal.aborted) {
      const gap = pause(SEEK_GAP_MS);
      this.moment = await retryRead(() => this.#archive.moment(this.wanted), this.#signal);
      await gap;
      // The next step is most likely one more in the same direction. If this fails, that step tries again.
      if (this.moment.state.seq === this.wanted) {
        const next = await this.#firstEventful(this.#clamp(this.wanted + this.#direction), this.#direction);
        await this.#archive.moment(next).catch(() => {});
      }
    }
    this.#seeking = false;
  }

  /** Only a finished game has forks. */
  async #followToTheEnd(): Promise<void> {
    while (this.latest.status !== "finished") {
      await pause(REFRESH_MS);
      this.#signal.throwIfAborted();
      if (document.hidden) continue;
      this.latest = await retryRead(() => session.api.room(this.id), this.#signal);
      this.end = await this.#firstEventful(this.latest.seq, -1);
    }
    for (let next: Seq | null = 0; next !== null && !this.#signal.aborted;) {
      const after: Seq = next;
      const page = await retryRead(() => session.api.forks(this.id, after), this.#signal);
      this.forks = [...this.forks, ...page.spans];
      next = page.next;
    }
  }

  #attempt(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) => {
      if (!this.#signal.aborted) this.failure = error;
    });
  }

  #clamp(seq: Seq): Seq {
    return Math.max(this.start, Math.min(seq, this.end));
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
