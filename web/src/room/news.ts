import type { RoomLobby } from "@parlor/client";
import { m } from "#messages";
import { isInside, nameIn, ownMember } from "./members";

/** What the reader should be told about a change in the room. */
export function news(before: RoomLobby, now: RoomLobby): string[] {
  if (!isInside(now) || now.status === "finished") return [];
  const wasDeclined = ownMember(before)?.claims !== undefined && ownMember(now)?.claims === undefined;
  const [earlier, own] = [ownMember(before), ownMember(now)];
  const gotSeat = own && own.seat !== null && before.waiting?.includes(own.player);
  return [
    hostNews(before, now),
    gotSeat && m.seat_has_come_free_and_it_is_yours(),
    !now.owner &&
      earlier?.co_host !== own?.co_host &&
      (own?.co_host ? m.you_are_co_host_now() : m.you_are_no_longer_co()),
    before.invite !== now.invite && m.room_has_new_link_and_code(),
    wasDeclined && ownMember(now)?.seat === null && m.your_request_for_seat_is_closed(),
  ].filter((text) => typeof text === "string");
}

function hostNews(before: RoomLobby, now: RoomLobby): string | undefined {
  // Once a matched room has started, its host has no powers, so a change of host is not announced.
  if (before.host === now.host || now.host === null || (now.matchmade && now.status !== "waiting"))
    return undefined;
  if (now.host === now.you) {
    return now.standing_in && before.host !== null
      ? m.you_are_host_while_name({ name: nameIn(now, before.host) })
      : m.you_are_host_now();
  }
  return before.host === now.you ? m.name_is_host_now({ name: nameIn(now, now.host) }) : undefined;
}
