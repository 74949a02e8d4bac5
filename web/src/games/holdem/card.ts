import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

const TITLES = {
  no_limit_holdem: undefined,
  pot_limit_omaha: "Pot-limit Omaha",
  pot_limit_omaha_hi_lo: "Omaha hi/lo",
};

function title(options: unknown) {
  const { variant, dealers_choice } = options as Partial<Options>;
  return dealers_choice?.length ? "Dealer’s choice" : variant && TITLES[variant];
}

export default { tagline: "No-limit poker with play chips.", Icon, title } satisfies GameCard;
