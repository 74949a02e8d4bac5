import type { Player, Seat, SeatView, View } from "./types";
import { chips, ordinal, shortName } from "./wording";

/** One line on what the table, or the viewer, is waiting for. */
export function status(view: View, viewer: Seat | null, nameOf: (player: Player) => string): string {
  const me = viewer === null ? null : view.seats[viewer];
  const acting = view.turn === null ? null : view.seats[view.turn];
  if (acting && acting === me) return "Your turn";
  const own = me && ownStatus(view, me);
  if (own) return own;
  if (acting) {
    const about = { bet: "", show_or_muck: " to show or muck", run_it_twice: ": once or twice?" };
    return `Waiting for ${shortName(nameOf(acting.player))}${about[view.question ?? "bet"]}`;
  }
  if (view.phase === "in_hand") return "Dealing…";
  if (view.last_hand) return "That was the last hand";
  if (view.paused) return "The game is paused";
  return view.phase === "waiting" ? "Waiting for another player with chips" : "The next hand is coming";
}

export function requestText({ amount, approved }: NonNullable<SeatView["request"]>): string {
  return approved
    ? `${chips(amount)} chips arrive after this hand`
    : `Waiting for the host to approve ${chips(amount)}`;
}

function ownStatus(view: View, me: SeatView): string | undefined {
  const place = view.standings.find(({ player }) => player === me.player)?.place;
  if (place) return `You finished ${ordinal(place)}`;
  if (me.request) return requestText(me.request);
  if (me.waits_for_blind) return "You are back at the big blind";
  if (me.sitting_out) return "You are sitting out";
  return undefined;
}
