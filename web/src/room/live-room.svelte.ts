import { Api, Connection, ParlorError } from "@parlor/client";
import type {
  Liveness,
  Player,
  RoomId,
  RoomLobby,
  RoomState,
  Seq,
  Subscription,
  Update,
} from "@parlor/client";
import { session } from "../app/session.svelte";
import { explain } from "../app/task.svelte";
import { toasts } from "../app/toasts.svelte";
import type { Clock, Notice, Offer } from "../games/game";
import { RoomChat } from "./chat.svelte";
import { extendHistory, handOvers, isRoomEvent, type Entry } from "./history";

const HISTORY_RECORDS = 300;
/** Refusals that the next view explains by itself. */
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
  notices = $state.raw<Notice[]>([]);
  /** The table is still playing out the end of the game. */
  resultHeld = $state(false);
  /** Why the server ended the subscription. */
  failure = $state.raw<ParlorError>();
  readonly #api: Api;
  readonly #subscription: Subscription;

  /** Follows the room until `signal` aborts. */
  constructor(id: RoomId, token: string, first: RoomState & { lobby: RoomLobby }, signal: AbortSignal) {
    this.id = id;
    this.state = $state.raw(first);
    this.lobby = $state.raw(first.lobby);
    this.#api = token === session.token ? session.api : new Api({ url: location.origin, token });
    this.chat = new RoomChat(this.#api, id, first.seq, signal);
    const connection = new Connection({ url: location.origin, token });
    signal.addEventListener("abort", () => connection.close());
    this.#subscription = connection.subscribe(id, {
      after: Math.max(0, first.seq - HISTORY_RECORDS),
      onUpdate: (update) => this.#apply(update),
      onLiveness: (liveness) => (this.liveness = liveness),
      onError: (error) => {
        connection.close();
        if (error.status !== 401) this.failure = error;
        else if (token === session.token) session.expire();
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

  get seated() {
    return this.lobby.members
      .filter(({ seat }) => seat !== null)
      .sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  get spectators() {
    return this.lobby.members.filter(({ seat, presence }) => seat === null && presence !== "left");
  }

  nameOf = (player: Player): string => nameIn(this.lobby, player);

  act = async (action: unknown, { quiet = false } = {}): Promise<boolean> => {
    try {
      await this.#subscription.act(action, quiet ? null : undefined);
      return true;
    } catch (error) {
      const explained = error instanceof ParlorError && QUIET_CODES.includes(error.code);
      if (!quiet && !explained) toasts.show(explain(error));
      return false;
    }
  };

  report = (name: string, at?: Seq): Promise<string> => this.#api.report(this.id, name, at);

  #apply(update: Update): void {
    const now = performance.now();
    const wasHosting = this.hosting;
    this.state = update;
    this.lobby = update.lobby ?? this.lobby;
    const notices = handOvers(this.history, update.events, this.nameOf);
    if (notices.length > 0) this.notices = [...this.notices, ...notices];
    if (this.liveness !== "connecting") for (const { text } of notices) toasts.show(`${text}.`);
    this.history = extendHistory(this.history, update.events);
    this.clocks = (update.timers ?? []).map(({ timer, remaining_ms, total_ms }) => ({
      timer,
      endsAt: now + remaining_ms,
      totalMs: total_ms,
    }));
    if (update.events.some((event) => isRoomEvent(event) && event.type === "room.said"))
      void this.chat.refresh();
    if (this.liveness !== "connecting" && this.hosting && !wasHosting) toasts.show("You are the host now.");
  }
}

export function nameIn(lobby: RoomLobby, player: Player | null): string {
  return lobby.members.find((member) => member.player === player)?.name ?? "Someone";
}

/** Whether the reader is seated or watching. */
export function isInside({ members, you }: RoomLobby): boolean {
  return members.some(({ player, presence }) => player === you && presence !== "left");
}
