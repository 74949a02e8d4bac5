import type { Unit } from "../../app/amounts";
import type { Options } from "./types";

/** How a table writes its amounts. In a cash game both are the host's unit, but a tournament's chips are plain. */
export interface Units {
  /** For stacks, bets and pots. */
  chips?: Unit;
  /** For what is paid in and won: the ledger, a buy-in, a bounty, a prize. */
  money?: Unit;
}

export function unitsOf({ unit, tournament }: Pick<Options, "unit" | "tournament">): Units {
  return { chips: tournament ? undefined : unit, money: unit };
}
