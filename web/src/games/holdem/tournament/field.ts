import type { Standing } from "../types";

export const chipsOf = ({ stack, in_pot }: Standing) => stack + in_pot;

/** Those who still play, by their chips, and then those who are out, by their place. */
export function ranked(standings: Standing[]): Standing[] {
  return standings.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0) || chipsOf(b) - chipsOf(a));
}

/** The players at a table, in the order of their seats. */
export function seatedAt(standings: Standing[], table: number): Standing[] {
  return standings
    .filter((it) => it.table === table && it.place === null)
    .sort((a, b) => (a.table_seat ?? 0) - (b.table_seat ?? 0));
}

export function averageStack(standings: Standing[]): number {
  const stacks = standings.map(chipsOf).filter((chips) => chips > 0);
  return Math.round(stacks.reduce((sum, chips) => sum + chips, 0) / Math.max(1, stacks.length));
}
