import type { EventPage, SeenRecord, Seq } from "@parlor/client";
import { type HandOver, isRoomEvent, personAfter } from "../../../room/history";
import type { History } from "../story";
import type { Event, Player } from "../types";
import { finishedHands } from "./past-hand";

/** The first read is short, since the last hand is usually all that is wanted. */
const [FIRST_READ, LATER_READS] = [150, 500];
/** Leaves room for all the events of a record, so that an event's key never changes. */
const KEYS_PER_RECORD = 1_000_000;

/** The record that holds the entry with this key. */
export const seqOf = (key: number): Seq => Math.floor(key / KEYS_PER_RECORD);

/** The hands that the viewer saw, read from the room's log backwards, as far as they are asked for. */
export class HandLog {
  /** Oldest first. */
  hands: History[] = [];
  /** These run from just after `#start` to `#end`. */
  #records: SeenRecord[] = [];
  #start: Seq;
  #end: Seq;
  #handOvers: HandOver[] = [];

  constructor(
    private readonly events: (after: Seq) => Promise<EventPage>,
    now: Seq,
  ) {
    this.#start = this.#end = now;
  }

  /** Whether there can be no hand before the first of `hands`. */
  get isWhole(): boolean {
    return this.#start === 0;
  }

  /** Reads back until it finds one more hand, or the start of the log. */
  async readEarlier(): Promise<void> {
    const known = this.hands.length;
    while (this.hands.length === known && !this.isWhole) {
      const after = Math.max(0, this.#start - (this.#start === this.#end ? FIRST_READ : LATER_READS));
      this.#take([...(await this.#read(after, this.#start)), ...this.#records]);
      this.#start = after;
    }
  }

  async readUpTo(now: Seq): Promise<void> {
    if (now <= this.#end) return;
    this.#take([...this.#records, ...(await this.#read(this.#end, now))]);
    this.#end = now;
  }

  /** The present id of whoever was `player` at the entry with this key. A hand-over swaps two people's ids. */
  personAt(key: number, player: Player): Player {
    return personAfter(
      this.#handOvers.filter((handOver) => handOver.key > key),
      player,
    );
  }

  async #read(after: Seq, last: Seq): Promise<SeenRecord[]> {
    const { records, more } = await this.events(after);
    const reached = records.at(-1)?.seq ?? last;
    const rest = more && reached < last ? await this.#read(reached, last) : [];
    return [...records.filter(({ seq }) => seq <= last), ...rest];
  }

  #take(records: SeenRecord[]): void {
    const entries = records.flatMap(({ seq, events }) =>
      events.map((event, index) => ({ key: seq * KEYS_PER_RECORD + index, event })),
    );
    this.#records = records;
    this.#handOvers = entries.flatMap(({ key, event }) =>
      isRoomEvent(event) && event.type === "room.handed_over" ? [{ ...event, key }] : [],
    );
    this.hands = finishedHands(
      entries.flatMap(({ key, event }) => (isRoomEvent(event) ? [] : [{ key, event: event as Event }])),
    );
  }
}
