import type { MemberView, Player, RoomLobby } from "@parlor/client";
import { m } from "#messages";

/** Puts "Sam (2)" in place of the second Sam's name, so that every screen and table tells the two apart. */
export function withLabels(lobby: RoomLobby): RoomLobby {
  return {
    ...lobby,
    members: lobby.members.map((member) => ({ ...member, name: shownName(member.label ?? member.name) })),
  };
}

/** The server calls someone who was erased by an English name. */
export function shownName(name: string): string {
  return name === "Former player" ? m.former_player() : name;
}

export function nameIn(lobby: RoomLobby, player: Player | null): string {
  return lobby.members.find((member) => member.player === player)?.name ?? m.someone();
}

/** A game may have other kinds of bots, which keep their names. */
export function botKind(kind: string): string {
  return kind === "random" ? m.bot_random() : kind === "strong" ? m.bot_strong() : kind;
}

export const PRESENCES = { here: m.presence_here(), away: m.presence_away(), left: m.presence_left() };

export function ownMember({ members, you }: RoomLobby): MemberView | undefined {
  return members.find(({ player }) => player === you);
}

/** Whether the reader is seated or watching. */
export function isInside(lobby: RoomLobby): boolean {
  return (ownMember(lobby)?.presence ?? "left") !== "left";
}

/** The name as its owner typed it. */
export function plainName({ name, label }: MemberView): string {
  return label ? name.replace(/ \(\d+\)$/, "") : name;
}

/** The seated people who someone on a new device might be: those of that name, and those who are away. */
export function claimable({ members, matchmade, status }: RoomLobby, name: string) {
  const people =
    matchmade || status === "finished" ? [] : members.filter(({ seat, bot }) => seat !== null && !bot);
  const isNamesake = (member: MemberView) =>
    plainName(member).localeCompare(name.trim(), undefined, { sensitivity: "base" }) === 0;
  return { namesakes: people.filter(isNamesake), away: people.filter(({ presence }) => presence === "away") };
}
