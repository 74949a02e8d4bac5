import type { Notice } from "../game";
import type { Card, Event, Player, Post, Seat } from "./types";
import { categoryPhrases, chips, ordinal, stakesText } from "./wording";

export interface Line {
  text: string;
  cards?: Card[];
  tone?: "heading" | "street" | "win" | "notice";
  /** Such a line is shown once, however often it occurs in a row. */
  once?: boolean;
}

export type History = { key: number; event: Event }[];

const postNames: Record<Post, string> = {
  ante: "an ante",
  small_blind: "the small blind",
  big_blind: "the big blind",
  straddle: "a straddle",
  missed_blind: "a missed blind",
};

/** A hand whose start is not in `history` is left out, since nobody knows who sat where. */
export function tell(
  history: History,
  nameOf: (player: Player, key: number) => string,
  notices: Notice[] = [],
): (Line & { key: number })[] {
  let dealtIn = new Map<Seat, Player>();
  const sitting = new Map<Seat, Player>();
  let boardLength = 0;
  let sharedCards = -1;
  const lines = history.flatMap(({ key, event }) => {
    if (event.type === "hand_started") {
      dealtIn = new Map(event.players.map(({ seat, player }) => [seat, player]));
      dealtIn.forEach((player, seat) => sitting.set(seat, player));
      [boardLength, sharedCards] = [0, -1];
    }
    if ("player" in event && "seat" in event) sitting.set(event.seat, event.player);
    if (event.type === "running_twice") sharedCards = boardLength;
    if (event.type === "board_dealt") boardLength += event.cards.length;
    const seats = event.type === "straddle_chosen" || event.type === "missed_blind" ? sitting : dealtIn;
    const player = "player" in event ? event.player : "seat" in event ? seats.get(event.seat) : null;
    if (player === undefined || (event.type === "board_dealt" && dealtIn.size === 0)) return [];
    const who = player === null ? "" : nameOf(player, key);
    const line = handLine(event, who, boardLength, sharedCards) ?? tableLine(event, who);
    return line ? [{ key, ...line }] : [];
  });
  const latest = history.at(-1)?.key ?? 0;
  const told = notices
    .filter(({ key }) => key < latest + 1)
    .map((notice) => ({ ...notice, tone: "notice" as const, once: true }));
  return [...lines, ...told]
    .sort((a, b) => a.key - b.key)
    .filter((line: Line, index, all) => !line.once || line.text !== all[index - 1]?.text);
}

/** `sharedCards` is how many cards two boards have in common, or -1 with one board. */
function handLine(event: Event, who: string, boardLength: number, sharedCards: number): Line | undefined {
  const allIn = "all_in" in event && event.all_in ? " and is all in" : "";
  const late = "timed_out" in event && event.timed_out ? " runs out of time and" : "";
  switch (event.type) {
    case "hand_started":
      return { text: `Hand ${event.hand}`, tone: "heading" };
    case "posted":
      return { text: `${who} posts ${postNames[event.post]}, ${chips(event.amount)}` };
    case "folded":
      return { text: `${who}${late} folds` };
    case "checked":
      return { text: `${who}${late} checks` };
    case "called":
      return { text: `${who} calls ${chips(event.amount)}${allIn}` };
    case "bet":
      return { text: `${who} bets ${chips(event.to)}${allIn}` };
    case "raised":
      return { text: `${who} raises to ${chips(event.to)}${allIn}` };
    case "returned":
      return { text: `${who} takes back ${chips(event.amount)} uncalled` };
    case "time_bank_used":
      return { text: `${who} is using the time bank`, once: true };
    case "run_chosen":
      return { text: `${who} wants to run it ${event.twice ? "twice" : "once"}` };
    case "running_twice":
      return { text: "Running it twice", tone: "street" };
    case "board_dealt": {
      const second = boardLength > 5;
      const street = ["Flop", "Turn"][(second ? boardLength - 5 + sharedCards : boardLength) - 3] ?? "River";
      return { text: second ? `Second ${street.toLowerCase()}` : street, cards: event.cards, tone: "street" };
    }
    case "shown":
      return { text: `${who} shows`, cards: event.cards };
    case "mucked":
      return { text: `${who} mucks` };
    case "won": {
      const from = event.pot > 0 ? " from a side pot" : "";
      const board = sharedCards < 0 ? "" : ` on the ${event.board > 0 ? "second" : "first"} board`;
      const holding = event.with ? ` with ${categoryPhrases[event.with]}` : "";
      return { text: `${who} wins ${chips(event.amount)}${from}${board}${holding}`, tone: "win" };
    }
    default:
      return undefined;
  }
}

/** Describes an event that is not part of a hand. */
export function tableLine(event: Event, who: string): Line | undefined {
  switch (event.type) {
    case "chips_requested":
      return { text: `${who} ${event.approved ? "will add" : "asks for"} ${chips(event.amount)} chips` };
    case "request_approved":
      return { text: `The host approves ${who}’s chips` };
    case "request_dropped":
      return event.declined
        ? { text: `The host declines ${who}’s request for chips`, tone: "notice" }
        : { text: `${who} has no room for more chips` };
    case "stack_corrected":
      return {
        text: `The host corrects ${who}’s stack from ${chips(event.from)} to ${chips(event.to)}`,
        tone: "notice",
      };
    case "waiting_for_blind":
      return { text: `${who} waits for the big blind` };
    case "missed_blind":
      return { text: `${who} owes a missed blind, ${chips(event.amount)}`, once: true };
    case "straddle_chosen":
      return { text: `${who} ${event.on ? "will straddle" : "stops straddling"}` };
    case "host_changed":
      return { text: `${who} is the host` };
    case "paused":
      return { text: "The host pauses the game", tone: "notice" };
    case "resumed":
      return { text: "The game resumes", tone: "notice" };
    case "stakes_set":
      return { text: `Blinds are ${stakesText(event.stakes)} from the next hand`, tone: "notice" };
    case "placed":
      return { text: `${who} finishes ${ordinal(event.place)}`, tone: "notice" };
    case "seeds_opened":
      return { text: "The seeds are opened", tone: "notice" };
    case "sat_down":
      return { text: `${who} sits down` };
    case "stood_up":
      return { text: `${who} leaves the table` };
    case "bought_in":
      return { text: `${who} buys in for ${chips(event.amount)}` };
    case "sat_out":
      return { text: `${who} sits out` };
    case "sat_in":
      return { text: `${who} is back` };
    case "last_hand":
      return { text: "This is the last hand", tone: "street" };
    default:
      return undefined;
  }
}
