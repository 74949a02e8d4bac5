// Reads the few facts that the web app needs from a puzzle or a sealed map before the server has parsed it.

/** Lower-cases the text and strips its comments, as neither makes a difference to any of Habitat's files. */
export function plain(text: string): string {
  return text.toLowerCase().replace(/#.*/g, "");
}

/** The numbers of players that a puzzle file is for. It is empty if its clues suit no game. */
export function playerCounts(puzzle: string): number[] {
  const clues = plain(puzzle).match(/["']\s*(not|on|within)\s/g)?.length ?? 0;
  return [2, 3, 4, 5].filter((players) => clues === (players === 2 ? 4 : players));
}

/** For each seat of a sealed map, the hashes of its clues. */
export function commitmentsBySeat(sealed: string): string[][] {
  const hashes: string[] = plain(sealed).match(/\b[0-9a-f]{64}\b/g) ?? [];
  const isForTwo = /\bplayers["']?\s*=\s*2\b/.test(plain(sealed));
  return isForTwo ? [hashes.slice(0, 2), hashes.slice(2)] : hashes.map((hash) => [hash]);
}
