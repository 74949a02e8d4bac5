import type { Unit } from "@parlor/client";
import { formatAmount } from "../app/amounts";

export const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** The id under which the books count all bots. */
export const BOTS = "bots";

/** Null stands for the table of wins. */
export function unitName(unit: Unit | null): string {
  if (!unit) return "Wins";
  return unit.symbol || (unit.decimals > 0 ? "Amounts" : "Chips");
}

export function signedAmount(amount: number, unit: Unit | null): string {
  return (amount > 0 ? "+" : "") + formatAmount(amount, unit);
}
