import { m } from "#messages";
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
  ante: m.holdem_an_ante(),
  small_blind: m.holdem_the_small_blind(),
  big_blind: m.holdem_the_big_blind(),
  straddle: m.holdem_a_straddle(),
  missed_blind: m.holdem_a_missed_blind(),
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
  const allIn = (move: string) =>
    "all_in" in event && event.all_in ? m.holdem_move_and_is_all_in({ move }) : move;
  const isLate = "timed_out" in event && event.timed_out;
  const onBoard = (text: string, board: number) => {
    if (boards.rows.length === 1) return text;
    return board > 0 ? m.holdem_text_on_second_board({ text }) : m.holdem_text_on_first_board({ text });
  };
  switch (event.type) {
    case "hand_started": {
      const { hand, bomb_pot } = event;
      const bomb =
        bomb_pot?.boards === 2
          ? m.holdem_hand_hand_bomb_pot_with_two({ hand })
          : m.holdem_hand_hand_bomb_pot({ hand });
      return { text: bomb_pot ? bomb : m.holdem_hand_hand({ hand }), tone: "heading" };
    }
    case "posted":
      return {
        text: m.holdem_who_posts_post_amount({
          who,
          post: postNames[event.post],
          amount: chips(event.amount),
        }),
      };
    case "folded":
      return { text: isLate ? m.holdem_who_runs_out_of_time({ who }) : m.holdem_who_folds({ who }) };
    case "checked":
      return { text: isLate ? m.holdem_who_runs_out_of_time_and({ who }) : m.holdem_who_checks({ who }) };
    case "called":
      return { text: allIn(m.holdem_who_calls_amount({ who, amount: chips(event.amount) })) };
    case "bet":
      return { text: allIn(m.holdem_who_bets_amount({ who, amount: chips(event.to) })) };
    case "raised":
      return { text: allIn(m.holdem_who_raises_to_amount({ who, amount: chips(event.to) })) };
    case "returned":
      return { text: m.holdem_who_takes_back_amount_uncalled({ who, amount: chips(event.amount) }) };
    case "time_bank_used":
      return { text: m.holdem_who_is_using_time_bank({ who }), once: true };
    case "run_chosen":
      return {
        text: event.twice
          ? m.holdem_who_wants_to_run_it_twice({ who })
          : m.holdem_who_wants_to_run_it_once({ who }),
      };
    case "running_twice":
      boards.runTwice();
      return { text: m.holdem_running_it_twice(), tone: "street" };
    case "board_dealt": {
      const { board, street, again } = boards.deal(event.cards);
      return { text: board ? again : street, cards: event.cards, tone: "street" };
    }
    case "would_have_come":
      return { text: onBoard(m.holdem_would_have_come(), event.board), cards: event.cards };
    case "shown":
      return { text: m.holdem_who_shows({ who }), cards: event.cards };
    case "mucked":
      return { text: m.holdem_who_mucks({ who }) };
    case "won": {
      const amount = chips(event.amount);
      const win = onBoard(
        event.pot > 0
          ? m.holdem_who_wins_amount_from_side({ who, amount })
          : m.holdem_who_wins_amount({ who, amount }),
        event.board,
      );
      const hand = event.low ? m.holdem_the_low() : event.with && categoryPhrases[event.with];
      return { text: hand ? m.holdem_win_with_hand({ win, hand }) : win, tone: "win" };
    }
    case "seven_deuce_paid":
      return {
        text: m.holdem_from_pays_to_amount_for_seven({
          from: nameAt(event.from),
          to: nameAt(event.to),
          amount: chips(event.amount),
        }),
        tone: "win",
      };
    default:
      return undefined;
  }
}
