import type { NoteEvent, Player, RoomEvent } from "@parlor/client";
import type { AnyGame } from "../app/catalog.svelte";
import type { GameTypes, Scene } from "../games/game";
import { namesIn, sentence } from "../generic/reading";
import { isStateEvent } from "../generic/script";
import { isRoomEvent } from "../room/history";
import { nameIn } from "../room/members";
import type { Moment } from "./archive";

/** What happened at a moment. Empty if it was nothing that the viewer could see. */
export function caption(
  { state, events, history, first, story }: Moment,
  { narrate = readOut }: AnyGame,
): string {
  const { view, lobby } = state;
  const nameOf = (player: Player) => nameIn(lobby, player);
  const told = story.filter(({ key }) => key >= first).map(({ text }) => text);
  const ofTheGame =
    view === null || told.length > 0 ? told : narrate({ view, lobby, history, nameOf, first });
  const ofTheRoom = events.filter(isRoomEvent);
  const starts = ofTheRoom.some(({ type }) => type === "room.started");
  const opening = lobby.forked ? "Play goes on from an earlier game." : "The game starts.";
  if (starts) return [opening, ...told].join(" ");
  // The game has its own words for those who come and go.
  const untold = ofTheRoom.filter(({ type }) => ofTheGame.length === 0 || type === "room.finished");
  return [...ofTheGame, ...untold.flatMap((event) => inWords(event, nameOf) ?? [])].join(" ");
}

function readOut({ history, first, lobby, nameOf }: Scene<GameTypes>): string[] {
  return history
    .filter(({ key, event }) => key >= first && !isStateEvent(event))
    .map(({ event }) => sentence(event, namesIn(lobby, nameOf)))
    .map(({ who, what, rest }) => `${who ? `${who} ` : ""}${what}${rest ? `: ${rest}` : ""}.`);
}

function inWords(event: RoomEvent | NoteEvent, nameOf: (player: Player) => string): string | undefined {
  switch (event.type) {
    case "room.seated":
      return `${nameOf(event.player)} takes a seat.`;
    case "room.watching":
      return `${nameOf(event.player)} comes to watch.`;
    case "room.left":
      return `${nameOf(event.player)} ${event.removed ? "is removed" : "leaves"}.`;
    case "room.handed_over":
      // The two people have swapped ids.
      if (event.same_person) return `${nameOf(event.from)} moves to another device.`;
      return `${nameOf(event.from)} takes over ${nameOf(event.to)}’s seat.`;
    case "room.host":
      return `${nameOf(event.player)} is the host.`;
    case "room.here":
      return `${nameOf(event.player)} is here.`;
    case "room.away":
      return `${nameOf(event.player)} is away.`;
    case "room.said":
      return `${nameOf(event.player)} writes in the chat.`;
    case "room.ending":
      return event.ending === "by_host" ? "The host ends the game." : "Everyone has left.";
    case "room.finished":
      return event.winners.length === 0
        ? "The game is over."
        : `The game goes to ${new Intl.ListFormat("en").format(event.winners.map(nameOf))}.`;
    default:
      return undefined;
  }
}
