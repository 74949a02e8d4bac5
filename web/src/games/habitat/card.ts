import { m } from "#messages";
import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

export default { tagline: m.habitat_one_clue_each_one_hidden(), Icon, rematchNotice } satisfies GameCard;

function rematchNotice(options: unknown): string | undefined {
  const { sealed, puzzle } = options as Options;
  if (sealed !== null) return m.habitat_next_game_is_not_sealed();
  return puzzle === null ? undefined : m.habitat_next_game_has_fresh_puzzle();
}
