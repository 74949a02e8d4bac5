import type { Api, ChatMessage, Player, RoomId, Seq } from "@parlor/client";
import { persist } from "../app/persist";

/** Chat text is not in the log, so it is fetched whenever the log says that someone spoke. */
export class RoomChat {
  messages = $state.raw<ChatMessage[]>([]);
  /** Kept here, so that closing the drawer to take a turn loses nothing. */
  draft = $state("");
  #readUpTo = $state(0);
  #fetching = false;
  #behind = false;
  readonly #api: Api;
  readonly #room: RoomId;
  readonly #signal: AbortSignal;

  constructor(api: Api, room: RoomId, readUpTo: Seq, signal: AbortSignal) {
    this.#api = api;
    this.#room = room;
    this.#readUpTo = readUpTo;
    this.#signal = signal;
  }

  unread(you: Player | null): number {
    return this.messages.filter(({ seq, player }) => seq > this.#readUpTo && player !== you).length;
  }

  markRead(): void {
    this.#readUpTo = this.messages.at(-1)?.seq ?? 0;
  }

  /** One request at a time, so that an old answer never replaces a newer one. */
  async refresh(): Promise<void> {
    this.#behind = true;
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#behind && !this.#signal.aborted) {
      this.#behind = false;
      // A lasting refusal ends the subscription too, and is shown from there.
      this.messages = await persist(() => this.#api.chat(this.#room), this.#signal).catch(
        () => this.messages,
      );
    }
    this.#fetching = false;
  }
}
