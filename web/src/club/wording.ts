import type { Statistic, Unit } from "@parlor/client";
import { m } from "#messages";
import { LOCALE } from "../app/language";
import { formatAmount } from "../app/amounts";

export const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });

/** The id under which the books count all bots. */
export const BOTS = "bots";

/** Null stands for the table of wins. */
export function unitName(unit: Unit | null): string {
  if (!unit) return m.club_wins();
  return unit.symbol || (unit.decimals > 0 ? m.club_amounts() : m.club_chips());
}

export function rankingName(unit: Unit | null): string {
  if (!unit) return m.club_by_wins();
  if (unit.symbol) return m.club_by_symbol({ symbol: unit.symbol });
  return unit.decimals > 0 ? m.club_by_amounts() : m.club_by_chips();
}

/** A game may count other things, which keep the server's label. */
export function statisticName({ name, label }: Statistic): string {
  const names: Record<string, string> = {
    hands: m.club_hands(),
    showdowns: m.club_showdowns(),
    showdowns_won: m.club_showdowns_won(),
    biggest_pot: m.club_biggest_pot(),
  };
  return Object.hasOwn(names, name) ? names[name]! : label;
}

export function signedAmount(amount: number, unit: Unit | null): string {
  return (amount > 0 ? "+" : "") + formatAmount(amount, unit);
}
