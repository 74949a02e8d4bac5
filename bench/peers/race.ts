// Every trial, with the servers taking turns, and then the ratios.

import { fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

import { quantile, scratch } from "./processes.ts";
import { race } from "./rounds.ts";

const PEERS = ["colyseus", "boardgame.io"];

function syncMs(): number {
  const [file, page] = [openSync(join(scratch, "sync"), "w"), Buffer.alloc(4096)];
  const once = () => {
    const began = performance.now();
    writeSync(file, page);
    fsyncSync(file);
    return performance.now() - began;
  };
  return quantile(Array.from({ length: 500 }, once), 0.5);
}

const flat = race(["parlor", "script", ...PEERS, "bare", "cluster"], 3, "flat", 200, 5);
const idle = race(["parlor", ...PEERS], 1, "idle", 2500, 3);
const lone = race(["parlor", ...PEERS], 1, "flat", 1, 2);
const sync = syncMs();
const crowd = race(["parlor", "colyseus"], 1, "paced", 7500, 10);

const compare = (what: string, of: typeof flat, figure: string, others: string[], own = "parlor") => {
  for (const other of others) {
    const [ours, theirs] = [of(own, figure), of(other, figure)];
    console.log(`${what}: ${own} ${ours}, ${other} ${theirs}, ratio ${(ours / theirs).toFixed(2)}`);
  }
};
compare("Moves per CPU-second", flat, "moves_per_cpu_second", [...PEERS, "bare", "cluster"]);
compare("Moves per CPU-second", flat, "moves_per_cpu_second", PEERS, "script");
compare("KB for each idle player", idle, "kb_per_player", PEERS);
compare("MB when empty", idle, "empty_mb", PEERS);
compare(`A lone round's p50 in ms, where a sync takes ${sync.toFixed(2)}`, lone, "p50_ms", PEERS);
compare("p99 in ms with 15,000 players", crowd, "p99_ms", ["colyseus"]);
