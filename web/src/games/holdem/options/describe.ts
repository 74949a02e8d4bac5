import { formatAmount } from "../../../app/amounts";
import type { LateEntry, Term } from "../../game";
import type { Options, Tournament } from "../types";
import { unitsOf } from "../units";
import { chipsText, counted, variantNames } from "../wording";

export function describe(options: Options, { forked }: { forked: boolean }): Term[] {
  const { tournament, ante, stack, max_stack, time_bank_seconds, dealers_choice, bomb_pot, seven_deuce } =
    options;
  const unit = unitsOf(options).chips;
  const chips = (amount: number) => formatAmount(amount, unit);
  const terms = [
    options.open_seeds && {
      warning:
        "The seeds are opened when the game ends: everyone will then see every hand, even those that you fold.",
    },
    dealers_choice.length > 0 && "Dealer’s choice",
    ...(dealers_choice.length > 0 ? dealers_choice : [options.variant]).map(
      (variant) => variantNames[variant],
    ),
    ...(tournament ? tournamentTerms(tournament, options) : ["Cash game"]),
    `Blinds ${chips(options.small_blind)}/${chips(options.big_blind)}`,
    ante > 0 && `${options.big_blind_ante ? "Big blind ante" : "Ante"} ${chips(ante)}`,
    forked ? "Stacks carry over" : `${chipsText(stack, unit)} each`,
    forked && !tournament && `Buy in for ${chips(stack)}`,
    !tournament && max_stack > stack && `Top up to ${chips(max_stack)}`,
    bomb_pot && `${bomb_pot.double_board ? "Two-board bomb" : "Bomb"} pots of ${chips(bomb_pot.ante)} each`,
    bomb_pot?.every && `A bomb pot every ${counted(bomb_pot.every, "hand")}`,
    seven_deuce > 0 && `Seven-deuce pays ${chips(seven_deuce)}`,
    `${options.turn_seconds} s a turn`,
    time_bank_seconds > 0 && `${time_bank_seconds} s time bank`,
    !tournament && options.approvals && "Host approves buy-ins",
    options.straddle && "Straddles",
    options.choose_to_show && "Show or muck",
    options.run_it_twice && "Run it twice",
    options.rabbit_hunt && "Rabbit hunting",
  ];
  return terms.filter((term): term is Term => Boolean(term));
}

export function lateEntry({ tournament, unit }: Options): LateEntry {
  if (!tournament) return {};
  const { level = 1, open_levels, buy_in, bounty } = tournament;
  if (level > open_levels) return { isClosed: true };
  return buy_in ? { notice: `A seat costs ${formatAmount(buy_in + bounty, unit)}, also as a rebuy.` } : {};
}

function tournamentTerms(tournament: Tournament, { unit, tables, seats }: Options) {
  const { level, buy_in, bounty, prizes, open_levels, rebuys, add_on, break_every } = tournament;
  return [
    `Tournament, ${tournament.level_minutes} min levels`,
    level && `Level ${level}`,
    tables > 1 && `Up to ${tables} tables of ${seats}`,
    buy_in && `Buy-in ${formatAmount(buy_in, unit)}`,
    bounty && `Plus a bounty of ${formatAmount(bounty, unit)}`,
    prizes.length > 1 && (prizes.length > 5 ? `${prizes.length} places paid` : `Prizes ${prizes.join("/")}%`),
    open_levels && `Late entry through level ${open_levels}`,
    rebuys && `${counted(rebuys, "rebuy")} each`,
    add_on && `Add-on: ${chipsText(add_on.chips)} for ${formatAmount(add_on.price, unit)}`,
    break_every && `A break every ${counted(break_every, "level")}`,
  ];
}
