import type { RoomEvent } from "@parlor/client";

export interface Entry {
  key: number;
  event: unknown;
}

export const MOST_ENTRIES = 1000;

export function isRoomEvent(event: unknown): event is RoomEvent {
  const type = (event as { type?: unknown } | null)?.type;
  return typeof type === "string" && type.startsWith("room.");
}

/** Gives the same array when the game has nothing new, so that chat redraws no table. */
export function extendHistory(history: Entry[], events: unknown[]): Entry[] {
  const firstKey = (history.at(-1)?.key ?? 0) + 1;
  const added = events
    .filter((event) => !isRoomEvent(event))
    .map((event, index) => ({ key: firstKey + index, event }));
  return added.length > 0 ? [...history, ...added].slice(-MOST_ENTRIES) : history;
}
