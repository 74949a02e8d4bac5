import { m } from "#messages";
import { formatAmount } from "../../app/amounts";
import type { Line } from "./story";
import type { Event, Player } from "./types";
import type { Units } from "./units";
import { chipsText, ordinal, stakesText, variantNames } from "./wording";

const notice = (text: string): Line => ({ text, tone: "notice" });

/** Describes an event that is not part of a hand. `who` is the name of the player that it is about. */
export function tableLine(
  event: Event,
  who: string,
  units: Units,
  nameOf: (player: Player) => string,
): Line | undefined {
  const chips = (amount: number) => formatAmount(amount, units.chips);
  switch (event.type) {
    case "chips_requested":
      return {
        text: event.approved
          ? m.holdem_who_will_add_amount({ who, amount: chipsText(event.amount, units.chips) })
          : m.holdem_who_asks_for_amount({ who, amount: chipsText(event.amount, units.chips) }),
      };
    case "request_approved":
      return { text: m.holdem_host_approves_who_s_chips({ who }) };
    case "request_dropped":
      return event.declined
        ? notice(m.holdem_host_declines_who_s_request({ who }))
        : { text: m.holdem_who_has_no_room_for_more({ who }) };
    case "stack_corrected":
      return notice(
        m.holdem_host_corrects_who_s_stack({ who, from: chips(event.from), to: chips(event.to) }),
      );
    case "waiting_for_blind":
      return { text: m.holdem_who_waits_for_big_blind({ who }) };
    case "missed_blind":
      return {
        text: m.holdem_who_owes_missed_blind_amount({ who, amount: chips(event.amount) }),
        once: true,
      };
    case "straddle_chosen":
      return {
        text: event.on ? m.holdem_who_will_straddle({ who }) : m.holdem_who_stops_straddling({ who }),
      };
    case "host_changed":
      return { text: m.holdem_who_is_the_host({ who }) };
    case "paused":
      return notice(m.holdem_host_pauses_game());
    case "resumed":
      return notice(m.holdem_the_game_resumes());
    case "stakes_set":
      return notice(m.holdem_blinds_are_blinds_from_next({ blinds: stakesText(event.stakes, units.chips) }));
    case "seeds_opened":
      return notice(m.holdem_the_seeds_are_opened());
    case "sat_down":
      return { text: m.holdem_who_sits_down({ who }) };
    case "stood_up":
      return { text: m.holdem_who_leaves_the_table({ who }) };
    case "changed_seat":
      return { text: m.holdem_who_moves_to_seat_seat({ who, seat: event.to + 1 }) };
    case "bought_in":
      return { text: m.holdem_who_buys_in_for_amount({ who, amount: chips(event.amount) }) };
    case "sat_out":
      return { text: m.holdem_who_sits_out({ who }) };
    case "sat_in":
      return { text: m.holdem_who_is_back({ who }) };
    case "last_hand":
      return { text: m.holdem_this_is_last_hand(), tone: "street" };
    case "last_hands":
      return notice(
        event.hands === null
          ? m.holdem_last_hands_are_called_off()
          : m.holdem_game_ends_after_count_more({ count: event.hands }),
      );
    case "bomb_pot_called":
      return notice(event.on ? m.holdem_next_hand_is_bomb_pot() : m.holdem_bomb_pot_is_called_off());
    case "variant_chosen":
      return notice(
        event.timed_out
          ? m.holdem_who_runs_out_of_time_so({ who, game: variantNames[event.variant] })
          : m.holdem_who_chooses_game({ who, game: variantNames[event.variant] }),
      );
    default:
      return tournamentLine(event, who, units, nameOf);
  }
}

function tournamentLine(
  event: Event,
  who: string,
  { money }: Units,
  nameOf: (player: Player) => string,
): Line | undefined {
  switch (event.type) {
    case "viewing":
      return {
        text: event.table === null ? m.holdem_all_tables() : m.holdem_table_table({ table: event.table }),
        tone: "heading",
        once: true,
      };
    case "took_seat":
      return event.from === null || event.from === event.table
        ? undefined
        : {
            text: m.holdem_who_moves_from_table_from_to_table({ who, from: event.from, table: event.table }),
          };
    case "table_closed":
      return notice(m.holdem_table_table_closes({ table: event.table }));
    case "final_table":
      return notice(m.holdem_final_table_is_drawn());
    case "entered":
      return {
        text: event.rebuy
          ? m.holdem_who_rebuys_with_amount({ who, amount: chipsText(event.chips) })
          : m.holdem_who_enters_with_amount({ who, amount: chipsText(event.chips) }),
      };
    case "added_on":
      return { text: m.holdem_who_adds_on_amount({ who, amount: chipsText(event.chips) }) };
    case "knocked_out":
      return { text: m.holdem_who_is_out_of_chips({ who }) };
    case "placed":
      return notice(m.holdem_who_finishes_place({ who, place: ordinal(event.place) }));
    case "bounty_won": {
      const amount = formatAmount(event.amount, money);
      return {
        text:
          event.of === event.player
            ? m.holdem_who_wins_amount_from_their({ who, amount })
            : m.holdem_who_wins_amount_from_name({ who, amount, name: nameOf(event.of) }),
        tone: "win",
      };
    }
    case "hand_for_hand":
      return notice(event.on ? m.holdem_play_goes_hand_for_hand() : m.holdem_hand_for_hand_is_over());
    case "clock_set":
      return { ...notice(m.holdem_host_sets_clock()), once: true };
    case "break_started":
      return notice(m.holdem_the_break_begins());
    case "break_ended":
      return notice(m.holdem_the_break_is_over());
    case "rebuys_awaited":
      return notice(m.holdem_tournament_ends_unless_someone_rebuys());
    case "entry_closed":
      return notice(m.holdem_late_entry_and_rebuys_are_closed());
    default:
      return undefined;
  }
}
