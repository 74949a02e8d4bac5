import type { Api, RoomId, RoomLobby, RoomState, SeenRecord, Seq } from "@parlor/client";

import { isRoomEvent, MOST_ENTRIES, type Entry } from "../room/history";
import { withLabels } from "../room/members";
import { narration, type Narrated } from "../room/story";

/** This must equal the size of the server's pages. */
const RECORDS_PER_PAGE = 500;
/** A table's `history` covers at least this many records before a moment. */
const RECORDS_OF_HISTORY = 150;
const STATES_KEPT = 300;
const PAGES_KEPT = 12;
/** Leaves room for all the events of a record, so that an event has the same key at every moment. */
const KEYS_PER_RECORD = 1_000_000;

export type State = RoomState & { lobby: RoomLobby };

/** What the log says of a moment. */
export interface Account {
  /** When it happened, in milliseconds from 1970. */
  at: number;
  /** The events of the moment's own record, including the room's. */
  events: unknown[];
  history: Entry[];
  /** The key from which the entries of `history` are its own. */
  first: number;
  /** The narration so far. */
  narration: Narrated[];
}

export interface Moment extends Account {
  state: State;
}

/** A room's past as this user may see it. It never changes, so the latest answers are kept. */
export class Archive {
  readonly #states = new Map<Seq, State>();
  readonly #pages = new Map<Seq, SeenRecord[]>();

  constructor(
    private readonly api: Pick<Api, "room" | "events">,
    private readonly id: RoomId,
  ) {}

  async moment(seq: Seq): Promise<Moment> {
    const [state, account] = await Promise.all([this.#state(seq), this.account(seq)]);
    return { state: { ...state, lobby: withLabels(state.lobby) }, ...account };
  }

  /** This rarely needs a request of its own, as records come in pages. */
  async account(seq: Seq): Promise<Account> {
    const oldest = Math.max(1, seq - RECORDS_OF_HISTORY);
    const lastOfEarlierPage = pageStart(seq) >= oldest ? pageStart(seq) : undefined;
    const [earlier, own] = await Promise.all([
      lastOfEarlierPage ? this.#pageWith(lastOfEarlierPage) : [],
      this.#pageWith(seq),
    ]);
    const records = [...earlier, ...own].filter((record) => record.seq <= seq);
    const history = records.flatMap(gameEntries).slice(-MOST_ENTRIES);
    const { at = 0, events = [] } = records.at(-1) ?? {};
    const lines = records.flatMap(({ seq, events }) =>
      narration(events).map((line, index) => ({ key: seq * KEYS_PER_RECORD + index, ...line })),
    );
    return { at, events, history, narration: lines, first: seq * KEYS_PER_RECORD };
  }

  /** The record that began the game, if it is among the first. */
  async start(): Promise<Seq | undefined> {
    const starts = (event: unknown) => isRoomEvent(event) && event.type === "room.started";
    return (await this.#pageWith(1)).find(({ events }) => events.some(starts))?.seq;
  }

  async #state(seq: Seq): Promise<State> {
    return keep(this.#states, seq, this.#states.get(seq) ?? (await this.api.room(this.id, seq)), STATES_KEPT);
  }

  /** The last page of a running game grows, and is then fetched again. */
  async #pageWith(seq: Seq): Promise<SeenRecord[]> {
    const after = pageStart(seq);
    let page = this.#pages.get(after);
    if (!page || after + page.length < seq) page = (await this.api.events(this.id, after)).records;
    return keep(this.#pages, after, page, PAGES_KEPT);
  }
}

function pageStart(seq: Seq): Seq {
  return seq - 1 - ((seq - 1) % RECORDS_PER_PAGE);
}

function gameEntries({ seq, events }: SeenRecord): Entry[] {
  return events
    .filter((event) => !isRoomEvent(event))
    .map((event, index) => ({ key: seq * KEYS_PER_RECORD + index, event }));
}

/** Stores the value, and drops the entry that was used longest ago if the cache is full. */
function keep<Value>(cache: Map<Seq, Value>, key: Seq, value: Value, most: number): Value {
  cache.delete(key);
  cache.set(key, value);
  const [oldest = key] = cache.keys();
  if (cache.size > most) cache.delete(oldest);
  return value;
}
