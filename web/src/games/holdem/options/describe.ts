import { m } from "#messages";
import { formatAmount } from "../../../app/amounts";
import type { LateEntry, Term } from "../../game";
import type { Options, Tournament } from "../types";
import { unitsOf } from "../units";
import { chipsText, variantNames } from "../wording";

export function describe(options: Options, { forked }: { forked: boolean }): Term[] {
  const { tournament, ante, stack, max_stack, time_bank_seconds, dealers_choice, bomb_pot, seven_deuce } =
    options;
  const unit = unitsOf(options).chips;
  const chips = (amount: number) => formatAmount(amount, unit);
  const terms: (Term | false | 0 | null | undefined)[] = [
    options.open_seeds && {
      warning: m.holdem_seeds_are_opened_when_game(),
    },
    dealers_choice.length > 0 && m.holdem_dealers_choice(),
    ...(dealers_choice.length > 0 ? dealers_choice : [options.variant]).map(
      (variant) => variantNames[variant],
    ),
    ...(tournament ? tournamentTerms(tournament, options) : [m.holdem_cash_game()]),
    m.holdem_blinds_small_big({ small: chips(options.small_blind), big: chips(options.big_blind) }),
    ante > 0 &&
      (options.big_blind_ante
        ? m.holdem_big_blind_ante_amount({ amount: chips(ante) })
        : m.holdem_ante_amount({ amount: chips(ante) })),
    forked ? m.holdem_stacks_carry_over() : m.holdem_amount_each({ amount: chipsText(stack, unit) }),
    forked && !tournament && m.holdem_buy_in_for_amount({ amount: chips(stack) }),
    !tournament && max_stack > stack && m.holdem_top_up_to_amount({ amount: chips(max_stack) }),
    bomb_pot &&
      (bomb_pot.double_board
        ? m.holdem_two_board_bomb_pots_of_amount({ amount: chips(bomb_pot.ante) })
        : m.holdem_bomb_pots_of_amount_each({ amount: chips(bomb_pot.ante) })),
    bomb_pot?.every && m.holdem_bomb_pot_every_count_hands({ count: bomb_pot.every }),
    seven_deuce > 0 && m.holdem_seven_deuce_pays_amount({ amount: chips(seven_deuce) }),
    m.holdem_turn_seconds_s_turn({ turn_seconds: options.turn_seconds }),
    time_bank_seconds > 0 && m.holdem_time_bank_seconds_s_time({ time_bank_seconds }),
    !tournament && options.approvals && m.holdem_host_approves_buy_ins(),
    options.straddle && m.holdem_straddles(),
    options.choose_to_show && m.holdem_show_or_muck(),
    options.run_it_twice && m.holdem_run_it_twice(),
    options.rabbit_hunt && m.holdem_rabbit_hunting(),
  ];
  return terms.filter((term): term is Term => Boolean(term));
}

export function lateEntry({ tournament, unit }: Options): LateEntry {
  if (!tournament) return {};
  const { level = 1, open_levels, buy_in, bounty } = tournament;
  if (level > open_levels) return { isClosed: true };
  return buy_in
    ? { notice: m.holdem_seat_costs_amount_also_as_rebuy({ amount: formatAmount(buy_in + bounty, unit) }) }
    : {};
}

function tournamentTerms(tournament: Tournament, { unit, tables, seats }: Options) {
  const { level, buy_in, bounty, prizes, open_levels, rebuys, add_on, break_every } = tournament;
  return [
    m.holdem_tournament_level_minutes_min_levels({ level_minutes: tournament.level_minutes }),
    level && m.holdem_level_level({ level }),
    tables > 1 && m.holdem_up_to_tables_tables_of_seats({ tables, seats }),
    buy_in && m.holdem_buy_in_amount({ amount: formatAmount(buy_in, unit) }),
    bounty && m.holdem_plus_bounty_of_amount({ amount: formatAmount(bounty, unit) }),
    prizes.length > 1 &&
      (prizes.length > 5
        ? m.holdem_count_places_paid({ count: prizes.length })
        : m.holdem_prizes_shares_label({ shares: prizes.join("/") })),
    open_levels && m.holdem_late_entry_through_level_open({ open_levels }),
    rebuys && m.holdem_count_rebuys_each({ count: rebuys }),
    add_on &&
      m.holdem_add_on_chips_for_price({
        chips: chipsText(add_on.chips),
        price: formatAmount(add_on.price, unit),
      }),
    break_every && m.holdem_break_every_count_levels({ count: break_every }),
  ];
}
