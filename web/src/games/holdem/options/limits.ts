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
  return small && big && small > big ? "The small blind cannot be more than the big blind." : undefined;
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
      ? `Enter an amount, in steps of ${editableAmount(1, unit)}.`
      : "Enter a whole number.";
  if (amount < min) return `Enter ${formatAmount(min, unit)} or more.`;
  if (amount <= max) return undefined;
  return max === MOST_CHIPS
    ? "That is more than a table can hold."
    : `Enter ${formatAmount(max, unit)} or less.`;
}
