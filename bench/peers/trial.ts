// One server under one load, as a line of JSON: node trial.ts SERVER flat|idle|paced ROOMS SECONDS

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { type Seating, seatOnBoardgame, seatOnColyseus, seatOnParlor, type Throw } from "./clients.ts";
import { asJavaScript } from "./load.ts";
import {
  cpuSeconds,
  freePort,
  kilobytes,
  LISTENING,
  quantile,
  rounded,
  type Running,
  scratch,
  start,
  startCluster,
  startParlor,
} from "./processes.ts";
import { startBare } from "./recording.ts";
import { HANDS, type View } from "./rules.ts";

interface Room {
  throws: Throw[];
  /** By seat: the round that it is in, and when it threw. */
  rounds: number[];
  thrownAt: number[];
  /** When paced: when each move under way was due, and how many have been sent and have arrived. */
  due: number[];
  sent: number;
  arrived: number;
}

const WARM_UP_MS = 3000;
const SEATED_AT_ONCE = 16;
const [server = "", pace, roomCount, seconds] = [
  process.argv[2],
  process.argv[3],
  Number(process.argv[4]),
  Number(process.argv[5]),
];
const rooms: Room[] = [];
let waits: number[] = [];

async function startServer(): Promise<[Seating, string, Record<string, Running>]> {
  if (server === "parlor" || server === "script") {
    const script = server === "script" ? ["--game", join(import.meta.dirname, "rps.js")] : [];
    const alone = await startParlor("--data", scratch, ...script);
    return [seatOnParlor, alone.url, { server: alone }];
  }
  if (server === "bare") {
    const bare = await startBare("rps");
    return [seatOnParlor, bare.url, { server: bare }];
  }
  if (server === "cluster") {
    const nodes = await startCluster();
    return [seatOnParlor, nodes.gateway.url, nodes];
  }
  const port = await freePort();
  const peer = await start(
    LISTENING,
    process.execPath,
    asJavaScript("server", "rules", "load"),
    server,
    port,
  );
  return [server === "colyseus" ? seatOnColyseus : seatOnBoardgame, peer.url, { server: peer }];
}

function toss(room: Room, seat: number): void {
  room.thrownAt[seat] = performance.now();
  room.throws[seat]?.(HANDS[Math.floor(Math.random() * 3)] ?? "rock");
}

function show(room: Room, seat: number, { round, thrown }: View): void {
  if (pace === "flat" && round > (room.rounds[seat] ?? 1)) {
    room.rounds[seat] = round;
    waits.push(performance.now() - (room.thrownAt[seat] ?? 0));
    toss(room, seat);
  }
  const played = 2 * (round - 1) + thrown.filter(Boolean).length;
  if (pace === "paced" && played > room.arrived && seat !== room.arrived % 2) {
    room.arrived += 1;
    waits.push(performance.now() - (room.due.shift() ?? 0));
    sendDue(room);
  }
}

/** The seats take turns. A move that must wait for the one before it still counts from when it was due. */
function sendDue(room: Room): void {
  if (room.due.length > 0 && room.sent === room.arrived) toss(room, room.sent++ % 2);
}

async function keepPace(): Promise<never> {
  const began = performance.now();
  for (let move = 0; ; await sleep(1)) {
    for (let due; (due = began + (move * 1000) / roomCount) <= performance.now(); move++) {
      const room = rooms[move % roomCount];
      room?.due.push(due);
      if (room) sendDue(room);
    }
  }
}

const [seat, url, processes] = await startServer();
const total = (measure: (running: Running) => number) =>
  Object.values(processes).reduce((sum, it) => sum + measure(it), 0);
await sleep(500);
const emptyKb = total(kilobytes);
const seatRooms = async () => {
  while (rooms.length < roomCount) {
    const room: Room = { throws: [], rounds: [1, 1], thrownAt: [], due: [], sent: 0, arrived: 0 };
    rooms.push(room);
    room.throws = await seat(url, (seat, view) => show(room, seat, view));
  }
};
await Promise.all(Array.from({ length: SEATED_AT_ONCE }, seatRooms));
await sleep(pace === "idle" ? seconds * 1000 : 1000);
const figures: Record<string, number> = {
  empty_mb: emptyKb / 1024,
  kb_per_player: (total(kilobytes) - emptyKb) / roomCount / 2,
};

if (pace !== "idle") {
  if (pace === "paced") void keepPace();
  else rooms.forEach((room) => [0, 1].forEach((seat) => toss(room, seat)));
  await sleep(WARM_UP_MS);
  waits = [];
  const [began, before] = [performance.now(), Object.values(processes).map(cpuSeconds)];
  await sleep(seconds * 1000);
  const used = Object.values(processes).map((running, index) => cpuSeconds(running) - (before[index] ?? 0));
  Object.keys(processes).forEach(
    (name, index) => (figures[`${name}_us_per_move`] = ((used[index] ?? 0) * 1e6) / waits.length),
  );
  figures["moves_per_cpu_second"] = waits.length / used.reduce((sum, part) => sum + part);
  figures["moves_per_second"] = (waits.length * 1000) / (performance.now() - began);
  waits.push(...rooms.flatMap((room) => room.due.slice(0, 1).map((due) => performance.now() - due)));
  Object.assign(figures, { p50_ms: quantile(waits, 0.5), p99_ms: quantile(waits, 0.99) });
}
console.log(JSON.stringify({ server, pace, rooms: roomCount, ...figures }, rounded));
process.exit(0);
