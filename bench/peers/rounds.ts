// Running trials, with the servers taking turns.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { quantile } from "./processes.ts";

type Figures = Record<string, number>;

/** Gives the median of any figure of any of these servers. */
export function race(
  servers: string[],
  rounds: number,
  ...load: (string | number)[]
): (server: string, figure: string) => number {
  const results = Array.from({ length: rounds }, () =>
    servers.map((server) => trial(server, load.map(String))),
  );
  return (server, figure) =>
    quantile(
      results.map((round) => round[servers.indexOf(server)]?.[figure] ?? NaN),
      0.5,
    );
}

/** A server may be followed by `=` and the Parlor binary that it should use. */
function trial(named: string, load: string[]): Figures {
  const [server = "", binary] = named.split("=");
  const script = join(import.meta.dirname, "trial.ts");
  const line = execFileSync(process.execPath, ["--no-warnings", script, server, ...load], {
    encoding: "utf8",
    env: binary ? { ...process.env, PARLOR: binary } : process.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.stdout.write(line);
  return JSON.parse(line) as Figures;
}
