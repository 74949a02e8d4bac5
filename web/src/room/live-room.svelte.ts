import { Api, Connection, ParlorError } from "@parlor/client";
import type {
  Liveness,
  Phrase,
  Player,
  Power,
  RoomId,
  RoomLobby,
  RoomState,
  Seat,
  Seq,
  Subscription,
  Update,
} from "@parlor/client";
import { catalog } from "../app/catalog.svelte";
import { wordingIn } from "../app/refusals";
import { session } from "../app/session.svelte";
import { explain } from "../app/explain.svelte";
import { toasts } from "../app/toasts.svelte";
import type { Clock, Offer } from "../games/game";
import { RoomChat } from "./chat.svelte";
import {
  extendHistory,
  handOversIn,
  isRoomEvent,
  MOST_ENTRIES,
  noticesOf,
  personAfter,
  type Entry,
  type HandOver,
} from "./history";
import { nameIn, ownMember, withLabels } from "./members";
import { news } from "./news";
import { inOwnLanguage, narration, storyOf, type Narrated } from "./story";

const HISTORY_RECORDS = 300;
/** These refusals are not shown, because the next view explains them. */
const QUIET_CODES = ["stale", "closed"];

/** The room that this tab is in, as the server last described it. */
export class LiveRoom {
  readonly id: RoomId;
  readonly chat: RoomChat;
  state: RoomState;
  lobby: RoomLobby;
  liveness = $state<Liveness>("connecting");
  clocks = $state.raw<Clock<unknown>[]>([]);
  history = $state.raw<Entry[]>([]);
  /** Whether the table is still animating the end of the game. */
  resultHeld = $state(false);
  /** Why the server ended the subscription. */
  failure = $state.raw<ParlorError>();
  #handOvers = $state.raw<HandOver[]>([]);
  readonly notices = $derived(noticesOf(this.#handOvers, (player) => this.nameOf(player)));
  #narration = $state.raw<Narrated[]>([]);
  readonly story = $derived.by(() => storyOf(this.#narration, this.lobby));
  /** What was narrated in the last update that had any, for screen readers. */
  announcement = $state("");
  readonly #api: Api;
  readonly #subscription: Subscription;

  /** Follows the room until `signal` aborts. */
  constructor(id: RoomId, token: string, first: RoomState & { lobby: RoomLobby }, signal: AbortSignal) {
    this.id = id;
    this.state = $state.raw(first);
    this.lobby = $state.raw(withLabels(first.lobby));
    this.#api = token === session.token ? session.api : new Api({ url: location.origin, token });
    this.chat = new RoomChat(this.#api, id, first.seq, signal, (error) => this.#explain(error));
    const connection = new Connection({ url: location.origin, token });
    signal.addEventListener("abort", () => connection.close());
    this.#subscription = connection.subscribe(id, {
      after: Math.max(0, first.seq - HISTORY_RECORDS),
      onUpdate: (update) => this.#apply(update),
      onLiveness: (liveness) => (this.liveness = liveness),
      onError: (error) => {
        connection.close();
        if (error.status !== 401) this.failure = error;
        else if (token === session.token) void session.noteRefusal();
      },
    });
    void this.chat.refresh();
  }

  get legal(): Offer<unknown>[] {
    return this.liveness === "live" ? (this.state.legal as Offer<unknown>[]) : [];
  }

  get hosting(): boolean {
    return this.lobby.you !== null && this.lobby.host === this.lobby.you;
  }

  may(power: Power): boolean {
    return this.lobby.powers.includes(power);
  }

  get seated() {
    return this.lobby.members
      .filter(({ seat }) => seat !== null)
      .sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  get spectators() {
    return this.lobby.members.filter(({ seat, presence }) => seat === null && presence !== "left");
  }

  nameOf = (player: Player, key = Infinity): string => {
    const later = this.#handOvers.filter((handOver) => handOver.key > key);
    return nameIn(this.lobby, personAfter(later, player));
  };

  act = async (action: unknown, { quiet = false } = {}): Promise<boolean> => {
    try {
      await this.#subscription.act(action, quiet ? null : undefined);
      return true;
    } catch (error) {
      const explained = error instanceof ParlorError && QUIET_CODES.includes(error.code);
      if (!quiet && !explained) toasts.show(await this.#explain(error));
      return false;
    }
  };

  report = (name: string, at?: Seq): Promise<string> => this.#api.report(this.id, name, at);

  readonly past = {
    events: (after: Seq) => this.#api.events(this.id, after),
    view: async (at: Seq) => (await this.#api.room(this.id, at)).view,
  };

  moveTo = (seat: Seat) => this.#api.move(this.id, seat);

  /** The game words its own refusals. */
  async #explain(error: unknown): Promise<string> {
    if (!(error instanceof ParlorError)) return explain(error);
    if (["refused", "chat_closed"].includes(error.code))
      return inOwnLanguage(this.lobby, error.message, error.params["phrase"] as Phrase | undefined);
    const own = await catalog
      .load(this.lobby.game)
      .then((game) => game.refusals?.(this.lobby.options))
      .catch(() => undefined);
    return wordingIn(own ?? {}, error) ?? explain(error);
  }

  #apply(update: Update): void {
    const now = performance.now();
    const before = this.lobby;
    this.state = update;
    this.lobby = update.lobby ? withLabels(update.lobby) : before;
    for (const event of update.lobby ? [] : update.events) {
      if (isRoomEvent(event) && event.type === "room.chat_status")
        this.lobby = { ...this.lobby, chat: event.status ?? undefined };
    }
    // What was typed for a group must not go to everyone because the group has just changed.
    if (before.chat?.open && before.chat.label !== this.lobby.chat?.label) this.chat.draft = "";
    this.#narrate(narration(update.events));
    const handOvers = handOversIn(this.history, update.events);
    if (handOvers.length > 0) this.#handOvers = [...this.#handOvers, ...handOvers];
    this.history = extendHistory(this.history, update.events);
    this.clocks = (update.timers ?? []).map(({ timer, remaining_ms, total_ms }) => ({
      timer,
      endsAt: now + remaining_ms,
      totalMs: total_ms,
    }));
    const said = update.events.filter((event) => isRoomEvent(event) && event.type === "room.said");
    // A hand-over changes the ids of the messages' authors, and a backlog comes without its messages.
    if (handOvers.length > 0 || said.length > (update.chat?.length ?? 0)) void this.chat.refresh();
    else if (update.chat) this.chat.add(update.chat);
    if (this.liveness === "connecting") return;
    // The user may have taken a new name on another device.
    if (ownMember(before)?.name !== ownMember(this.lobby)?.name) void session.refresh();
    for (const { text } of noticesOf(handOvers, this.nameOf)) toasts.show(`${text}.`);
    if (handOvers.length === 0) for (const text of news(before, this.lobby)) toasts.show(text);
  }

  #narrate(lines: Omit<Narrated, "key">[]): void {
    if (lines.length === 0) return;
    const firstKey = (this.#narration.at(-1)?.key ?? 0) + 1;
    this.#narration = [
      ...this.#narration,
      ...lines.map((line, index) => ({ key: firstKey + index, ...line })),
    ].slice(-MOST_ENTRIES);
    if (this.liveness !== "connecting")
      this.announcement = this.story
        .slice(-lines.length)
        .map(({ text }) => text)
        .join(" ");
  }
}
