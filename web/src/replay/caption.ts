import type { NoteEvent, Player, RoomEvent } from "@parlor/client";
import { m } from "#messages";
import { list } from "../app/formats";
import type { AnyGame } from "../app/catalog.svelte";
import type { GameTypes, Scene } from "../games/game";
import { namesIn, sentence } from "../generic/reading";
import { isStateEvent } from "../generic/script";
import { isRoomEvent } from "../room/history";
import { nameIn } from "../room/members";
import { storyOf } from "../room/story";
import type { Moment } from "./archive";

/** What happened at a moment. Empty if it was nothing that the viewer could see. */
export function caption(
  { state, events, history, first, narration }: Moment,
  { narrate = readOut }: AnyGame,
): string {
  const { view, lobby } = state;
  const nameOf = (player: Player) => nameIn(lobby, player);
  const told = storyOf(
    narration.filter(({ key }) => key >= first),
    lobby,
  ).map(({ text }) => text);
  const ofTheGame =
    view === null || told.length > 0 ? told : narrate({ view, lobby, history, nameOf, first });
  const ofTheRoom = events.filter(isRoomEvent);
  const starts = ofTheRoom.some(({ type }) => type === "room.started");
  const opening = lobby.forked ? m.replay_play_goes_on_from_earlier() : m.replay_the_game_starts();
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
      return m.replay_name_takes_a_seat({ name: nameOf(event.player) });
    case "room.watching":
      return m.replay_name_comes_to_watch({ name: nameOf(event.player) });
    case "room.left":
      return event.removed
        ? m.replay_name_is_removed({ name: nameOf(event.player) })
        : m.replay_name_leaves({ name: nameOf(event.player) });
    case "room.handed_over":
      // The two people have swapped ids.
      if (event.same_person) return m.replay_name_moves_to_another_device({ name: nameOf(event.from) });
      return m.replay_name_takes_over_name2_s({ name: nameOf(event.from), name2: nameOf(event.to) });
    case "room.host":
      return m.replay_name_is_the_host({ name: nameOf(event.player) });
    case "room.here":
      return m.replay_name_is_here({ name: nameOf(event.player) });
    case "room.away":
      return m.replay_name_is_away({ name: nameOf(event.player) });
    case "room.said":
      return m.replay_name_writes_in_chat({ name: nameOf(event.player) });
    case "room.ending":
      return event.ending === "by_host" ? m.replay_host_ends_game() : m.replay_everyone_has_left();
    case "room.finished":
      return event.winners.length === 0
        ? m.replay_the_game_is_over()
        : m.replay_game_goes_to_names({ names: list(event.winners.map(nameOf)) });
    default:
      return undefined;
  }
}
