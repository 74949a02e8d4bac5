import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Api } from "@parlor/client";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** This is not localhost, so that the browser treats the page as insecure, as it does on a home network. */
export const HOST = "parlor.test";

export const BINARY =
  process.env.PARLOR_BIN ?? fileURLToPath(new URL("../../target/debug/parlor", import.meta.url));

/** A real `parlor serve`. It keeps its port and its data folder from one start to the next. */
export class Server {
  log = "";
  output = "";
  binary = BINARY;
  readonly data = mkdtempSync(join(tmpdir(), "parlor-e2e-"));
  #port = 0;
  #process?: ChildProcess;

  /** The address for browsers. */
  get url(): string {
    return `http://${HOST}:${this.#port}`;
  }

  /** The address for Node, which cannot resolve `HOST`. */
  get directUrl(): string {
    return `http://127.0.0.1:${this.#port}`;
  }

  async start(...flags: string[]): Promise<void> {
    const place = ["--listen", `127.0.0.1:${this.#port}`, "--data", this.data];
    const child = (this.#process = spawn(this.binary, ["serve", ...place, "--no-rate-limits", ...flags]));
    child.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    this.#port = await new Promise((resolve, reject) => {
      child.on("error", (cause) =>
        reject(new Error(`Cannot run ${this.binary}. Run \`cargo build\`.`, { cause })),
      );
      child.on("close", () => reject(new Error(`The server stopped before it listened:\n${this.log}`)));
      createInterface(child.stdout).on("line", (line) => {
        this.output += `${line}\n`;
        const port = /^listening on http:.*:(\d+)/.exec(line)?.[1];
        if (port) resolve(Number(port));
      });
    });
  }

  /** Makes a guest who has no browser, for setting a test up. */
  async guest(name: string): Promise<Api> {
    const url = this.directUrl;
    return new Api({ url, token: (await new Api({ url }).createGuest(name)).token });
  }

  /** Sends SIGKILL, so the server gets no chance to tidy up. */
  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }
}
