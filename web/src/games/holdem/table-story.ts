import { formatAmount } from "../../app/amounts";
import type { Line } from "./story";
import type { Event, Player } from "./types";
import type { Units } from "./units";
import { chipsText, counted, ordinal, stakesText, variantNames } from "./wording";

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
        text: `${who} ${event.approved ? "will add" : "asks for"} ${chipsText(event.amount, units.chips)}`,
      };
    case "request_approved":
      return { text: `The host approves ${who}’s chips` };
    case "request_dropped":
      return event.declined
        ? notice(`The host declines ${who}’s request for chips`)
        : { text: `${who} has no room for more chips` };
    case "stack_corrected":
      return notice(`The host corrects ${who}’s stack from ${chips(event.from)} to ${chips(event.to)}`);
    case "waiting_for_blind":
      return { text: `${who} waits for the big blind` };
    case "missed_blind":
      return { text: `${who} owes a missed blind, ${chips(event.amount)}`, once: true };
    case "straddle_chosen":
      return { text: `${who} ${event.on ? "will straddle" : "stops straddling"}` };
    case "host_changed":
      return { text: `${who} is the host` };
    case "paused":
      return notice("The host pauses the game");
    case "resumed":
      return notice("The game resumes");
    case "stakes_set":
      return notice(`Blinds are ${stakesText(event.stakes, units.chips)} from the next hand`);
    case "seeds_opened":
      return notice("The seeds are opened");
    case "sat_down":
      return { text: `${who} sits down` };
    case "stood_up":
      return { text: `${who} leaves the table` };
    case "changed_seat":
      return { text: `${who} moves to seat ${event.to + 1}` };
    case "bought_in":
      return { text: `${who} buys in for ${chips(event.amount)}` };
    case "sat_out":
      return { text: `${who} sits out` };
    case "sat_in":
      return { text: `${who} is back` };
    case "last_hand":
      return { text: "This is the last hand", tone: "street" };
    case "last_hands":
      return notice(
        event.hands === null
          ? "The last hands are called off, and play goes on"
          : `The game ends after ${counted(event.hands, "more hand")}`,
      );
    case "bomb_pot_called":
      return notice(event.on ? "The next hand is a bomb pot" : "The bomb pot is called off");
    case "variant_chosen":
      return notice(
        `${who} ${event.timed_out ? "runs out of time, so it stays" : "chooses"} ${variantNames[event.variant]}`,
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
        text: event.table === null ? "All tables" : `Table ${event.table}`,
        tone: "heading",
        once: true,
      };
    case "took_seat":
      return event.from === null || event.from === event.table
        ? undefined
        : { text: `${who} moves from table ${event.from} to table ${event.table}` };
    case "table_closed":
      return notice(`Table ${event.table} closes`);
    case "final_table":
      return notice("The final table is drawn");
    case "entered":
      return { text: `${who} ${event.rebuy ? "rebuys" : "enters"}, with ${chipsText(event.chips)}` };
    case "added_on":
      return { text: `${who} adds on ${chipsText(event.chips)}` };
    case "knocked_out":
      return { text: `${who} is out of chips` };
    case "placed":
      return notice(`${who} finishes ${ordinal(event.place)}`);
    case "bounty_won": {
      const whose = event.of === event.player ? "their own" : `${nameOf(event.of)}’s`;
      return { text: `${who} wins ${formatAmount(event.amount, money)} from ${whose} bounty`, tone: "win" };
    }
    case "hand_for_hand":
      return notice(event.on ? "Play goes hand for hand" : "Hand for hand is over");
    case "clock_set":
      return { ...notice("The host sets the clock"), once: true };
    case "break_started":
      return notice("The break begins");
    case "break_ended":
      return notice("The break is over");
    case "rebuys_awaited":
      return notice("The tournament ends unless someone rebuys now");
    case "entry_closed":
      return notice("Late entry and rebuys are closed");
    default:
      return undefined;
  }
}
