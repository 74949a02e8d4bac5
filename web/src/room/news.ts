import type { RoomLobby } from "@parlor/client";
import { isInside, nameIn, ownMember } from "./members";

/** What the reader should be told about a change in the room. */
export function news(before: RoomLobby, now: RoomLobby): string[] {
  if (!isInside(now) || now.status === "finished") return [];
  const wasDeclined = ownMember(before)?.claims !== undefined && ownMember(now)?.claims === undefined;
  const [earlier, own] = [ownMember(before), ownMember(now)];
  const gotSeat = own && own.seat !== null && before.waiting?.includes(own.player);
  return [
    hostNews(before, now),
    gotSeat && "A seat has come free, and it is yours.",
    !now.owner &&
      earlier?.co_host !== own?.co_host &&
      (own?.co_host ? "You are a co-host now." : "You are no longer a co-host."),
    before.invite !== now.invite && "The room has a new link and code. The old ones no longer work.",
    wasDeclined && ownMember(now)?.seat === null && "Your request for the seat is closed.",
  ].filter((text) => typeof text === "string");
}

function hostNews(before: RoomLobby, now: RoomLobby): string | undefined {
  // Once a matched room has started, its host has no powers, so a change of host is not announced.
  if (before.host === now.host || now.host === null || (now.matchmade && now.status !== "waiting"))
    return undefined;
  if (now.host === now.you) {
    return now.standing_in && before.host !== null
      ? `You are the host while ${nameIn(now, before.host)} is away.`
      : "You are the host now.";
  }
  return before.host === now.you ? `${nameIn(now, now.host)} is the host now.` : undefined;
}
