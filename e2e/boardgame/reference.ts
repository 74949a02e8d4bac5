import type { Game } from "boardgame.io";
import { Client } from "boardgame.io/client";
import { Local } from "boardgame.io/multiplayer";
import { market, nim } from "./games";

/** boardgame.io's own clients on its own master: one for each player, and last a spectator. */
export function clientsOf(name: string, numPlayers: number, matchID: string) {
  const game = (name === "nim" ? nim : market) as Game;
  return [...Array.from({ length: numPlayers }, (_, id) => `${id}`), undefined].map((playerID) => {
    const client = Client({ game, numPlayers, playerID, matchID, multiplayer: Local(), debug: false });
    client.start();
    return client;
  });
}
