// Nine players at each of 50 tables, flat out, on Colyseus and on Parlor, with the servers taking turns.

import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { asJavaScript, load } from "./load.ts";
import { measureLoad } from "./parlor-load.ts";
import {
  cpuSeconds,
  freePort,
  LISTENING,
  quantile,
  rounded,
  type Running,
  scratch,
  start,
  startCluster,
  startParlor,
  stop,
} from "./processes.ts";
import { startBare } from "./recording.ts";

type Figures = Record<"us_per_move" | "bytes_per_player" | "moves_per_second" | "p50_ms" | "p99_ms", number>;

interface ColyseusTable {
  roomId: string;
  reconnection: { enabled: boolean };
  send(type: string, chips: number): void;
  onStateChange(handle: (state: { turn: number; moves: number }) => void): void;
}

const [TABLES, SEATS, SECONDS] = [50, 9, 5];
const SHAPE = `--game holdem --rooms ${TABLES} --players ${SEATS}`;

const bytesWritten = ({ child }: Running) =>
  Number(/wchar: (\d+)/.exec(readFileSync(`/proc/${child.pid}/io`, "utf8"))?.[1]);

async function onColyseus(): Promise<Figures> {
  const script = asJavaScript("server", "rules", "load");
  const server = await start(LISTENING, process.execPath, script, "colyseus-table", await freePort());
  const { Client } = load("@colyseus/sdk") as {
    Client: new (url: string) => Record<"create" | "joinById", (name: string) => Promise<ColyseusTable>>;
  };
  let waits: number[] = [];
  const openers: (() => void)[] = [];
  for (let table = 0; table < TABLES; table++) {
    const client = new Client(server.url);
    const first = await client.create("table");
    const players = [first];
    while (players.length < SEATS) players.push(await client.joinById(first.roomId));
    players.forEach(({ reconnection }) => (reconnection.enabled = false));
    let sentAt = 0;
    const bet = (player: ColyseusTable) => {
      sentAt = performance.now();
      player.send("bet", 10);
    };
    players.forEach((player, seat) =>
      player.onStateChange(({ turn, moves }) => {
        if (moves === 0 || turn !== seat) return;
        waits.push(performance.now() - sentAt);
        bet(player);
      }),
    );
    openers.push(() => bet(first));
  }
  openers.forEach((open) => open());
  await sleep(3000);
  waits = [];
  const [cpu, bytes] = [cpuSeconds(server), bytesWritten(server)];
  await sleep(SECONDS * 1000);
  const figures = {
    us_per_move: ((cpuSeconds(server) - cpu) * 1e6) / waits.length,
    bytes_per_player: (bytesWritten(server) - bytes) / waits.length / SEATS,
    moves_per_second: waits.length / SECONDS,
    p50_ms: quantile(waits, 0.5),
    p99_ms: quantile(waits, 0.99),
  };
  server.child.kill("SIGKILL");
  return figures;
}

async function onParlor(url: string, servers: Running[]): Promise<Figures> {
  const { us_per_move, bytes_per_socket_and_move, moves_per_second, p50_ms, p99_ms } = await measureLoad(
    url,
    servers,
    SHAPE,
    SECONDS,
  );
  for (const server of servers.reverse()) await stop(server);
  return { us_per_move, bytes_per_player: bytes_per_socket_and_move, moves_per_second, p50_ms, p99_ms };
}

async function alone(threads: number): Promise<Figures> {
  const server = await startParlor("--data", mkdtempSync(join(scratch, "data-")), "--threads", `${threads}`);
  return onParlor(server.url, [server]);
}

const trials: Record<string, () => Promise<Figures>> = {
  colyseus: onColyseus,
  parlor: () => alone(1),
  bare: async () => {
    const bare = await startBare("holdem");
    return onParlor(bare.url, [bare]);
  },
  "parlor, 2 threads": () => alone(2),
  "parlor, 4 threads": () => alone(4),
  cluster: async () => {
    const nodes = await startCluster();
    return onParlor(nodes.gateway.url, Object.values(nodes));
  },
};
const results = new Map(Object.keys(trials).map((name) => [name, [] as Figures[]]));
for (let round = 0; round < 3; round++) {
  for (const [name, trial] of Object.entries(trials)) {
    const figures = await trial();
    console.log(JSON.stringify({ round, server: name, ...figures }, rounded));
    results.get(name)?.push(figures);
  }
}
for (const [server, rounds] of results) {
  const median = (name: string) =>
    quantile(
      rounds.map((figures) => figures[name as keyof Figures]),
      0.5,
    );
  const medians = Object.fromEntries(Object.keys(rounds[0] ?? {}).map((name) => [name, median(name)]));
  console.log(JSON.stringify({ server, ...medians }, rounded));
}
process.exit(0);
