import { Api, type RoomId } from "@parlor/client";
import { recall, remember } from "../app/storage";

const NAMES = ["Amon", "Belinda", "Cyrus", "Dora", "Emil", "Fay", "Gus", "Hana", "Ivo", "June"];

/** A room, and a guest's token for each of its seats. The first guest is the host. */
export interface DevRoom {
  room: RoomId;
  game: string;
  tokens: string[];
}

export const apiFor = (token?: string) => new Api({ url: location.origin, token });

export async function startDevRoom(game: string, seats: number, options: object): Promise<DevRoom> {
  const guest = (seat: number) => apiFor().createGuest(NAMES[seat] ?? `Player ${seat + 1}`);
  const guests = await Promise.all(Array.from({ length: seats }, (_, seat) => guest(seat)));
  const tokens = guests.map(({ token }) => token);
  const maker = apiFor(tokens[0]);
  const { id, invite } = await maker.createRoom({ game, options });
  for (const token of tokens.slice(1)) await apiFor(token).join(id, invite);
  if ((await maker.room(id)).status === "waiting") await maker.start(id);
  return keep({ room: id, game, tokens });
}

export function keep(devRoom: DevRoom): DevRoom {
  remember("dev", JSON.stringify(devRoom));
  return devRoom;
}

/** Returns the last room, so that a reload after a change to the rules or the table shows the same game. */
export function lastDevRoom(): DevRoom | undefined {
  try {
    const devRoom = JSON.parse(recall("dev") ?? "") as DevRoom;
    return Array.isArray(devRoom.tokens) ? devRoom : undefined;
  } catch {
    return undefined;
  }
}
