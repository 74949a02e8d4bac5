// A peer's server, in memory: node server.ts colyseus|colyseus-table|boardgame.io PORT

import { load } from "./load.ts";
import { boardgame, type Hand, play, setUp, view } from "./rules.ts";

interface ColyseusRoom {
  maxClients: number;
  patchRate: number | null;
  clients: unknown[];
  onMessage(type: string, handle: (client: unknown, message: never) => void): void;
  state: unknown;
  broadcast(type: string, message: unknown): void;
  broadcastPatch(): void;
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
  const { Room } = load("@colyseus/core") as ColyseusCore;
  class Table extends Room {
    onCreate(): void {
      // Plain messages are its fastest way: synchronised state would wait for the next patch.
      [this.maxClients, this.patchRate] = [2, null];
      const state = setUp();
      this.onMessage("throw", (client, hand: Hand) => {
        if (play(state, this.clients.indexOf(client), hand)) this.broadcast("view", view(state));
      });
    }
  }
  await listen("rps", Table);
}

/** Nine players bet in turn, and each bet is patched to all. It has no rules of poker, no cards and no disk. */
async function serveColyseusTable(): Promise<void> {
  const { Room } = load("@colyseus/core") as ColyseusCore;
  const { schema, t } = load("@colyseus/schema") as {
    schema: (fields: object, name: string) => new () => object;
    t: Record<"number" | "string" | "array", (item?: unknown) => unknown>;
  };
  const numbers = (...names: string[]) => Object.fromEntries(names.map((name) => [name, t.number()]));
  const Seat = schema({ ...numbers("stack", "bet"), last: t.string() }, "Seat");
  const Poker = schema({ ...numbers("pot", "turn", "moves", "deadline"), seats: t.array(Seat) }, "Poker");
  class Table extends Room {
    onCreate(): void {
      const seats = Array.from({ length: 9 }, () =>
        Object.assign(new Seat(), { stack: 1e9, bet: 0, last: "" }),
      );
      const state = Object.assign(new Poker(), { pot: 0, turn: 0, moves: 0, deadline: 0 });
      (state as unknown as { seats: object[] }).seats.push(...seats);
      [this.maxClients, this.patchRate, this.state] = [seats.length, null, state];
      this.onMessage("bet", (client, chips: number) => {
        const seat = seats[state.turn];
        if (!seat || this.clients[state.turn] !== client) return;
        [seat.stack, seat.bet, seat.last] = [
          seat.stack - chips,
          seat.bet + chips,
          state.moves % 2 ? "call" : "raise",
        ];
        [state.pot, state.turn] = [state.pot + chips, (state.turn + 1) % seats.length];
        [state.moves, state.deadline] = [state.moves + 1, Date.now() + 30_000];
        this.broadcastPatch();
      });
    }
  }
  await listen("table", Table);
}

async function listen(name: string, room: unknown): Promise<void> {
  const { Server } = load("@colyseus/core") as ColyseusCore;
  const { WebSocketTransport } = load("@colyseus/ws-transport") as { WebSocketTransport: new () => unknown };
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define(name, room);
  await server.listen(port, "127.0.0.1");
}

async function serveBoardgame(): Promise<void> {
  const { Server } = load("boardgame.io/server") as {
    Server: (options: object) => { run(port: object): Promise<void> };
  };
  // It hands `port` to Node as it is, and has no other way to stay on loopback.
  await Server({ games: [boardgame], origins: [/localhost/] }).run({ port: { port, host: "127.0.0.1" } });
}

if (peer === "colyseus-table") await serveColyseusTable();
else await (peer === "colyseus" ? serveColyseus() : serveBoardgame());
console.log(`listening on http://127.0.0.1:${port}`);
