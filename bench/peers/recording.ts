// Records one game on Parlor, and starts the bare server of bench/bare on that recording.

import { EventEmitter, once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Patcher } from "../../clients/typescript/src/patches.ts";
import { post } from "./clients.ts";
import { load } from "./load.ts";
import { LISTENING, parlor, type Running, scratch, start, startParlor, stop } from "./processes.ts";

interface Player {
  socket: EventEmitter & { send(text: string): void };
  /** By sequence number. */
  frames: Map<number, string>;
  seq: number;
  awaited: object[];
}

interface Database {
  prepare(query: string): { all(): { seq: number; body: string }[] };
}

const MOVES = 8000;
/** As `parlor load` and the other trials play them. */
const GAMES = {
  rps: { seats: 2, patches: false, options: { rounds: 1_000_000 } },
  holdem: { seats: 9, patches: true, options: { stack: 1e9, pause_seconds: 0, turn_seconds: 3600 } },
};

export async function startBare(game: keyof typeof GAMES): Promise<Running> {
  const folder = mkdtempSync(join(scratch, "bare-"));
  const file = join(folder, "recording.json");
  writeFileSync(file, JSON.stringify(await record(game, folder)));
  return start(LISTENING, join(dirname(parlor), "parlor-bare"), file, join(folder, "bare.db"));
}

async function record(game: keyof typeof GAMES, folder: string): Promise<object> {
  const { seats, patches, options } = GAMES[game];
  const server = await startParlor("--data", folder);
  const api = `${server.url}/api/v1`;
  const tokens: string[] = [];
  while (tokens.length < seats) tokens.push((await post<"token">(`${api}/guests`, { name: "Load" })).token);
  const { id: room, invite } = await post<"id" | "invite">(`${api}/rooms`, { game, options }, tokens[0]);
  for (const token of tokens.slice(1)) await post(`${api}/rooms/${room}/join`, { invite }, token);
  await post(`${api}/rooms/${room}/start`, {}, tokens[0]);

  const news = new EventEmitter();
  const players = tokens.map((token) => follow(api, token, { type: "subscribe", room, patches }, news));
  const latest = () => Math.max(...players.map(({ seq }) => seq));
  const allHaveSeenMoreThan = async (seen: number) => {
    const isSettled = () => players.every(({ seq }) => seq > seen && seq === latest());
    while (!isSettled() || players.every(({ awaited }) => awaited.length === 0)) await once(news, "frame");
  };
  await allHaveSeenMoreThan(0);
  // Subscribing again, once everyone is stored as present, gives whole updates of one moment.
  await sleep(500);
  const began = latest();
  for (const player of players) {
    player.seq = 0;
    player.socket.send(JSON.stringify({ type: "subscribe", room, patches }));
  }
  await allHaveSeenMoreThan(0);
  for (let moves = 0; moves < MOVES;) {
    // Moves that are due together then share a commit, as they do under load.
    server.child.kill("SIGSTOP");
    for (const { socket, awaited } of players) {
      const action = awaited[Math.floor(Math.random() * awaited.length)];
      if (action) socket.send(JSON.stringify({ type: "act", room, id: `${moves++}`, action }));
    }
    server.child.kill("SIGCONT");
    const moved = players.filter(({ awaited }) => awaited.length > 0).length;
    await allHaveSeenMoreThan(latest() + moved - 1);
  }
  await stop(server);

  const { DatabaseSync } = load("node:sqlite") as { DatabaseSync: new (path: string) => Database };
  const stored = new DatabaseSync(join(folder, "parlor.db"))
    .prepare("SELECT seq, body FROM records ORDER BY seq")
    .all();
  const framesAt = (seq: number) => players.map(({ frames }) => frames.get(seq));
  const ends = [...(players[0]?.frames.keys() ?? [])].filter((seq) => seq > began);
  const commits = ends.map((seq, index) => {
    const records = stored.slice(ends[index - 1] ?? began, seq).map(({ body }) => body);
    const actions = records.filter((record) => record.includes('"input":{"act"')).length;
    return { actions, seq, records, frames: framesAt(seq) };
  });
  return { game, room, first: framesAt(began), commits };
}

function follow(api: string, token: string, subscription: object, news: EventEmitter): Player {
  const socket = new (load("ws") as new (url: string) => Player["socket"])(`${api}/connect`);
  const [player, patcher] = [{ socket, frames: new Map(), seq: 0, awaited: [] } as Player, new Patcher()];
  socket.on("open", () =>
    [{ type: "hello", token }, subscription].forEach((it) => socket.send(JSON.stringify(it))),
  );
  socket.on("message", (data: Buffer) => {
    const frame = JSON.parse(data.toString()) as { type: string };
    if (frame.type === "error") throw new Error(data.toString());
    if (frame.type === "ack") return;
    const { seq, legal } = patcher.take(frame as never) as { seq: number; legal: { optional?: boolean }[] };
    player.frames.set(seq, data.toString());
    [player.seq, player.awaited] = [seq, legal.filter(({ optional }) => !optional)];
    news.emit("frame");
  });
  return player;
}
