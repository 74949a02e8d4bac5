import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { PYTHON, ROOT, run } from "./run";

/** A real Redis that stores nothing, and the services on it. */
export class Bus {
  #url = "";
  readonly #processes: ChildProcess[] = [];

  /** Starts Redis, and returns its URL. */
  async start(): Promise<string> {
    const port = await freePort();
    const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", tmpdir()];
    const redis = spawn(process.env.REDIS_SERVER ?? "redis-server", flags);
    this.#processes.push(redis);
    await new Promise<void>((resolve, reject) => {
      redis.on("error", reject).on("close", () => reject(new Error("Redis stopped before it listened.")));
      createInterface(redis.stdout).on("line", (line) => line.includes("Ready to accept") && resolve());
    });
    return (this.#url = `redis://127.0.0.1:${port}`);
  }

  async serve(script: string): Promise<void> {
    // The first run installs packages.
    await run(ROOT, PYTHON, "-c", "");
    this.#processes.push(spawn(PYTHON, ["-B", script, this.#url], { cwd: ROOT, stdio: "inherit" }));
  }

  async dispose(): Promise<void> {
    for (const child of this.#processes.reverse()) if (child.kill("SIGKILL")) await once(child, "exit");
  }
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}
