import { formatAmount, type Unit } from "../../app/amounts";
import type { Player, SeatView, Standing, View } from "./types";
import type { Units } from "./units";
import { chipsText, ordinal, shortName } from "./wording";

const QUESTIONS = {
  bet: "",
  show_or_muck: " to show or muck",
  run_it_twice: ": once or twice?",
  variant: " to choose the game",
};

/** The viewer's own seat, if it is at the table that they see. */
export function ownSeat({ seats, table_seat }: View): SeatView | undefined {
  return (table_seat !== null && seats[table_seat]) || undefined;
}

/** One line on what the table, or the viewer, is waiting for. */
export function status(
  view: View,
  you: Player | null,
  nameOf: (player: Player) => string,
  units: Units,
): string {
  const me = ownSeat(view);
  const acting = view.turn === null ? null : view.seats[view.turn];
  if (acting && acting === me) return "Your turn";
  const standing = view.tournament && view.standings.find(({ player }) => player === you);
  const own =
    (standing && tournamentStatus(standing, me, units.money)) || (me && seatStatus(me, units.chips));
  if (own) return own;
  if (acting) return `Waiting for ${shortName(nameOf(acting.player))}${QUESTIONS[view.question ?? "bet"]}`;
  if (view.phase === "in_hand" && view.table !== null) return "Dealing…";
  if (view.last_hand) return "That was the last hand";
  if (view.paused) return "The game is paused";
  if (view.level?.on_break) return "Play goes on after the break";
  if (view.table === null) return "Choose a table to watch";
  if (view.phase !== "waiting") return "The next hand is coming";
  if ((view.tournament?.tables.length ?? 0) > 1) return "Waiting for the other tables";
  return "Waiting for another player with chips";
}

export function requestText({ amount, approved }: NonNullable<SeatView["request"]>, unit?: Unit): string {
  return approved
    ? `You get ${chipsText(amount, unit)} after this hand`
    : `Waiting for the host to approve ${formatAmount(amount, unit)}`;
}

function tournamentStatus({ place, prize, stack, in_pot }: Standing, me?: SeatView, money?: Unit) {
  if (place) return `You finished ${ordinal(place)}${prize ? `, and win ${formatAmount(prize, money)}` : ""}`;
  if (stack + in_pot === 0) return "You are out of chips";
  return me ? undefined : "Waiting for a seat";
}

function seatStatus(me: SeatView, unit?: Unit): string | undefined {
  if (me.request) return requestText(me.request, unit);
  if (me.waits_for_blind) return "You are back at the big blind";
  if (me.sitting_out) return "You are sitting out";
  return undefined;
}
