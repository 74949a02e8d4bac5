import type { Chips } from "./types";

/** The chips are listed from the largest, in the colours that card rooms use. */
const denominations: [Chips, string][] = [
  [25_000, "#1f9aa8"],
  [5000, "#d9722b"],
  [1000, "#d9a521"],
  [500, "#7a46b8"],
  [100, "#2a2a32"],
  [25, "#2f6fd0"],
  [5, "#cf3434"],
  [1, "#9aa0aa"],
];

/** The colours of the chips that stand for an amount, from the bottom up. Small change may not fit. */
export function pile(amount: Chips, tallest: number): string[] {
  const colours: string[] = [];
  // One large chip would make a big pot look small.
  const largest = Math.max(5, amount / 3);
  for (const [value, colour] of denominations.filter(([value]) => value <= largest)) {
    for (; amount >= value && colours.length < tallest; amount -= value) colours.push(colour);
  }
  return colours;
}
