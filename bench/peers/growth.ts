// Parlor alone, at a usual size and at ten times it, driven by `parlor load`. Each result is a line of JSON.

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { measureLoad, startLoad } from "./parlor-load.ts";
import { cpuSeconds, kilobytes, rounded, type Running, scratch, startParlor, stop } from "./processes.ts";

const report = (figures: object) => console.log(JSON.stringify(figures, rounded));
const freshData = () => ["--data", mkdtempSync(join(scratch, "data-"))];

async function measure(server: Running, flags: string) {
  const { us_per_move, p99_ms, errors, memory_mb } = await measureLoad(
    server.url,
    [server],
    `--game rps ${flags}`,
    4,
  );
  return { us_per_move, p99_ms, errors, memory_mb };
}

async function records(server: Running): Promise<number> {
  return Number(
    /^parlor_records_total (\d+)/m.exec(await (await fetch(`${server.url}/metrics`)).text())?.[1],
  );
}

async function reach(server: Running, count: number): Promise<void> {
  while ((await records(server)) < count) await sleep(50);
}

async function restart(server: Running, data: string[]) {
  await stop(server);
  const began = performance.now();
  const next = await startParlor(...data);
  const start_ms = performance.now() - began;
  await sleep(1000);
  return { next, figures: { start_ms, idle_mb: kilobytes(next) / 1024 } };
}

const steady: [string, number[], (size: number) => string][] = [
  ["rooms", [200, 2000], (size) => `--rooms ${size} --rate ${4000 / size}`],
  [
    "connections",
    [1000, 10_000],
    (size) => `--rooms 200 --rate 2 --spectators ${Math.round(size / 200) - 2}`,
  ],
  ["spectators", [50, 500], (size) => `--rooms 1 --rate 50 --spectators ${size}`],
];
for (const [what, sizes, flags] of steady) {
  for (const size of sizes) {
    const server = await startParlor(...freshData());
    report({ [what]: size, ...(await measure(server, flags(size))) });
    await stop(server);
  }
}

for (const size of [10_000, 100_000]) {
  const data = freshData();
  const server = await startParlor(...data);
  const load = startLoad(server.url, "--game rps --rooms 1 --seconds 1000");
  await reach(server, size - 5000);
  const [from, before] = [await records(server), cpuSeconds(server)];
  await reach(server, size + 5000);
  const us_per_move = ((cpuSeconds(server) - before) * 1e6) / ((await records(server)) - from);
  load.kill();
  const { next, figures } = await restart(server, data);
  report({ records: size, us_per_move, ...figures });
  await stop(next);
}

// A room of one round stores six records after its first: a join, the start, two connections and two throws.
for (const size of [1000, 10_000]) {
  const data = freshData();
  const server = await startParlor(...data);
  const load = startLoad(server.url, '--game rps --rooms 32 --seconds 1000 --options {"rounds":1}');
  await reach(server, size * 6);
  load.kill();
  const { next, figures } = await restart(server, data);
  report({ finished_rooms: size, ...figures, ...(await measure(next, "--rooms 200 --rate 20")) });
  await stop(next);
}
process.exit(0);
