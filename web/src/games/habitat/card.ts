import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

export default { tagline: "One clue each. One hidden creature.", Icon, rematchNotice } satisfies GameCard;

function rematchNotice(options: unknown): string | undefined {
  const { sealed, puzzle } = options as Options;
  if (sealed !== null) return "The next game is not sealed: the server deals its clues.";
  return puzzle === null ? undefined : "The next game has a fresh puzzle.";
}
