// A peer's server, in memory: node server.ts colyseus|boardgame.io PORT

import { load } from "./load.ts";
import { boardgame, type Hand, play, setUp, view } from "./rules.ts";

interface ColyseusRoom {
  maxClients: number;
  patchRate: number | null;
  clients: unknown[];
  onMessage(type: string, handle: (client: unknown, hand: Hand) => void): void;
  broadcast(type: string, message: unknown): void;
}

interface ColyseusCore {
  Room: new () => ColyseusRoom;
  Server: new (options: object) => {
    define(name: string, room: unknown): void;
    listen(port: number, host: string): Promise<void>;
  };
}

const [peer, port] = [process.argv[2], Number(process.argv[3])];

async function serveColyseus(): Promise<void> {
  const { Room, Server } = load("@colyseus/core") as ColyseusCore;
  const { WebSocketTransport } = load("@colyseus/ws-transport") as { WebSocketTransport: new () => unknown };
  class Table extends Room {
    onCreate(): void {
      // Plain messages are its fastest way: synchronised state would wait for the next patch.
      [this.maxClients, this.patchRate] = [2, null];
      const state = setUp();
      this.onMessage("throw", (client, hand) => {
        if (play(state, this.clients.indexOf(client), hand)) this.broadcast("view", view(state));
      });
    }
  }
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define("rps", Table);
  await server.listen(port, "127.0.0.1");
}

async function serveBoardgame(): Promise<void> {
  const { Server } = load("boardgame.io/server") as {
    Server: (options: object) => { run(port: object): Promise<void> };
  };
  // It hands `port` to Node as it is, and has no other way to stay on loopback.
  await Server({ games: [boardgame], origins: [/localhost/] }).run({ port: { port, host: "127.0.0.1" } });
}

await (peer === "colyseus" ? serveColyseus() : serveBoardgame());
console.log(`listening on http://127.0.0.1:${port}`);
