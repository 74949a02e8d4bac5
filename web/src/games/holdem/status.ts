import { m } from "#messages";
import { formatAmount, type Unit } from "../../app/amounts";
import type { Player, SeatView, Standing, View } from "./types";
import type { Units } from "./units";
import { chipsText, ordinal, shortName } from "./wording";

const WAITING = {
  bet: (name: string) => m.holdem_waiting_for_name({ name }),
  show_or_muck: (name: string) => m.holdem_waiting_for_name_to_show({ name }),
  run_it_twice: (name: string) => m.holdem_waiting_for_name_once_or_twice({ name }),
  variant: (name: string) => m.holdem_waiting_for_name_to_choose({ name }),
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
  if (acting && acting === me) return m.holdem_your_turn();
  const standing = view.tournament && view.standings.find(({ player }) => player === you);
  const own =
    (standing && tournamentStatus(standing, me, units.money)) || (me && seatStatus(me, units.chips));
  if (own) return own;
  if (acting) return WAITING[view.question ?? "bet"](shortName(nameOf(acting.player)));
  if (view.phase === "in_hand" && view.table !== null) return m.holdem_dealing();
  if (view.last_hand) return m.holdem_that_was_last_hand();
  if (view.paused) return m.holdem_the_game_is_paused();
  if (view.level?.on_break) return m.holdem_play_goes_on_after_break();
  if (view.table === null) return m.holdem_choose_table_to_watch();
  if (view.phase !== "waiting") return m.holdem_next_hand_is_coming();
  if ((view.tournament?.tables.length ?? 0) > 1) return m.holdem_waiting_for_other_tables();
  return m.holdem_waiting_for_another_player_with_chips();
}

export function requestText({ amount, approved }: NonNullable<SeatView["request"]>, unit?: Unit): string {
  return approved
    ? m.holdem_you_get_amount_after_this_hand({ amount: chipsText(amount, unit) })
    : m.holdem_waiting_for_host_to_approve({ amount: formatAmount(amount, unit) });
}

function tournamentStatus({ place, prize, stack, in_pot }: Standing, me?: SeatView, money?: Unit) {
  if (place && prize)
    return m.holdem_you_finished_place_and_win({ place: ordinal(place), amount: formatAmount(prize, money) });
  if (place) return m.holdem_you_finished_place({ place: ordinal(place) });
  if (stack + in_pot === 0) return m.holdem_you_are_out_of_chips();
  return me ? undefined : m.holdem_waiting_for_a_seat();
}

function seatStatus(me: SeatView, unit?: Unit): string | undefined {
  if (me.request) return requestText(me.request, unit);
  if (me.waits_for_blind) return m.holdem_you_are_back_at_big();
  if (me.sitting_out) return m.holdem_you_are_sitting_out();
  return undefined;
}
