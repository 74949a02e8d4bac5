// This build beside another build of Parlor: node against.ts OTHER_BINARY

import { resolve } from "node:path";

import { race } from "./rounds.ts";

const other = resolve(process.argv[2] ?? "");
for (const [kind, rounds] of [
  ["parlor", 5],
  ["cluster", 3],
] as const) {
  const median = race([kind, `${kind}=${other}`], rounds, "flat", 200, 5);
  for (const figure of [
    "moves_per_cpu_second",
    "moves_per_second",
    "p50_ms",
    "p99_ms",
    "empty_mb",
    "kb_per_player",
  ]) {
    const [ours, theirs] = [median(kind, figure), median(`${kind}=${other}`, figure)];
    console.log(`${kind} ${figure}: this ${ours}, other ${theirs}, ratio ${(ours / theirs).toFixed(2)}`);
  }
}
