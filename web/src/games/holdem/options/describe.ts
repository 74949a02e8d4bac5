import type { Term } from "../../game";
import type { Options } from "../types";
import { chips, variantNames } from "../wording";

export function describe(options: Options, { forked }: { forked: boolean }): Term[] {
  const { tournament, ante, stack, max_stack, time_bank_seconds } = options;
  const terms = [
    options.open_seeds && {
      warning:
        "The seeds are opened when the game ends: everyone will then see every hand, even those that you fold.",
    },
    variantNames[options.variant],
    tournament ? `Tournament, ${tournament.level_minutes} min levels` : "Cash game",
    tournament?.level !== undefined && `Level ${tournament.level}`,
    `Blinds ${chips(options.small_blind)}/${chips(options.big_blind)}`,
    ante > 0 && `${options.big_blind_ante ? "Big blind ante" : "Ante"} ${chips(ante)}`,
    forked ? "Stacks carry over" : `${chips(stack)} chips each`,
    forked && !tournament && `Buy in for ${chips(stack)}`,
    !tournament && max_stack > stack && `Top up to ${chips(max_stack)}`,
    `${options.turn_seconds} s a turn`,
    time_bank_seconds > 0 && `${time_bank_seconds} s time bank`,
    !tournament && options.approvals && "Host approves buy-ins",
    options.straddle && "Straddles",
    options.choose_to_show && "Show or muck",
    options.run_it_twice && "Run it twice",
  ];
  return terms.filter((term) => term !== false);
}
