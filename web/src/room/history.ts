import type { Player, RoomEvent } from "@parlor/client";
import type { Notice } from "../games/game";

export interface Entry {
  key: number;
  event: unknown;
}

export const MOST_ENTRIES = 1000;

export function isRoomEvent(event: unknown): event is RoomEvent {
  const type = (event as { type?: unknown } | null)?.type;
  return typeof type === "string" && type.startsWith("room.");
}

/** The hand-overs among `events`, which follow `history`. `nameOf` gives the names after them all. */
export function handOvers(history: Entry[], events: unknown[], nameOf: (player: Player) => string): Notice[] {
  let key = (history.at(-1)?.key ?? 0) + events.filter((event) => !isRoomEvent(event)).length;
  const earlierNames = new Map<Player, string>();
  const name = (player: Player) => earlierNames.get(player) ?? nameOf(player);
  const notices: Notice[] = [];
  for (const event of events.toReversed()) {
    if (!isRoomEvent(event)) key--;
    else if (event.type === "room.handed_over") {
      // The two people have swapped ids.
      const [taker, giver] = [name(event.from), name(event.to)];
      earlierNames.set(event.from, giver).set(event.to, taker);
      notices.unshift({ key: key + 0.5, text: `The host gives ${giver}’s seat to ${taker}` });
    }
  }
  return notices;
}

/** Gives the same array when the game has nothing new, so that chat redraws no table. */
export function extendHistory(history: Entry[], events: unknown[]): Entry[] {
  const firstKey = (history.at(-1)?.key ?? 0) + 1;
  const added = events
    .filter((event) => !isRoomEvent(event))
    .map((event, index) => ({ key: firstKey + index, event }));
  return added.length > 0 ? [...history, ...added].slice(-MOST_ENTRIES) : history;
}
