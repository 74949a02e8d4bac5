import type { ErrorBody, Notice, Patch, RoomId, Seq, Update } from "./wire.js";

/** What browsers' `WebSocket` and the `ws` package have in common. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number }) => void): void;
}

export type SocketConstructor = new (url: string) => Socket;

export interface Timing {
  firstRetryMs: number;
  longestRetryMs: number;
  /** How long the server may be silent before it is pinged. */
  quietMs: number;
  /** How long opening a socket, or the answer to a ping, may take. */
  patienceMs: number;
}

export type ClientFrame =
  | { type: "hello"; token: string }
  | { type: "subscribe"; room: RoomId; after?: Seq; patches: true }
  | { type: "unsubscribe"; room: RoomId }
  | { type: "act"; room: RoomId; id: string; action: unknown; seen?: Seq }
  | { type: "ping" };

export interface Dialer {
  dial: () => Socket;
  /** Checks whether the server answers. If there is a probe, a socket is reopened only after it succeeds. */
  probe?: (signal: AbortSignal) => Promise<boolean>;
}

export interface LinkListener {
  opened(): void;
  received(frame: Update | Patch | Notice): void;
  /** The server refused this frame as too large. `lost` is called next. */
  oversized(frame: ClientFrame, error: ErrorBody): void;
  lost(closeCode?: number): void;
}

export const DEFAULT_TIMING: Timing = {
  firstRetryMs: 200,
  longestRetryMs: 2000,
  quietMs: 8000,
  patienceMs: 4000,
};

const TOO_LARGE_CLOSE_CODE = 1009;

/** The jitter keeps everyone from returning to a restarted server at the same moment. */
export function backoffMs(failures: number, timing: Timing): number {
  return Math.min(timing.longestRetryMs, timing.firstRetryMs * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Keeps one working socket open, and replaces it when it closes or falls silent. */
export class Link {
  readonly #dialer: Dialer;
  readonly #timing: Timing;
  readonly #listener: LinkListener;
  #socket?: Socket;
  #probing?: AbortController;
  #open = false;
  #closed = false;
  #failures = 0;
  #heardAt = 0;
  #awaitingPong: (() => void)[] = [];
  #largestSent?: { frame: ClientFrame; bytes: number };
  /** This times the next retry, ping or deadline. Only one of them applies at a time. */
  #timer?: ReturnType<typeof setTimeout>;

  constructor(dialer: Dialer, timing: Timing, listener: LinkListener) {
    this.#dialer = dialer;
    this.#timing = timing;
    this.#listener = listener;
    this.#connect();
  }

  /** Does nothing while there is no socket: the listener sends everything again when one opens. */
  send(frame: ClientFrame): void {
    if (!this.#open) return;
    const text = JSON.stringify(frame);
    const bytes = new TextEncoder().encode(text).length;
    if (bytes > (this.#largestSent?.bytes ?? 0)) this.#largestSent = { frame, bytes };
    this.#socket?.send(text);
  }

  /** Calls `answered` once everything that the server has sent so far has arrived, unless this socket is lost first. */
  ping(answered = () => {}): void {
    if (!this.#open) return;
    if (this.#awaitingPong.push(answered) === 1) this.#watch();
    this.send({ type: "ping" });
  }

  /** Reconnects without waiting, and replaces a socket that missed its pings while the device slept. */
  wake(): void {
    const { quietMs, patienceMs } = this.#timing;
    // This uses the wall clock, because the monotonic clock stops while a phone sleeps.
    if (this.#open && Date.now() - this.#heardAt > quietMs + patienceMs) this.drop();
    if (!this.#socket && !this.#closed) this.#reconnect();
  }

  drop(closeCode?: number): void {
    if (this.#closed) return;
    this.#release();
    this.#schedule(() => this.#reconnect(), backoffMs(this.#failures++, this.#timing));
    this.#listener.lost(closeCode);
  }

  close(): void {
    this.#closed = true;
    this.#release();
  }

  /** The first try skips the probe, since a socket is most often lost while the server is well. */
  #reconnect(): void {
    const { probe } = this.#dialer;
    if (!probe || this.#failures <= 1) return this.#connect();
    this.#probing?.abort();
    const { signal } = (this.#probing = new AbortController());
    this.#limitAttempt();
    void probe(signal).then((answered) => signal.aborted || (answered ? this.#connect() : this.drop()));
  }

  #connect(): void {
    const socket = (this.#socket = this.#dialer.dial());
    const current = () => this.#socket === socket;
    this.#limitAttempt();
    socket.addEventListener("open", () => current() && this.#opened());
    socket.addEventListener("message", ({ data }) => current() && this.#received(data));
    socket.addEventListener("close", ({ code }) => current() && this.#closedWith(code));
    // A close follows every error, but `ws` throws if nobody listens.
    socket.addEventListener("error", () => {});
  }

  /** The time limit grows after each failure, so that a slow network connects in the end. */
  #limitAttempt(): void {
    this.#schedule(() => this.drop(), this.#timing.patienceMs * Math.min(1 + this.#failures, 3));
  }

  #closedWith(code: number): void {
    if (code !== TOO_LARGE_CLOSE_CODE) return this.drop(code);
    this.#overflowed({ code: "too_large", message: "The message is too large for this server." });
  }

  /** The server does not say which frame was too large, but the largest one must be. */
  #overflowed(error: ErrorBody): void {
    const largest = this.#largestSent;
    this.#release();
    if (largest) this.#listener.oversized(largest.frame, error);
    this.drop();
  }

  #opened(): void {
    this.#open = true;
    this.#heardAt = Date.now();
    this.#watch();
    this.#listener.opened();
  }

  #received(data: unknown): void {
    let frame: Update | Patch | Notice;
    try {
      frame = { ...(JSON.parse(String(data)) as Update | Patch | Notice) };
    } catch {
      // The unreadable frame may have held events. Resuming on a new socket fetches them again.
      return this.drop();
    }
    if (frame.type === "error" && frame.status === 413 && (frame.id ?? frame.room) === undefined)
      return this.#overflowed(frame.error);
    this.#heardAt = Date.now();
    if (frame.type !== "error") this.#failures = 0;
    const answered = frame.type === "pong" ? this.#awaitingPong.shift() : undefined;
    this.#watch();
    answered?.();
    this.#listener.received(frame);
  }

  #watch(): void {
    if (this.#awaitingPong.length > 0) this.#schedule(() => this.drop(), this.#timing.patienceMs);
    else this.#schedule(() => this.ping(), this.#timing.quietMs);
  }

  #schedule(task: () => void, delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, delayMs);
  }

  #release(): void {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#probing?.abort();
    this.#socket = undefined;
    this.#largestSent = undefined;
    this.#open = false;
    this.#awaitingPong = [];
    socket?.close();
  }
}
