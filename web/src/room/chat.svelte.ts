import type { Api, ChatMessage, Player, RoomId, Seq } from "@parlor/client";

import { retryRead } from "../app/retry";
import { recall, remember } from "../app/storage";

/** The number of rooms for which this browser remembers how far the chat was read. */
const ROOMS_REMEMBERED = 30;
/** The server gives no more than these either. */
const MESSAGES_KEPT = 100;

interface Outgoing {
  id: string;
  text: string;
  /** This is set once the server has stored the message. */
  seq?: Seq;
}

/** Chat text is not in the log. New messages come with their update, and earlier ones are fetched. */
export class RoomChat {
  messages = $state.raw<ChatMessage[]>([]);
  /** The draft is kept here, so that closing the chat to take a turn loses nothing. */
  draft = $state("");
  /** Why the last message was refused. */
  problem = $state("");
  #outgoing = $state<Outgoing[]>([]);
  /** The reader's own messages that are not among `messages` yet. */
  readonly pending = $derived(
    this.#outgoing.filter(({ seq = Infinity }) => seq > (this.messages.at(-1)?.seq ?? 0)),
  );
  #sending = Promise.resolve();
  #readUpTo = $state(0);
  #fetching = false;
  #behind = false;
  readonly #api: Api;
  readonly #room: RoomId;
  readonly #signal: AbortSignal;

  /** What was said up to record `now` counts as read, unless this browser has been in the room before. */
  constructor(
    api: Api,
    room: RoomId,
    now: Seq,
    signal: AbortSignal,
    private readonly explain: (error: unknown) => Promise<string>,
  ) {
    this.#api = api;
    this.#room = room;
    this.#signal = signal;
    this.#noteRead(readMarks().find(([id]) => id === room)?.[1] ?? now);
  }

  unread(you: Player | null): number {
    return this.messages.filter(({ seq, player }) => seq > this.#readUpTo && player !== you).length;
  }

  markRead(): void {
    const last = this.messages.at(-1);
    if (last) this.#noteRead(last.seq);
  }

  /** Empties the box at once. Messages go one at a time, each with an id that makes a retry safe. */
  send(): void {
    const text = this.draft.trim();
    if (!text) return;
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    [this.draft, this.problem] = ["", ""];
    this.#outgoing = [...this.pending, { id, text }];
    this.#sending = this.#sending.then(() => this.#post(id, text));
  }

  add(messages: ChatMessage[]): void {
    // The answer that is on its way may be older than these, and would replace them.
    if (this.#fetching) return void this.refresh();
    const news = messages.filter(({ seq }) => seq > (this.messages.at(-1)?.seq ?? 0));
    this.messages = [...this.messages, ...news].slice(-MESSAGES_KEPT);
  }

  /** Requests are made one at a time, so that an old answer never replaces a newer one. */
  async refresh(): Promise<void> {
    this.#behind = true;
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#behind && !this.#signal.aborted) {
      this.#behind = false;
      // A permanent refusal also ends the subscription, which reports it.
      this.messages = await retryRead(() => this.#api.chat(this.#room), this.#signal).catch(
        () => this.messages,
      );
    }
    this.#fetching = false;
  }

  async #post(id: string, text: string): Promise<void> {
    try {
      const { seq } = await retryRead(() => this.#api.say(this.#room, text, { id }), this.#signal);
      this.#outgoing = this.#outgoing.map((message) => (message.id === id ? { id, text, seq } : message));
    } catch (error) {
      if (this.#signal.aborted) return;
      const problem = await this.explain(error);
      this.#outgoing = this.#outgoing.filter((message) => message.id !== id);
      [this.draft, this.problem] = [`${text} ${this.draft}`.trim(), problem];
    }
  }

  #noteRead(seq: Seq): void {
    this.#readUpTo = seq;
    const others = readMarks().filter(([id]) => id !== this.#room);
    remember("chat", JSON.stringify([[this.#room, seq], ...others].slice(0, ROOMS_REMEMBERED)));
  }
}

function readMarks(): [RoomId, Seq][] {
  try {
    return [...new Map(JSON.parse(recall("chat") ?? "[]") as [RoomId, Seq][])];
  } catch {
    return [];
  }
}
