import { m } from "#messages";
import { editableAmount, formatAmount, parseAmount, type Unit } from "../../../app/amounts";
import type { Chips, Stakes } from "../types";

type Blinds = Omit<Stakes, "ante">;

/** The most that the server takes for a stack, a blind or an ante. */
export const MOST_CHIPS = 1e12;

export function times(amount: Chips, multiple: number): Chips {
  return Math.min(amount * multiple, MOST_CHIPS);
}

/** What is wrong with a small blind beside this big blind, if anything. */
export function smallBlindProblem(small: Chips | undefined, big: Chips | undefined): string | undefined {
  return small && big && small > big ? m.holdem_small_blind_cannot_be_more() : undefined;
}

/** A blind that is not given follows from the other. With neither, they are `usual`. */
export function blindsFrom(small: Chips | undefined, big: Chips | undefined, usual: Blinds): Blinds {
  const big_blind = big || (small ? times(small, 2) : usual.big_blind);
  return { small_blind: small || (big ? Math.max(1, Math.floor(big / 2)) : usual.small_blind), big_blind };
}

/** What is wrong with a typed amount, if anything. */
export function amountProblem(
  text: string,
  unit: Unit | undefined,
  min: Chips,
  max: Chips,
): string | undefined {
  const amount = parseAmount(text, unit);
  if (amount === null)
    return unit?.decimals
      ? m.holdem_enter_amount_in_steps_of_amount({ amount: editableAmount(1, unit) })
      : m.holdem_enter_a_whole_number();
  if (amount < min) return m.holdem_enter_amount_or_more({ amount: formatAmount(min, unit) });
  if (amount <= max) return undefined;
  return max === MOST_CHIPS
    ? m.holdem_that_is_more_than_table()
    : m.holdem_enter_amount_or_less({ amount: formatAmount(max, unit) });
}
