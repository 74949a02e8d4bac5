import { m } from "#messages";
import { capitalised, list } from "../../app/formats";
import { formatAmount, type Unit } from "../../app/amounts";
import { players } from "./staging";
import { type History, latestHand } from "./story";
import type { Card, Chips, Event, Player, SeatView, View } from "./types";
import { categoryNames, handName, holdingName, ordinal, shortChips, shortName } from "./wording";

/** The result of a hand, as two lines of text on the table. */
export interface Caption {
  /** This starts the first line, and is cut short if the line is too long. */
  who?: string;
  headline: string;
  detail: string | null;
}

export interface Outcome {
  /** The main pot, with any side pots that went the same way. */
  main: Caption;
  /** The side pots that went to others. */
  sidePots: Caption | null;
  /** The cards that won any pot. None when nobody had to show. */
  cards: Card[];
}

type Win = Extract<Event, { type: "won" }>;
type Namer = (player: Player) => string;

/** One pot, or several in a row that the same players won. */
interface Award {
  amount: Chips;
  winners: SeatView[];
  wins: Win[];
}

/** What every caption needs. */
interface Telling {
  view: View;
  name: Namer;
  unit: Unit | undefined;
}

/** The result of a finished hand. */
export function outcome(view: View, history: History, nameOf: Namer, unit?: Unit): Outcome | null {
  const events = latestHand(history);
  const wins = events.filter((event) => event.type === "won");
  const winners = players(view).filter((it) => it.won > 0);
  const [first, ...sides] = awards(winners, wins);
  if (!first) return null;
  const telling: Telling = { view, unit, name: (player) => shortName(nameOf(player)) };
  const main =
    sides.length === 0 ? onlyPot(first, telling) : oneOfSeveral(m.holdem_main_pot(), first, telling);
  const bounty = events.reduce(
    (sum, event) => sum + (event.type === "seven_deuce_paid" ? event.amount : 0),
    0,
  );
  if (view.rest.length > 0) main.detail = m.holdem_faded_cards_would_have_come();
  if (bounty > 0) main.detail = m.holdem_seven_deuce_amount_more({ amount: formatAmount(bounty, unit) });
  const cards = view.second_board ? [] : winners.flatMap((it) => winningCards(it, wins));
  return { main, sidePots: sidePots(sides, telling), cards };
}

function winningCards({ seat, shown, best, low }: SeatView, wins: Win[]): Card[] {
  const own = shown ? wins.filter((win) => win.seat === seat) : [];
  return [...new Set(own.flatMap((win) => (win.low ? low : best?.cards) ?? []))];
}

function awards(winners: SeatView[], allWins: Win[]): Award[] {
  const found: Award[] = [];
  for (const pot of new Set(allWins.map((win) => win.pot))) {
    const wins = allWins.filter((win) => win.pot === pot);
    const takers = winners.filter(({ seat }) => wins.some((win) => win.seat === seat));
    const amount = wins.reduce((sum, win) => sum + win.amount, 0);
    const last = found.at(-1);
    if (last?.winners.length === takers.length && last.winners.every((it) => takers.includes(it)))
      last.amount += amount;
    else if (takers.length > 0) found.push({ amount, winners: takers, wins });
  }
  return found;
}

function onlyPot(award: Award, telling: Telling): Caption {
  const { view, name, unit } = telling;
  const [first, second] = award.winners;
  const hasLow = award.wins.some((win) => win.low);
  if (first && !second) {
    const holding = first.shown && first.best ? holdingName(first.best, hasLow ? first.low : null) : null;
    const bothBoards = view.second_board && award.wins.some((win) => win.board > 0);
    const headline = m.holdem_wins_amount({ amount: formatAmount(award.amount, unit) });
    return { who: name(first.player), headline, detail: bothBoards ? m.holdem_both_boards() : holding };
  }
  const headline = view.second_board && !view.double_board ? m.holdem_run_twice() : m.holdem_split_pot();
  return {
    headline,
    detail: halves(award, telling) ?? (first?.shown && first.best ? handName(first.best) : null),
  };
}

/** Says who took each half of a pot that was halved between two boards, or between the high and the low. */
function halves({ winners, wins }: Award, { view, name }: Telling): string | undefined {
  const takers = (counts: (win: Win) => unknown) =>
    who(
      winners.filter(({ seat }) => wins.some((win) => win.seat === seat && counts(win))),
      name,
    );
  if (view.second_board)
    return m.holdem_top_top_bottom_bottom({
      top: takers((win) => !win.board),
      bottom: takers((win) => win.board),
    });
  if (!wins.some((win) => win.low)) return undefined;
  return m.holdem_high_high_low_low({ high: takers((win) => !win.low), low: takers((win) => win.low) });
}

function oneOfSeveral(pot: string, award: Award, telling: Telling): Caption {
  const isShared = award.winners.length > 1;
  const category = telling.view.second_board ? null : award.wins.find((win) => !win.low)?.with;
  const how = (isShared && halves(award, telling)) || (category && capitalised(categoryNames[category]));
  return {
    who: who(award.winners, telling.name),
    headline: isShared
      ? m.holdem_share_amount({ amount: shortChips(award.amount, telling.unit) })
      : m.holdem_wins_amount({ amount: shortChips(award.amount, telling.unit) }),
    detail: how ? `${pot} · ${how}` : pot,
  };
}

function sidePots([first, ...rest]: Award[], telling: Telling): Caption | null {
  if (!first) return null;
  if (rest.length === 0) return oneOfSeveral(m.holdem_side_pot(), first, telling);
  const line = ({ amount, winners }: Award) =>
    `${who(winners, telling.name)} ${shortChips(amount, telling.unit)}`;
  return { headline: m.holdem_side_pots(), detail: [first, ...rest].map(line).join(" · ") };
}

function who(winners: SeatView[], name: Namer): string {
  return winners.length > 2
    ? m.holdem_count_players({ count: winners.length })
    : list(winners.map((it) => name(it.player)));
}

/** The few words on a seat's badge. */
export function badge(
  seat: SeatView,
  away: boolean,
  place: number | null,
): { text: string; tone: "quiet" | "calm" | "loud" } | null {
  if (place) return { text: ordinal(place), tone: "quiet" };
  if (seat.involvement === "not_dealt_in" && seat.request)
    return { text: m.holdem_buying_in(), tone: "quiet" };
  if (seat.waits_for_blind) return { text: m.holdem_waiting(), tone: "quiet" };
  if (seat.sitting_out) return { text: m.holdem_sitting_out(), tone: "quiet" };
  if (seat.shown) return null;
  if (seat.involvement === "all_in") return { text: m.holdem_all_in(), tone: "loud" };
  if (away) return { text: m.holdem_away(), tone: "quiet" };
  if (seat.involvement === "folded") return { text: m.holdem_badge_fold(), tone: "quiet" };
  if (seat.involvement === "mucked") return { text: m.holdem_badge_muck(), tone: "quiet" };
  if (seat.involvement === "not_dealt_in")
    return { text: seat.stack ? m.holdem_next_hand() : m.holdem_no_chips(), tone: "quiet" };
  if (!seat.last_move) return null;
  const text = {
    check: m.holdem_badge_check(),
    call: m.holdem_badge_call(),
    bet: m.holdem_badge_bet(),
    raise: m.holdem_raise(),
  }[seat.last_move];
  return { text, tone: seat.last_move === "bet" || seat.last_move === "raise" ? "loud" : "calm" };
}
