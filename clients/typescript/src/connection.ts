import { endpoint } from "./api.js";
import { ParlorError } from "./error.js";
import { DEFAULT_TIMING, Link, type ClientFrame, type SocketConstructor, type Timing } from "./link.js";
import { play, type Choose } from "./play.js";
import { probeOf } from "./probe.js";
import { RoomSubscription, type RoomListener, type Subscription } from "./subscription.js";
import type { Notice, Patch, RoomId, Update } from "./wire.js";

export interface ConnectionOptions {
  /** The server's HTTP address. */
  url: string;
  token: string;
  /** The default is the global one, and in Node the `ws` package's. */
  WebSocket?: SocketConstructor;
  timing?: Partial<Timing>;
}

const BAD_TOKEN_CLOSE_CODE = 1008;

/** One user's WebSocket, for any number of rooms. It reconnects until it is closed or its token is refused. */
export class Connection {
  readonly #link: Link;
  readonly #timing: Timing;
  readonly #rooms = new Map<RoomId, RoomSubscription>();
  readonly #lifetime = new AbortController();

  constructor({ url, token, timing, WebSocket = globalThis.WebSocket }: ConnectionOptions) {
    if (!WebSocket) throw new TypeError("There is no global WebSocket here. Pass the `WebSocket` option.");
    const address = endpoint(url, "/connect").replace(/^http/, "ws");
    this.#timing = { ...DEFAULT_TIMING, ...timing };
    // A custom socket may use a route that `fetch` does not, so it gets no probe.
    const probe = WebSocket === globalThis.WebSocket ? probeOf(url) : undefined;
    this.#link = new Link({ dial: () => new WebSocket(address), probe }, this.#timing, {
      opened: () => {
        this.#link.send({ type: "hello", token });
        this.#rooms.forEach((room) => room.resume());
      },
      received: (frame) => this.#route(frame),
      oversized: (frame, error) => this.#abandon(frame, new ParlorError(413, error)),
      lost: (closeCode) => this.#lost(closeCode),
    });
    if (typeof document !== "undefined") this.#followPage();
  }

  subscribe(room: RoomId, listener: RoomListener): Subscription {
    if (this.#lifetime.signal.aborted) throw new Error("The connection is closed.");
    if (this.#rooms.has(room)) throw new Error(`Already subscribed to room ${room}.`);
    const forget = () => this.#rooms.delete(room);
    const subscription = new RoomSubscription(room, listener, this.#link, this.#timing, forget);
    this.#rooms.set(room, subscription);
    subscription.resume();
    return subscription;
  }

  /**
   * Calls `choose` whenever the game waits for you, sends its action, and resolves to the finished game.
   * After a stale action it asks again; any other refusal rejects.
   */
  play(room: RoomId, choose: Choose): Promise<Update> {
    return play((listener) => this.subscribe(room, listener), choose, this.#lifetime.signal);
  }

  /** Finds out now whether the socket still works. In a browser, waking and coming online call this. */
  check(): void {
    this.#link.wake();
    this.#rooms.forEach((room) => room.verify());
  }

  close(): void {
    this.#lifetime.abort();
    this.#link.close();
    this.#rooms.forEach((room) => room.close());
  }

  #route(frame: Update | Patch | Notice): void {
    if (frame.type === "update" || frame.type === "patch") this.#rooms.get(frame.room)?.update(frame);
    if (frame.type === "ack") this.#rooms.forEach((room) => room.answer(frame.id, frame.seq));
    if (frame.type !== "error") return;
    const { id, room } = frame;
    const error = new ParlorError(frame.status, frame.error);
    if (error.status === 401) this.#giveUp(error);
    else if (id !== undefined) this.#rooms.forEach((room) => room.answer(id, error));
    else if (room !== undefined) this.#rooms.get(room)?.fail(error);
    // The server refused a frame without reading it. A new socket sends every unanswered frame again.
    else if (error.temporary) this.#link.drop();
  }

  /** Fails the action or subscription that sent this frame, so that it is not sent again. */
  #abandon(frame: ClientFrame, error: ParlorError): void {
    if (frame.type === "act") this.#rooms.get(frame.room)?.answer(frame.id, error);
    else if (frame.type === "subscribe") this.#rooms.get(frame.room)?.fail(error);
    else if (frame.type === "hello") this.#giveUp(error);
  }

  #lost(closeCode?: number): void {
    if (closeCode === BAD_TOKEN_CLOSE_CODE) {
      this.#giveUp(new ParlorError(401, { code: "unauthorized", message: "You are logged out." }));
    }
    this.#rooms.forEach((room) => room.interrupt());
  }

  #giveUp(error: ParlorError): void {
    this.#rooms.forEach((room) => room.fail(error));
    this.close();
  }

  #followPage(): void {
    const { signal } = this.#lifetime;
    const check = () => this.check();
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, check, { signal });
  }
}
