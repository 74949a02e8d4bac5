import { Api, type NewRoom, type RoomId, type Session } from "@parlor/client";
import type { Player } from "./player";
import type { Server } from "./server";

export interface Scene {
  room: RoomId;
  apis: Api[];
  sessions: Session[];
  /** The first player who is offered a move of one of these types makes it. Returns its `seq`. */
  play: (...types: string[]) => Promise<number>;
}

/** Makes the browser a user who was created over the API, from the next page that it opens. */
export async function signIn({ page }: Player, session: Session): Promise<void> {
  await page.addInitScript(
    (stored) => window === top && localStorage.setItem("parlor.session", stored),
    JSON.stringify(session),
  );
}

/** Starts a game over the API, with the browser's player in the first seat. */
export async function begin(
  player: Player,
  server: Server,
  newRoom: NewRoom,
  others: string[],
): Promise<Scene> {
  const url = server.directUrl;
  const sessions = await Promise.all(
    [player.name, ...others].map((name) => new Api({ url }).createGuest(name)),
  );
  await signIn(player, sessions[0]!);
  const apis = sessions.map(({ token }) => new Api({ url, token }));
  const { id: room, invite } = await apis[0]!.createRoom(newRoom);
  for (const api of apis) await api.join(room, invite);
  await apis[0]!.start(room);
  async function play(...types: string[]) {
    for (const api of apis) {
      const { seq, legal } = await api.room(room);
      const offers = (legal as { type: string }[]).filter(({ type }) => types.includes(type));
      const action = offers[apis.indexOf(api) % offers.length];
      if (action) return (await api.act(room, { id: String(seq), action })).seq;
    }
    throw new Error(`Nobody can ${types.join(" or ")}.`);
  }
  return { room, apis, sessions, play };
}
