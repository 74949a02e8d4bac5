import { formatAmount, type Unit } from "../../app/amounts";
import type { Notice } from "../game";
import { Boards } from "./boards";
import { tableLine } from "./table-story";
import type { Card, Event, Player, Post, Seat } from "./types";
import type { Units } from "./units";
import { categoryPhrases } from "./wording";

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

/** In these events a seat means whoever sits there now, who may not have been dealt in. */
const BETWEEN_HANDS = ["straddle_chosen", "missed_blind", "variant_chosen"];

/** A hand whose start is not in `history` is left out, since nobody knows who sat where. */
export function tell(
  history: History,
  nameOf: (player: Player, key: number) => string,
  units: Units = {},
  notices: Notice[] = [],
): (Line & { key: number })[] {
  let dealtIn = new Map<Seat, Player>();
  const sitting = new Map<Seat, Player>();
  let boards = new Boards<Card>();
  const lines = history.flatMap(({ key, event }) => {
    if (changesTable(event)) [dealtIn, sitting].forEach((seats) => seats.clear());
    if (event.type === "hand_started") {
      dealtIn = new Map(event.players.map(({ seat, player }) => [seat, player]));
      dealtIn.forEach((player, seat) => sitting.set(seat, player));
      boards = new Boards(event);
    }
    // A tournament's own events name a seat in the room, or at some other table.
    const isOfTable = event.type !== "entered" && event.type !== "took_seat";
    if (isOfTable && "player" in event && "seat" in event) sitting.set(event.seat, event.player);
    if (event.type === "changed_seat") sitting.set(event.to, event.player);
    const seats = BETWEEN_HANDS.includes(event.type) ? sitting : dealtIn;
    const player = "player" in event ? event.player : "seat" in event ? seats.get(event.seat) : null;
    if (player === undefined) return [];
    const name = (player: Player | null = null) => (player === null ? "" : nameOf(player, key));
    const who = name(player);
    const line =
      (dealtIn.size > 0 && handLine(event, who, boards, units.chips, (seat) => name(dealtIn.get(seat)))) ||
      tableLine(event, who, units, name);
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

/** Whether the viewer's events from here on are another table's. */
export function changesTable({ type }: Event): boolean {
  return type === "viewing" || type === "final_table";
}

/** The events of the hand in play, or of the one that has just ended, at the table that the viewer sees. */
export function latestHand(history: History): Event[] {
  const start = history.findLastIndex(({ event }) => event.type === "hand_started" || changesTable(event));
  return history.slice(start + 1).map(({ event }) => event);
}

/** Describes an event of a hand, and keeps `boards` up to date. */
function handLine(
  event: Event,
  who: string,
  boards: Boards<Card>,
  unit: Unit | undefined,
  nameAt: (seat: Seat) => string,
): Line | undefined {
  const chips = (amount: number) => formatAmount(amount, unit);
  const allIn = "all_in" in event && event.all_in ? " and is all in" : "";
  const late = "timed_out" in event && event.timed_out ? " runs out of time and" : "";
  const onBoard = (board: number) =>
    boards.rows.length > 1 ? ` on the ${board > 0 ? "second" : "first"} board` : "";
  switch (event.type) {
    case "hand_started": {
      const bomb = event.bomb_pot ? `: bomb pot${event.bomb_pot.boards > 1 ? " with two boards" : ""}` : "";
      return { text: `Hand ${event.hand}${bomb}`, tone: "heading" };
    }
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
      boards.runTwice();
      return { text: "Running it twice", tone: "street" };
    case "board_dealt": {
      const { board, street } = boards.deal(event.cards);
      return { text: board ? `Second ${street.toLowerCase()}` : street, cards: event.cards, tone: "street" };
    }
    case "would_have_come":
      return { text: `Would have come${onBoard(event.board)}`, cards: event.cards };
    case "shown":
      return { text: `${who} shows`, cards: event.cards };
    case "mucked":
      return { text: `${who} mucks` };
    case "won": {
      const from = event.pot > 0 ? " from a side pot" : "";
      const holding = event.low ? " with the low" : event.with ? ` with ${categoryPhrases[event.with]}` : "";
      return {
        text: `${who} wins ${chips(event.amount)}${from}${onBoard(event.board)}${holding}`,
        tone: "win",
      };
    }
    case "seven_deuce_paid":
      return {
        text: `${nameAt(event.from)} pays ${nameAt(event.to)} ${chips(event.amount)} for the seven-deuce`,
        tone: "win",
      };
    default:
      return undefined;
  }
}
