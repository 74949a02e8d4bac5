// The delay at ten tables while one other user asks for all that the default limits allow: node neighbour.ts [HANDS]
// The server's data may take 256 MB of memory. Each result is a line of JSON.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { client } from "./api.ts";
import { measureLoad } from "./parlor-load.ts";
import { LISTENING, parlor, rounded, scratch, start, startParlor, stop } from "./processes.ts";

const SECONDS = 8;
const TABLES = "--game holdem --rooms 10 --players 4 --rate 20";
const GREEDY = ["--no-warnings", join(import.meta.dirname, "greedy.ts")];
const hands = Number(process.argv[2] ?? 2000);

/** Two players fold until they have played so many hands. */
async function playLongRoom(): Promise<{ room: string; invite: string; records: number }> {
  const server = await startParlor("--data", scratch);
  const { ask, connect, guest } = client(server.url);
  const tokens = [await guest(), await guest()] as const;
  const options = { pause_seconds: 0, turn_seconds: 3600, stack: 1e9 };
  const { id: room, invite } = await ask<"id" | "invite">(tokens[0], "/rooms", { game: "holdem", options });
  await ask(tokens[1], `/rooms/${room}/join`, { invite });
  await ask(tokens[0], `/rooms/${room}/start`, {});
  const records = await new Promise<number>((played) =>
    tokens.forEach((token, seat) => {
      const socket = connect(token, { type: "subscribe", room });
      socket.on("message", (data: Buffer) => {
        const { seq, view } = JSON.parse(data.toString()) as {
          seq: number;
          view?: { hand: number; turn: number };
        };
        if (view && view.hand > hands) played(seq);
        else if (view?.turn === seat)
          socket.send(JSON.stringify({ type: "act", room, id: `${view.hand}`, action: { type: "fold" } }));
      });
    }),
  );
  await stop(server);
  return { room, invite, records };
}

const { room, invite, records } = await playLongRoom();
for (const demand of execFileSync(process.execPath, GREEDY, { encoding: "utf8" }).trim().split("\n")) {
  const serve = ["serve", "--listen", "127.0.0.1:0", "--data", scratch];
  const server = await start(LISTENING, "sh", "-c", 'ulimit -d 262144 && exec "$0" "$@"', parlor, ...serve);
  const { ask, guest } = client(server.url);
  const token = await guest();
  await ask(token, `/rooms/${room}/watch`, { invite });
  // A real user's program has a processor of its own, so this one only gets what the others leave.
  const flags = ["-n", "19", process.execPath, ...GREEDY, demand, server.url, token, room, `${records}`];
  const others = measureLoad(server.url, [server], TABLES, SECONDS);
  const greedy = spawn("nice", flags, { stdio: "inherit" });
  const { p50_ms, p99_ms, errors, us_per_move, moves } = await others;
  if (greedy.exitCode) throw new Error(`the demand "${demand}" failed`);
  greedy.kill();
  const peak_mb =
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(
    JSON.stringify(
      { demand, p50_ms, p99_ms, errors, cpu_seconds: (us_per_move * moves) / 1e6, peak_mb },
      rounded,
    ),
  );
  await stop(server);
}
process.exit(0);
