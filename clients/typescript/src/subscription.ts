import { ParlorError } from "./error.js";
import { backoffMs, type ClientFrame, type Link, type Timing } from "./link.js";
import { Patcher } from "./patches.js";
import type { Patch, RoomId, Seq, Update } from "./wire.js";

/** "live" means that the last update is the room as it is now. */
export type Liveness = "connecting" | "live" | "reconnecting";

export interface RoomListener {
  /** Events after this record come with the first updates. Left out, they begin from now. */
  after?: Seq;
  /** In order, with no event missed or repeated, across any number of sockets. */
  onUpdate: (update: Update) => void;
  onLiveness?: (liveness: Liveness) => void;
  /** The subscription is over: the user was removed or logged out, or there is no such room. */
  onError?: (error: ParlorError) => void;
}

export interface Subscription {
  readonly liveness: Liveness;
  /**
   * Resolves once the action is stored, however many retries that takes, and rejects with a
   * {@link ParlorError} if it is refused. `seen` defaults to the last update's `seq`; with null, the action
   * is never stale.
   */
  act(action: unknown, seen?: Seq | null): Promise<Seq>;
  /** Actions without an answer reject with the code `closed`; they may or may not have been stored. */
  close(): void;
}

const MOST_FRAME_BYTES = 64 * 1024;

interface PendingAction {
  frame: ClientFrame;
  resolve: (seq: Seq) => void;
  reject: (error: ParlorError) => void;
}

/** Tracks the last record received from one room, and the unanswered actions. Both are kept across sockets. */
export class RoomSubscription implements Subscription {
  liveness: Liveness = "connecting";
  readonly #pending = new Map<string, PendingAction>();
  readonly #retries = new Set<ReturnType<typeof setTimeout>>();
  readonly #patcher = new Patcher();
  #seq?: Seq;
  #answered = false;
  #failures = 0;
  #ended?: ParlorError;

  constructor(
    private readonly room: RoomId,
    private readonly listener: RoomListener,
    private readonly link: Link,
    private readonly timing: Timing,
    private readonly forget: () => void,
  ) {
    this.#seq = listener.after;
  }

  act(action: unknown, seen: Seq | null | undefined = this.#seq): Promise<Seq> {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = randomId();
    const frame: ClientFrame = { type: "act", room: this.room, id, action, seen: seen ?? undefined };
    // This is the default limit. Refusing here saves the socket, which the server would close.
    if (new TextEncoder().encode(JSON.stringify(frame)).length > MOST_FRAME_BYTES) {
      const message = `A message may have at most ${MOST_FRAME_BYTES} bytes.`;
      return Promise.reject(new ParlorError(413, { code: "too_large", message }));
    }
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { frame, resolve, reject });
      this.link.send(frame);
    });
  }

  close(): void {
    if (this.#ended) return;
    this.link.send({ type: "unsubscribe", room: this.room });
    this.#end(new ParlorError(0, { code: "closed", message: "The subscription is closed." }));
  }

  resume(): void {
    this.link.send({ type: "subscribe", room: this.room, after: this.#seq, patches: true });
    for (const { frame } of this.#pending.values()) this.link.send(frame);
  }

  interrupt(): void {
    this.#answered = false;
    this.#cancelRetries();
    this.#markUnverified();
  }

  /** Marks the room as not live, until the server is known to have no more updates on their way. */
  verify(): void {
    if (!this.#answered) return;
    this.#markUnverified();
    this.link.ping(() => this.#answered && this.#setLiveness("live"));
  }

  update(frame: Update | Patch): void {
    const update = this.#patcher.take(frame);
    if (!update) return;
    const first = !this.#answered;
    this.#answered = true;
    this.#failures = 0;
    this.#seq = update.seq;
    this.listener.onUpdate(update);
    if (!first) return;
    // Only the last part of a backlog offers actions; without any, more may follow.
    if (update.legal.length > 0) this.#setLiveness("live");
    else this.verify();
  }

  /** Ignores the answer to another room's action. */
  answer(id: string, outcome: Seq | ParlorError): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    if (outcome instanceof ParlorError && outcome.temporary) {
      return this.#retry(() => this.#pending.has(id) && this.link.send(pending.frame));
    }
    this.#pending.delete(id);
    if (outcome instanceof ParlorError) pending.reject(outcome);
    else pending.resolve(outcome);
  }

  fail(error: ParlorError): void {
    if (error.temporary) {
      this.interrupt();
      this.#retry(() => this.resume());
    } else {
      this.#end(error);
      this.listener.onError?.(error);
    }
  }

  #end(reason: ParlorError): void {
    this.#ended = reason;
    this.#cancelRetries();
    this.forget();
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #markUnverified(): void {
    if (this.liveness === "live") this.#setLiveness("reconnecting");
  }

  #setLiveness(liveness: Liveness): void {
    if (this.#ended || this.liveness === liveness) return;
    this.liveness = liveness;
    this.listener.onLiveness?.(liveness);
  }

  #retry(task: () => void): void {
    const timer = setTimeout(
      () => {
        this.#retries.delete(timer);
        task();
      },
      backoffMs(this.#failures++, this.timing),
    );
    this.#retries.add(timer);
  }

  #cancelRetries(): void {
    this.#retries.forEach(clearTimeout);
    this.#retries.clear();
  }
}

/** Browsers withhold `crypto.randomUUID` over plain HTTP, but not this. */
function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}
