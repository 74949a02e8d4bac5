import { m } from "#messages";
import { formatAmount } from "../../app/amounts";
import type { Refusals } from "../../app/refusals";
import type { Options } from "./types";
import { unitsOf } from "./units";

/** What the table's own controls can run into, when a view is a moment out of date. */
export function refusals(options: Options): Refusals {
  const chips = (amount?: string | number) => formatAmount(Number(amount), unitsOf(options).chips);
  const changed = () => m.holdem_table_has_changed_so_that_is_no_longer();
  return {
    cannot_check: ({ amount }) => m.holdem_you_cannot_check_when_facing({ amount: chips(amount) }),
    above_stack: ({ amount }) => m.holdem_that_is_more_than_your_stack({ amount: chips(amount) }),
    above_pot_limit: ({ amount }) => m.holdem_pot_limit_is_amount({ amount: chips(amount) }),
    below_least_raise: ({ amount }) => m.holdem_least_that_you_can_bet({ amount: chips(amount) }),
    bad_stack: ({ amount }) => m.holdem_that_stack_can_be_at_most({ amount: chips(amount) }),
    bad_top_up: ({ amount }) => m.holdem_you_can_add_at_most({ amount: chips(amount) }),
    in_hand: () => m.holdem_that_is_possible_only_once(),
    stack_is_full: () => m.holdem_your_stack_is_already_at_tables(),
    too_many_chips: () => m.holdem_that_is_more_than_table(),
    no_rebuys_left: () => m.holdem_you_have_used_all_of_your_rebuys(),
    ...Object.fromEntries(OUT_OF_DATE.map((code) => [code, changed])),
  };
}

const OUT_OF_DATE = [
  "already_requested",
  "bad_clock",
  "cannot_watch",
  "no_add_on",
  "no_blind_owed",
  "no_change",
  "no_request",
  "not_busted",
  "not_paused",
  "not_sitting_out",
  "nothing_to_call",
  "paused",
  "sitting_out",
  "tournament",
  "wrong_question",
];
