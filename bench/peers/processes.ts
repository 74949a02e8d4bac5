// Servers as child processes, with their CPU time and memory as Linux counts them.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";

export interface Running {
  child: ChildProcess;
  url: string;
}

const TICKS_PER_SECOND = 100;
const children: ChildProcess[] = [];
const target = join(import.meta.dirname, "../../target");
export const parlor = process.env["PARLOR"] ?? join(target, "release/parlor");
/** On the project's disk, as the system's temporary folder may be in memory. */
export const scratch = mkdtempSync(join(target, "bench-"));

process.on("exit", () => {
  children.forEach((child) => child.kill("SIGKILL"));
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

export async function start(ready: RegExp, program: string, ...flags: string[]): Promise<Running> {
  const env = { ...process.env, NODE_ENV: "production", PARLOR_LOG: "warn" };
  const child = spawn(program, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  children.push(child);
  return new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error(`${program} ended`)));
    child.stdout.on("data", (data: Buffer) => {
      const match = ready.exec(data.toString());
      if (match) resolve({ child, url: match[1] ?? "" });
    });
  });
}

export const LISTENING = /listening on (http\S+)/;

export const startParlor = (...flags: string[]): Promise<Running> =>
  start(LISTENING, parlor, "serve", "--listen", "127.0.0.1:0", "--no-rate-limits", ...flags);

export async function startCluster(): Promise<Record<"redis" | "games" | "lobby" | "gateway", Running>> {
  const [port, folder] = [await freePort(), mkdtempSync(join(scratch, "redis-"))];
  const settings = `--port ${port} --bind 127.0.0.1 --appendonly yes --appendfsync always`.split(" ");
  const redis = await start(/Ready to accept/, "redis-server", ...settings, "--dir", folder, "--save", "");
  const node = (role: string) => startParlor("--bus", `redis://127.0.0.1:${port}`, "--role", role);
  return { redis, games: await node("games"), lobby: await node("lobby"), gateway: await node("gateway") };
}

export async function stop({ child }: Running): Promise<void> {
  child.kill();
  await once(child, "exit");
}

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `${port}`;
}

/** User and system time, of all its threads. */
export function cpuSeconds({ child }: Running): number {
  const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

export function kilobytes({ child }: Running): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]);
}

export function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? NaN;
}

export const rounded = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Number(value.toPrecision(3)) : value;
