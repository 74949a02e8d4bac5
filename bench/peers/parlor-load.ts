// Driving a server with `parlor load`.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { cpuSeconds, kilobytes, parlor, type Running } from "./processes.ts";

type Reported = "moves" | "moves_per_second" | "p50_ms" | "p99_ms" | "errors" | "bytes_per_socket_and_move";

export function startLoad(url: string, flags: string): ChildProcessWithoutNullStreams {
  return spawn(parlor, ["load", "--url", url, "--json", ...flags.split(" ")]);
}

/** From when `parlor load` says that it is playing, so that seating is left out. */
export async function measureLoad(
  url: string,
  servers: Running[],
  flags: string,
  seconds: number,
): Promise<Record<Reported | "us_per_move" | "memory_mb", number>> {
  const total = (measure: (server: Running) => number) => servers.reduce((sum, it) => sum + measure(it), 0);
  const load = startLoad(url, `${flags} --seconds ${seconds}`);
  const [first] = (await once(load.stderr, "data")) as [Buffer];
  if (!first.includes("playing")) throw new Error(`parlor load: ${first.toString()}`);
  load.stderr.pipe(process.stderr);
  const [before, memory_mb] = [total(cpuSeconds), total(kilobytes) / 1024];
  const [output, used] = await Promise.all([
    text(load.stdout),
    sleep(seconds * 1000).then(() => total(cpuSeconds) - before),
  ]);
  const report = JSON.parse(output) as Record<Reported, number>;
  if (report.moves === 0) throw new Error(`no move was played at ${url}`);
  return { ...report, us_per_move: (used * 1e6) / report.moves, memory_mb };
}
