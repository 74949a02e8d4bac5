import { percent } from "../../app/formats";
import type { Seat, View } from "./types";

/** The report `chances.json`, and the hand that it is about. */
export interface Chances {
  hand: number;
  stages: { board: number; chances: { seat: Seat; equity: number }[]; exact: boolean }[];
}

/** A seat's winning chance with the cards that `view` shows, such as "82%". */
export function chanceText(known: Chances | undefined, view: View, seat: Seat): string | undefined {
  if (known?.hand !== view.hand || view.phase !== "in_hand" || view.all_in_board === null) return undefined;
  // Once the first of two boards is being dealt, neither board alone gives the chance of winning.
  if (view.second_board && !view.double_board && view.board.length > view.all_in_board) return undefined;
  const stage = known.stages.find(({ board }) => board === view.board.length);
  const equity = stage?.chances.find((chance) => chance.seat === seat)?.equity;
  if (equity === undefined) return undefined;
  const whole = Math.round(equity * 100);
  if (whole === 0 && equity > 0) return `<${percent(1)}`;
  if (whole === 100 && equity < 1) return `>${percent(99)}`;
  return (stage?.exact ? "" : "~") + percent(whole);
}
