import type { MemberView, Player, RoomLobby } from "@parlor/client";

/** Puts "Sam (2)" in place of the second Sam's name, so that every screen and table tells the two apart. */
export function withLabels(lobby: RoomLobby): RoomLobby {
  return {
    ...lobby,
    members: lobby.members.map((member) => ({ ...member, name: member.label ?? member.name })),
  };
}

export function nameIn(lobby: RoomLobby, player: Player | null): string {
  return lobby.members.find((member) => member.player === player)?.name ?? "Someone";
}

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
