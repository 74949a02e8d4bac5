import type { Card, Event, Player, Post, Seat } from "./types";
import { categoryPhrases, chips } from "./wording";

export interface Line {
  text: string;
  cards?: Card[];
  tone?: "heading" | "street" | "win";
}

export type History = { key: number; event: Event }[];

const postNames: Record<Post, string> = {
  ante: "an ante",
  small_blind: "the small blind",
  big_blind: "the big blind",
  straddle: "a straddle",
  missed_blind: "a missed blind",
};

/** Tells the events from the first whole hand on: before its start, nobody knows who sat where. */
export function tell(history: History, nameOf: (player: Player) => string): (Line & { key: number })[] {
  let dealtIn: Map<Seat, string> | undefined;
  let boardLength = 0;
  return history.flatMap(({ key, event }) => {
    if (event.type === "hand_started") {
      dealtIn = new Map(event.players.map(({ seat, player }) => [seat, nameOf(player)]));
      boardLength = 0;
    }
    if (!dealtIn) return [];
    if (event.type === "board_dealt") boardLength += event.cards.length;
    const who = "player" in event ? nameOf(event.player) : "seat" in event ? dealtIn.get(event.seat) : "";
    const line = lineFor(event, who ?? "", boardLength);
    return line ? [{ key, ...line }] : [];
  });
}

function lineFor(event: Event, who: string, boardLength: number): Line | undefined {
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
    case "board_dealt":
      return { text: ["Flop", "Turn"][boardLength - 3] ?? "River", cards: event.cards, tone: "street" };
    case "shown":
      return { text: `${who} shows`, cards: event.cards };
    case "mucked":
      return { text: `${who} mucks` };
    case "won": {
      const from = event.pot > 0 ? " from a side pot" : "";
      const holding = event.with ? ` with ${categoryPhrases[event.with]}` : "";
      return { text: `${who} wins ${chips(event.amount)}${from}${holding}`, tone: "win" };
    }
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
