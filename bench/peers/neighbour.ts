// One user asks for all that the default limits allow, while ten other tables play: node neighbour.ts [HANDS]
// The server's data may take 256 MB of memory. Each result is a line of JSON.

import type { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { load } from "./load.ts";
import { measureLoad } from "./parlor-load.ts";
import { cpuSeconds, LISTENING, parlor, rounded, scratch, start, startParlor, stop } from "./processes.ts";

type Socket = EventEmitter & { send(text: string): void; terminate(): void };

const SECONDS = 6;
const hands = Number(process.argv[2] ?? 2000);
let server = await startParlor("--data", scratch);
let sockets: Socket[] = [];
let isOver = false;

function send(token: string, path: string, body?: object): Promise<Response> {
  const [method, headers] = [body ? "POST" : "GET", { authorization: `Bearer ${token}` }];
  return fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
}

async function ask<Key extends string>(token: string, path: string, body?: object): Promise<Record<Key, string>> {
  const response = await send(token, path, body);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as Record<Key, string>;
}

function connect(token: string, ...frames: object[]): Socket {
  const socket = new (load("ws") as new (url: string) => Socket)(`${server.url}/api/v1/connect`);
  socket.on("open", () => [{ type: "hello", token }, ...frames].forEach((it) => socket.send(JSON.stringify(it))));
  socket.on("error", () => {});
  sockets.push(socket);
  return socket;
}

/** Two players fold until they have played so many hands. */
async function playLongRoom(tokens: [string, string]): Promise<{ room: string; records: number }> {
  const options = { pause_seconds: 0, turn_seconds: 3600, stack: 1e9 };
  const { id: room, invite } = await ask<"id" | "invite">(tokens[0], "/rooms", { game: "holdem", options });
  await ask(tokens[1], `/rooms/${room}/join`, { invite });
  await ask(tokens[0], `/rooms/${room}/start`, {});
  const records = await new Promise<number>((played) =>
    tokens.forEach((token, seat) => {
      const socket = connect(token, { type: "subscribe", room });
      socket.on("message", (data: Buffer) => {
        const { seq, view } = JSON.parse(data.toString()) as { seq: number; view?: { hand: number; turn: number } };
        if (view && view.hand > hands) played(seq);
        else if (view?.turn === seat) socket.send(JSON.stringify({ type: "act", room, id: `${view.hand}`, action: { type: "fold" } }));
      });
    }),
  );
  return { room, records };
}

/** Keeps so many requests under way, and reads and drops their answers. */
function repeat(count: number, request: () => Promise<Response>): void {
  const loop = async () => {
    while (!isOver) {
      const response = await request();
      await response.body?.pipeTo(new WritableStream({ write: () => (isOver ? Promise.reject(new Error()) : undefined) }));
      if (!response.ok) await sleep(100);
    }
  };
  for (let index = 0; index < count; index++) loop().catch(() => {});
}

/** Each trial has a user of its own, whose allowances are whole. */
async function newMember(room: string, invite: string): Promise<string> {
  const { token } = await ask<"token">("", "/guests", { name: "Greedy" });
  await ask(token, `/rooms/${room}/watch`, { invite });
  return token;
}

const guest = async () => (await ask<"token">("", "/guests", { name: "Player" })).token;
const host = await guest();
const { room, records } = await playLongRoom([host, await guest()]);
const { invite } = (await ask<"lobby">(host, `/rooms/${room}`)).lobby as unknown as { invite: string };
const anyRecord = () => 1 + Math.floor(Math.random() * records);

const demands: Record<string, (token: string) => Promise<void> | void> = {
  nothing: () => {},
  reports: (token) => ["deals.json", "hands.txt", "hands.phhs"].forEach((name) => repeat(5, () => send(token, `/rooms/${room}/reports/${name}`))),
  seeks: (token) => repeat(20, () => send(token, `/rooms/${room}?at=${anyRecord()}`)),
  pages: (token) => repeat(20, () => send(token, `/rooms/${room}/events?after=${anyRecord()}`)),
  backlogs: (token) => {
    for (let index = 0; index < 60; index++) connect(token, { type: "subscribe", room, after: 0 });
  },
  pars: (token) =>
    repeat(12, async () => {
      const { id } = await ask<"id">(token, "/rooms", { game: "fourplay", options: { practice: true } });
      await ask(token, `/rooms/${id}/start`, {});
      return send(token, `/rooms/${id}/reports/par.json`);
    }),
  "long ids, on 99 sockets": async (token) => {
    const { id } = await ask<"id">(token, "/rooms", { game: "fourplay", options: { practice: true } });
    await ask(token, `/rooms/${id}/start`, {});
    for (let index = 0; index < 99; index++) connect(token, { type: "subscribe", room: id });
    const action = { type: "swap", from: [0, 0], to: [0, 1] };
    repeat(4, () => send(token, `/rooms/${id}/actions`, { id: `${Math.random()}`.padEnd(65_000, "x"), action }));
  },
  "QR codes": (token) => repeat(20, () => send(token, "/qr", { text: "q".repeat(400) })),
  passwords: () => repeat(20, () => send("", "/login", { username: "nobody", password: "a wrong guess" })),
  "bots, in 25 rooms": async (token) => {
    for (let index = 0; index < 25; index++) {
      const game = index % 2 ? "habitat" : "holdem";
      const { id } = await ask<"id">(token, "/rooms", { game, options: game === "holdem" ? { variant: "pot_limit_omaha" } : {} });
      for (let bots = 0; bots < 4; bots++) await ask(token, `/rooms/${id}/bots`, { kind: "strong" });
      await ask(token, `/rooms/${id}/start`, {});
      connect(token, { type: "subscribe", room: id });
    }
  },
  "subscriptions, on 99 sockets": (token) => {
    for (let index = 0; index < 99; index++) {
      const socket = connect(token, { type: "subscribe", room });
      socket.on("message", () => setTimeout(() => socket.send(JSON.stringify({ type: "subscribe", room })), 100));
    }
  },
  everything: async (token) => {
    for (const [name, demand] of Object.entries(demands).reverse()) {
      // The limits refuse some of it.
      if (name !== "everything") await Promise.resolve(demand(token)).catch(() => {});
    }
  },
};

for (const [name, demand] of Object.entries(demands)) {
  sockets.forEach((socket) => socket.terminate());
  await stop(server);
  const serve = ["serve", "--listen", "127.0.0.1:0", "--data", scratch];
  server = await start(LISTENING, "sh", "-c", 'ulimit -d 262144 && exec "$0" "$@"', parlor, ...serve);
  [sockets, isOver] = [[], false];
  const token = await newMember(room, invite);
  const others = measureLoad(server.url, [server], "--game holdem --rooms 10 --players 4 --rate 20", SECONDS);
  await sleep(500);
  const before = cpuSeconds(server);
  await demand(token);
  const { p50_ms, p99_ms, errors } = await others;
  isOver = true;
  const peak_mb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(JSON.stringify({ demand: name, p50_ms, p99_ms, errors, cpu_seconds: cpuSeconds(server) - before, peak_mb }, rounded));
}
process.exit(0);
