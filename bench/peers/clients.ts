// One room of two players on each server, through that server's usual client.

import type { EventEmitter } from "node:events";

import { load } from "./load.ts";
import { boardgame, type Hand, type View } from "./rules.ts";

export type Throw = (hand: Hand) => void;
/** Gives each seat's way to throw, once both are seated. */
export type Seating = (url: string, show: (seat: number, view: View) => void) => Promise<Throw[]>;

interface ColyseusRoom {
  roomId: string;
  onMessage(type: string, handle: (view: View) => void): void;
  send(type: string, hand: Hand): void;
}

interface ColyseusClient {
  create(name: string): Promise<ColyseusRoom>;
  joinById(id: string): Promise<ColyseusRoom>;
}

interface BoardgameClient {
  start(): void;
  subscribe(handle: (state: { G: View } | null) => void): void;
  moves: { toss: Throw };
}

const SEATS = [0, 1];
const isScript = process.argv[2] === "script";
/** Patches cost the server memory, and the driver time. So only the trial of memory asks for them. */
const isIdle = process.argv[3] === "idle";

export async function post<Key extends string>(
  url: string,
  body: object,
  token = "",
): Promise<Record<Key, string>> {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return (await response.json()) as Record<Key, string>;
}

export const seatOnParlor: Seating = async (url, show) => {
  const Socket = load("ws") as new (url: string) => EventEmitter & { send(text: string): void };
  const api = `${url}/api/v1`;
  const admit = async () => (await post<"token">(`${api}/guests`, { name: "Player" })).token;
  const [host, guest] = [await admit(), await admit()];
  const game = isScript ? { game: "script-rps" } : { game: "rps", options: { rounds: 1_000_000 } };
  const { id: room, invite } = await post<"id" | "invite">(`${api}/rooms`, game, host);
  await post(`${api}/rooms/${room}/join`, { invite }, guest);
  await post(`${api}/rooms/${room}/start`, {}, host);
  const sit = (token: string, seat: number) =>
    new Promise<Throw>((seated) => {
      const socket = new Socket(`${api.replace("http", "ws")}/connect`);
      const send = (frame: object) => socket.send(JSON.stringify(frame));
      let actions = 0;
      const toss: Throw = (hand) =>
        send({ type: "act", room, id: `${actions++}`, action: { type: "throw", hand } });
      socket.on("open", () =>
        [
          { type: "hello", token },
          { type: "subscribe", room, patches: isIdle },
        ].forEach(send),
      );
      socket.on("message", (data: Buffer) => {
        const frame = JSON.parse(data.toString()) as { type: string; view: View & { shared?: View } };
        if (frame.type === "error") throw new Error(data.toString());
        if (frame.type !== "update") return;
        seated(toss);
        show(seat, frame.view.shared ?? frame.view);
      });
    });
  return Promise.all([host, guest].map(sit));
};

export const seatOnColyseus: Seating = async (url, show) => {
  const client = new (load("@colyseus/sdk") as { Client: new (url: string) => ColyseusClient }).Client(url);
  const first = await client.create("rps");
  return [first, await client.joinById(first.roomId)].map((room, seat) => {
    room.onMessage("view", (view) => show(seat, view));
    return (hand) => room.send("throw", hand);
  });
};

export const seatOnBoardgame: Seating = async (url, show) => {
  const { Client } = load("boardgame.io/client") as { Client: (options: object) => BoardgameClient };
  const { SocketIO } = load("boardgame.io/multiplayer") as { SocketIO: (options: object) => unknown };
  const { matchID } = await post<"matchID">(`${url}/games/rps/create`, { numPlayers: 2 });
  const throws: Throw[] = [];
  for (const seat of SEATS) {
    const playerID = `${seat}`;
    const joined = await post<"playerCredentials">(`${url}/games/rps/${matchID}/join`, {
      playerID,
      playerName: "Player",
    });
    const multiplayer = SocketIO({ server: url, socketOpts: { transports: ["websocket"], forceNew: true } });
    const credentials = joined.playerCredentials;
    const client = Client({ game: boardgame, matchID, playerID, credentials, multiplayer, debug: false });
    client.start();
    await new Promise<void>((seated) => {
      client.subscribe((state) => {
        if (!state) return;
        seated();
        show(seat, state.G);
      });
    });
    throws.push((hand) => client.moves.toss(hand));
  }
  return throws;
};
