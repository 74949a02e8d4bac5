import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { m } from "#messages";
import { plain } from "../files";
import type { Opening, Seat } from "../types";

export interface ClueFile {
  openings: Opening[];
  /** The place of the file's player, counted round the table from 0. */
  place: number;
}

/** Finds a file's place by its hashes. `commitments` has those of each place. */
export function readClueFile(text: string, commitments: string[][]): ClueFile | { problem: string } {
  const openings = parse(text);
  if (openings.length === 0) return { problem: m.habitat_that_is_not_clue_file() };
  const hashes = openings.map(({ salt, clue }) => bytesToHex(sha256(utf8ToBytes(`${salt}:${clue}`))));
  const place = commitments.findIndex((dealt) => dealt.join() === hashes.join());
  return place < 0 ? { problem: m.habitat_that_file_is_from_another() } : { openings, place };
}

export function fileName(place: number): string {
  return `seat-${place}.toml`;
}

/** Where this browser keeps a seat's file, from the waiting room to the end of the game. */
export function storageKey(room: string, seat: Seat) {
  return `habitat.clues.${room}.${seat}` as const;
}

function parse(text: string): Opening[] {
  const values = (key: string) =>
    [...plain(text).matchAll(new RegExp(`\\b${key}\\s*=\\s*["']([^"']*)["']`, "g"))].map(
      ([, value = ""]) => value,
    );
  const salts = values("salt");
  return values("clue").map((clue, index) => ({
    clue: clue.trim().replace(/\s+/g, " "),
    salt: salts[index] ?? "",
  }));
}
