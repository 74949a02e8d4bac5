import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { run } from "./run";

/** Starts a certificate authority on loopback. `flags` and `env` make a server use it, for the name localhost. */
export async function startPebble(folder: string) {
  const [port, management, httpPort] = await freePorts(3);
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=pebble";
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  await run(folder, "openssl", ...`${request} ${extensions}`.split(" "));
  const addresses = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${management}`,
  };
  const pebble = { ...addresses, certificate: "cert.pem", privateKey: "key.pem", httpPort };
  writeFileSync(join(folder, "pebble.json"), JSON.stringify({ pebble }));
  const env = { ...process.env, PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" };
  const child = spawn("pebble", ["-config", "pebble.json"], { cwd: folder, env });
  await new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", reject);
    createInterface(child.stdout).on("line", (line) => line.includes("directory available") && resolve(line));
  });
  return {
    flags: [
      "--domain=localhost",
      `--http-listen=127.0.0.1:${httpPort}`,
      `--acme-directory=https://127.0.0.1:${port}/dir`,
    ],
    env: { SSL_CERT_FILE: join(folder, "cert.pem"), NO_PROXY: "*" },
    stop: () => child.kill(),
  };
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
