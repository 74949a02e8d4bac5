// A plain client of one Parlor server.

import type { EventEmitter } from "node:events";

import { load } from "./load.ts";

export type Socket = EventEmitter & { send(text: string): void; terminate(): void };

export function client(url: string) {
  function send(token: string, path: string, body?: object): Promise<Response> {
    const [method, headers] = [body ? "POST" : "GET", { authorization: `Bearer ${token}` }];
    return fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  }

  async function ask<Key extends string>(
    token: string,
    path: string,
    body?: object,
  ): Promise<Record<Key, string>> {
    const response = await send(token, path, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as Record<Key, string>;
  }

  function connect(token: string, ...frames: object[]): Socket {
    const socket = new (load("ws") as new (url: string) => Socket)(`${url}/api/v1/connect`);
    socket.on("open", () =>
      [{ type: "hello", token }, ...frames].forEach((it) => socket.send(JSON.stringify(it))),
    );
    socket.on("error", () => {});
    return socket;
  }

  const guest = async () => (await ask<"token">("", "/guests", { name: "Player" })).token;
  return { send, ask, connect, guest };
}
