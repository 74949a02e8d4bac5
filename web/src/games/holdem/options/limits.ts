import type { Chips } from "../types";

/** The most that the server takes for a stack, a blind or an ante. */
export const MOST_CHIPS = 1e12;

export function times(amount: Chips, multiple: number): Chips {
  return Math.min(amount * multiple, MOST_CHIPS);
}

/** What is wrong with a small blind beside this big blind, if anything. */
export function smallBlindProblem(small: Chips | undefined, big: Chips | undefined): string | undefined {
  return small && big && small > big ? "The small blind cannot be more than the big blind." : undefined;
}
