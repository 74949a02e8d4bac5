import { m } from "#messages";
import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

const TITLES = {
  no_limit_holdem: undefined,
  pot_limit_omaha: m.holdem_pot_limit_omaha(),
  pot_limit_omaha_hi_lo: m.holdem_omaha_hi_lo(),
};

function title(options: unknown) {
  const { variant, dealers_choice } = options as Partial<Options>;
  return dealers_choice?.length ? m.holdem_dealers_choice() : variant && TITLES[variant];
}

export default { tagline: m.holdem_no_limit_poker_with_play(), Icon, title } satisfies GameCard;
