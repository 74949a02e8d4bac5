// This follows docs/checkable-deals.md. It uses a library, because browsers offer no `crypto.subtle` over plain HTTP.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Card, Digest } from "../types";

export const DECK_SIZE = 52;

const CARDS = "23456789TJQKA".split("").flatMap((rank) => "cdhs".split("").map((suit) => rank + suit));

export const hash = (...parts: (string | number)[]): Digest =>
  bytesToHex(sha256(utf8ToBytes(parts.join(":"))));

/** In a tournament on several tables, each table has a secret of its own. */
export const secretOfTable = (secret: Digest, table: number): Digest => hash(secret, "table", table);

export const seedOf = (secret: Digest, hand: number): Digest => hash(secret, "seed", hand);

export const commitToSeed = (seed: Digest): Digest => hash(seed, "commitment");

export const commitToCard = (salt: Digest, card: Card): Digest => hash(salt, card);

/** What the table must have published for this seed and this randomness. */
export function deckCommitments(seed: Digest, entropy: Digest[]): Digest[] {
  const key = hash(seed, "key", ...entropy);
  const ranked = CARDS.map((card) => ({ card, rank: hash(key, "order", card) }));
  ranked.sort((first, second) => (first.rank < second.rank ? -1 : 1));
  return ranked.map(({ card }, position) => commitToCard(hash(key, "salt", position), card));
}

export const freshEntropy = (): Digest => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
