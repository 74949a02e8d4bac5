import type { Player } from "@parlor/client";
import { isRoomEvent } from "./history";

/** The game's narration among these events. */
export function narration(events: unknown[]): string[] {
  return events.flatMap((event) =>
    isRoomEvent(event) && event.type === "room.narrated" ? [event.text] : [],
  );
}

/** Fills in the names in a game's own words. */
export function withNames(text: string, nameOf: (player: Player) => string): string {
  return text.replace(/\{player:(\d+)\}/g, (_, player) => nameOf(Number(player)));
}
