// The server's CPU for a move in a room of 200 players, beside rooms of one table: node tournament.ts
// Each trial is a line of JSON, and the medians follow.

import { setTimeout as sleep } from "node:timers/promises";

import { applyChange } from "../../clients/typescript/src/patches.ts";
import { client } from "./api.ts";
import { cpuSeconds, quantile, rounded, scratch, startParlor, stop } from "./processes.ts";

const [SEATS, TABLES, SECONDS, ROUNDS] = [10, 20, 3, 7];

interface Trial {
  rooms: number;
  tables: number;
  /** How many moves may be under way. With one, no two moves share a commit. */
  atOnce: number;
}

interface Result {
  us_per_move: number;
  bytes_per_move: number;
}

interface Frame {
  type: string;
  seq: number;
  legal?: unknown;
}

const PAIRS: Record<string, [Trial, Trial]> = {
  "one move at a time": [
    { rooms: 1, tables: 1, atOnce: 1 },
    { rooms: 1, tables: TABLES, atOnce: 1 },
  ],
  "all tables flat out": [
    { rooms: TABLES, tables: 1, atOnce: TABLES },
    { rooms: 1, tables: TABLES, atOnce: TABLES },
  ],
};

async function measure({ rooms, tables, atOnce }: Trial): Promise<Result> {
  const server = await startParlor("--data", `${scratch}/${performance.now()}`);
  const { ask, connect, guest } = client(server.url);
  const options = { seats: SEATS, tables, stack: 1e9, pause_seconds: 0, turn_seconds: 3600, tournament: {} };
  const due: (() => void)[] = [];
  let [moves, bytes, underWay, sent] = [0, 0, 0, 0];
  const sendMoves = () => {
    for (; underWay < atOnce && due.length > 0; underWay++) due.shift()?.();
  };

  function sitDown(token: string, room: string) {
    const socket = connect(token, { type: "subscribe", room, patches: true });
    let legal: unknown = [];
    socket.on("message", (data: Buffer) => {
      const frame = JSON.parse(data.toString()) as Frame;
      bytes += data.length;
      if (frame.type === "error") throw new Error(data.toString());
      if (frame.type === "ack") [moves, underWay] = [moves + 1, underWay - 1];
      else if (frame.legal !== undefined) {
        legal = frame.type === "update" ? frame.legal : applyChange(legal, frame.legal);
        const [fold, stay, raise] = legal as { type: string }[];
        // Half of those who face a bet fold, so that hands end about as often as they do among people.
        const bets = raise?.type === "raise" && Math.random() < 0.15;
        const action = bets ? raise : stay?.type === "call" && Math.random() < 0.5 ? fold : stay;
        if (fold?.type === "fold")
          due.push(() => socket.send(JSON.stringify({ type: "act", room, id: `${sent++}`, action })));
      }
      sendMoves();
    });
    return socket;
  }

  const sockets = [];
  for (let count = 0; count < rooms; count++) {
    const tokens = await Promise.all(Array.from({ length: SEATS * tables }, guest));
    const { id, invite } = await ask<"id" | "invite">(tokens[0]!, "/rooms", { game: "holdem", options });
    for (const token of tokens) await ask(token, `/rooms/${id}/join`, { invite });
    sockets.push(...tokens.map((token) => sitDown(token, id)));
    await sleep(100 * tables);
    await ask(tokens[0]!, `/rooms/${id}/start`, {});
  }
  await sleep(2000);
  const before = { cpu: cpuSeconds(server), moves, bytes };
  await sleep(SECONDS * 1000);
  const played = moves - before.moves;
  const result = {
    us_per_move: ((cpuSeconds(server) - before.cpu) * 1e6) / played,
    bytes_per_move: (bytes - before.bytes) / played,
  };
  sockets.forEach((socket) => socket.removeAllListeners("message"));
  sockets.forEach((socket) => socket.terminate());
  await stop(server);
  console.log(
    JSON.stringify({ rooms, tables, atOnce, moves_per_second: played / SECONDS, ...result }, rounded),
  );
  return result;
}

for (const [name, [single, several]] of Object.entries(PAIRS)) {
  const rounds: (readonly [Result, Result])[] = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await measure(single), await measure(several)] as const);
  const median = (of: (one: number, many: number) => number) =>
    quantile(
      rounds.map(([one, many]) => of(one.us_per_move, many.us_per_move)),
      0.5,
    );
  const [one, many, ratio] = [
    median((one) => one),
    median((_, many) => many),
    median((one, many) => many / one),
  ];
  console.log(
    `${name}: ${one.toFixed(0)} µs at one table, ${many.toFixed(0)} µs among 200 players, ratio ${ratio.toFixed(2)}`,
  );
}
process.exit(0);
