import type { NoteEvent, Player, RoomEvent } from "@parlor/client";
import { m } from "#messages";
import type { Notice } from "../games/game";

export interface Entry {
  key: number;
  event: unknown;
}

/** Two people swapped ids. `key` places it among the entries of the history. */
export interface HandOver {
  key: number;
  from: Player;
  to: Player;
  same_person?: boolean;
}

export const MOST_ENTRIES = 1000;

export function isRoomEvent(event: unknown): event is RoomEvent | NoteEvent {
  const type = (event as { type?: unknown } | null)?.type;
  return typeof type === "string" && type.startsWith("room.");
}

/** The hand-overs among `events`, which follow `history`. */
export function handOversIn(history: Entry[], events: unknown[]): HandOver[] {
  let key = history.at(-1)?.key ?? 0;
  return events.flatMap((event) => {
    if (!isRoomEvent(event)) key++;
    else if (event.type === "room.handed_over") return [{ ...event, key: key + 0.5 }];
    return [];
  });
}

/** The present id of the person who was `player` before these hand-overs. */
export function personAfter(handOvers: HandOver[], player: Player): Player {
  return handOvers.reduce(
    (id, { from, to, same_person }) => (id === to ? from : id === from && !same_person ? to : id),
    player,
  );
}

/** `nameOf` must give the names as they are after all these hand-overs. */
export function noticesOf(handOvers: HandOver[], nameOf: (player: Player) => string): Notice[] {
  return handOvers.map(({ key, from, to, same_person }, index) => {
    const name = (player: Player) => nameOf(personAfter(handOvers.slice(index), player));
    const text = same_person
      ? m.name_is_back_on_another({ name: name(from) })
      : m.host_gives_name_s_seat({ name: name(from), name2: name(to) });
    return { key, text };
  });
}

/** Returns the same array when the game has no new event, so that a chat message does not redraw the table. */
export function extendHistory(history: Entry[], events: unknown[]): Entry[] {
  const firstKey = (history.at(-1)?.key ?? 0) + 1;
  const added = events
    .filter((event) => !isRoomEvent(event))
    .map((event, index) => ({ key: firstKey + index, event }));
  return added.length > 0 ? [...history, ...added].slice(-MOST_ENTRIES) : history;
}
