import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Opening, Seat, SeatView } from "../types";

/** The clues in a seat's file, if they are the ones dealt to `seat`. Otherwise, what is wrong. */
export function readClueFile(text: string, players: SeatView[], seat: Seat): Opening[] | { problem: string } {
  const openings = parse(text);
  if (openings.length === 0)
    return { problem: `That is not a clue file. You need ${fileName(players, seat)}.` };
  const hashes = openings.map(({ salt, clue }) => bytesToHex(sha256(utf8ToBytes(`${salt}:${clue}`))));
  const owner = players.find(({ commitments }) => commitments.join() === hashes.join());
  if (owner?.seat === seat) return openings;
  const origin = owner ? "belongs to another seat" : "is from another deal, or has been changed";
  return { problem: `That file ${origin}. You need this deal’s ${fileName(players, seat)}.` };
}

/** Files are numbered round the table, whatever gaps the seat numbers have. */
export function fileName(players: SeatView[], seat: Seat): string {
  return `seat-${players.findIndex((player) => player.seat === seat)}.toml`;
}

function parse(text: string): Opening[] {
  const plain = text.toLowerCase().replace(/#.*/g, "");
  const values = (key: string) =>
    [...plain.matchAll(new RegExp(`\\b${key}\\s*=\\s*["']([^"']*)["']`, "g"))].map(([, value = ""]) => value);
  const salts = values("salt");
  return values("clue").map((clue, index) => ({
    clue: clue.trim().replace(/\s+/g, " "),
    salt: salts[index] ?? "",
  }));
}
