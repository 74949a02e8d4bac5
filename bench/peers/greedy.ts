// One user who asks for all that the limits allow, until the program is ended: node greedy.ts DEMAND URL TOKEN ROOM RECORDS
// With no arguments, it lists the demands.

import { setTimeout as sleep } from "node:timers/promises";

import { client } from "./api.ts";

const [chosen, url = "", member = "", room = "", records = ""] = process.argv.slice(2);
const { send, ask, connect } = client(url);
const anyRecord = () => 1 + Math.floor(Math.random() * Number(records));

/** Keeps so many requests under way, and reads and drops their answers. */
function repeat(count: number, request: () => Promise<Response>): void {
  const loop = async () => {
    for (;;) {
      const response = await request().catch(() => Response.error());
      await response.body?.pipeTo(new WritableStream());
      if (!response.ok) await sleep(100);
    }
  };
  for (let index = 0; index < count; index++) void loop();
}

const demands: Record<string, (token: string) => Promise<void> | void> = {
  nothing: () => {},
  reports: (token) =>
    ["deals.json", "hands.txt", "hands.phhs"].forEach((name) =>
      repeat(5, () => send(token, `/rooms/${room}/reports/${name}`)),
    ),
  seeks: (token) => repeat(20, () => send(token, `/rooms/${room}?at=${anyRecord()}`)),
  pages: (token) => repeat(20, () => send(token, `/rooms/${room}/events?after=${anyRecord()}`)),
  backlogs: (token) => {
    for (let index = 0; index < 60; index++) connect(token, { type: "subscribe", room, after: 0 });
  },
  pars: (token) =>
    repeat(12, async () => {
      const { id } = await ask<"id">(token, "/rooms", { game: "fourplay", options: { practice: true } });
      await ask(token, `/rooms/${id}/start`, {});
      return send(token, `/rooms/${id}/reports/par.json`);
    }),
  "long ids, on 99 sockets": async (token) => {
    const { id } = await ask<"id">(token, "/rooms", { game: "fourplay", options: { practice: true } });
    await ask(token, `/rooms/${id}/start`, {});
    for (let index = 0; index < 99; index++) connect(token, { type: "subscribe", room: id });
    const action = { type: "swap", from: [0, 0], to: [0, 1] };
    repeat(4, () =>
      send(token, `/rooms/${id}/actions`, { id: `${Math.random()}`.padEnd(65_000, "x"), action }),
    );
  },
  "QR codes": (token) => repeat(20, () => send(token, "/qr", { text: "q".repeat(400) })),
  passwords: () => repeat(20, () => send("", "/login", { username: "nobody", password: "a wrong guess" })),
  "bots, in 25 rooms": async (token) => {
    for (let index = 0; index < 25; index++) {
      const game = index % 2 ? "habitat" : "holdem";
      const { id } = await ask<"id">(token, "/rooms", {
        game,
        options: game === "holdem" ? { variant: "pot_limit_omaha" } : {},
      });
      for (let bots = 0; bots < 4; bots++) await ask(token, `/rooms/${id}/bots`, { kind: "strong" });
      await ask(token, `/rooms/${id}/start`, {});
      connect(token, { type: "subscribe", room: id });
    }
  },
  "subscriptions, on 99 sockets": (token) => {
    for (let index = 0; index < 99; index++) {
      const socket = connect(token, { type: "subscribe", room });
      socket.on("message", () =>
        setTimeout(() => socket.send(JSON.stringify({ type: "subscribe", room })), 100),
      );
    }
  },
  "large frames, on 20 sockets": (token) => {
    const frame = JSON.stringify({ type: "ping", action: Array.from({ length: 30_000 }, () => 1) });
    for (let index = 0; index < 20; index++) {
      const socket = connect(token, { type: "ping" });
      socket.on("message", () => socket.send(frame));
    }
  },
  everything: async (token) => {
    for (const [name, demand] of Object.entries(demands).reverse()) {
      // The limits refuse some of it.
      if (name !== "everything") await Promise.resolve(demand(token)).catch(() => {});
    }
  },
};

if (chosen === undefined) console.log(Object.keys(demands).join("\n"));
else await demands[chosen]?.(member);
