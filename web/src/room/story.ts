import type { Phrase, Player, RoomLobby } from "@parlor/client";
import { translate } from "../app/game-words.svelte";
import type { Notice } from "../games/game";
import { isRoomEvent } from "./history";
import { nameIn } from "./members";

/** A line of narration as the server sent it. */
export interface Narrated extends Notice {
  phrase?: Phrase;
}

/** The game's narration among these events. */
export function narration(events: unknown[]): Omit<Narrated, "key">[] {
  return events.flatMap((event) =>
    isRoomEvent(event) && event.type === "room.narrated" ? [{ text: event.text, phrase: event.phrase }] : [],
  );
}

export function storyOf(lines: Narrated[], lobby: RoomLobby): Notice[] {
  return lines.map(({ key, text, phrase }) => ({ key, text: inOwnLanguage(lobby, text, phrase) }));
}

/** A game's own words in the player's language, with the names filled in. */
export function inOwnLanguage(lobby: RoomLobby, text: string, phrase?: Phrase): string {
  return withNames(translate(lobby, phrase) ?? text, (player) => nameIn(lobby, player));
}

/** Fills in the names in a game's own words. */
export function withNames(text: string, nameOf: (player: Player) => string): string {
  return text.replace(/\{player:(\d+)\}/g, (_, player) => nameOf(Number(player)));
}
