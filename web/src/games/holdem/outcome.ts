import { players } from "./staging";
import type { History } from "./story";
import type { Card, Chips, Event, Player, SeatView, View } from "./types";
import { capitalised, chips, handName, ordinal, shortChips, shortName } from "./wording";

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

/** The result of a finished hand. */
export function outcome(view: View, history: History, nameOf: Namer): Outcome | null {
  const winners = players(view).filter((it) => it.won > 0);
  const [main, ...sides] = awards(winners, history);
  if (!main) return null;
  const name: Namer = (player) => shortName(nameOf(player));
  const shown = view.second_board ? [] : winners.filter((it) => it.shown);
  const cards = shown.flatMap((it) => it.best?.cards ?? []);
  if (sides.length === 0) return { main: onlyPot(main, view, name), sidePots: null, cards };
  return { main: oneOfSeveral("Main pot", main, view, name), sidePots: sidePots(sides, view, name), cards };
}

function awards(winners: SeatView[], history: History): Award[] {
  const hand = history.slice(history.findLastIndex(({ event }) => event.type === "hand_started") + 1);
  const allWins = hand.flatMap(({ event }) => (event.type === "won" ? [event] : []));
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

function onlyPot({ amount, winners, wins }: Award, view: View, name: Namer): Caption {
  const [first, second] = winners;
  const top =
    first && !second
      ? { who: name(first.player), headline: `wins ${chips(amount)}` }
      : { headline: "Split pot" };
  if (!view.second_board) return { ...top, detail: first?.shown && first.best ? handName(first.best) : null };
  if (!second) return { ...top, detail: "Both boards" };
  const [upper, lower] = [0, 1].map((board) => {
    const [taker, another] = winners.filter((it) =>
      wins.some((win) => win.board === board && win.seat === it.seat),
    );
    return taker && !another ? name(taker.player) : "split";
  });
  return { headline: "Run twice", detail: `Top: ${upper} · Bottom: ${lower}` };
}

function oneOfSeveral(pot: string, award: Award, view: View, name: Namer): Caption {
  const verb = award.winners.length > 1 ? "share" : "wins";
  const category = view.second_board ? null : award.wins[0]?.with;
  return {
    who: who(award.winners, name),
    headline: `${verb} ${shortChips(award.amount)}`,
    detail: category ? `${pot} · ${capitalised(category.replaceAll("_", " "))}` : pot,
  };
}

function sidePots([first, ...rest]: Award[], view: View, name: Namer): Caption | null {
  if (!first) return null;
  if (rest.length === 0) return oneOfSeveral("Side pot", first, view, name);
  const line = ({ amount, winners }: Award) => `${who(winners, name)} ${shortChips(amount)}`;
  return { headline: "Side pots", detail: [first, ...rest].map(line).join(" · ") };
}

function who(winners: SeatView[], name: Namer): string {
  return winners.length > 2
    ? `${winners.length} players`
    : winners.map((it) => name(it.player)).join(" and ");
}

/** The few words on a seat's badge. */
export function badge(
  seat: SeatView,
  away: boolean,
  place: number | null,
): { text: string; tone: "quiet" | "calm" | "loud" } | null {
  if (place) return { text: ordinal(place), tone: "quiet" };
  if (seat.involvement === "not_dealt_in" && seat.request) return { text: "Buying in", tone: "quiet" };
  if (seat.waits_for_blind) return { text: "Waiting", tone: "quiet" };
  if (seat.sitting_out) return { text: "Sitting out", tone: "quiet" };
  if (seat.shown) return null;
  if (seat.involvement === "all_in") return { text: "All in", tone: "loud" };
  if (away) return { text: "Away", tone: "quiet" };
  if (seat.involvement === "folded") return { text: "Fold", tone: "quiet" };
  if (seat.involvement === "mucked") return { text: "Muck", tone: "quiet" };
  if (seat.involvement === "not_dealt_in")
    return { text: seat.stack ? "Next hand" : "No chips", tone: "quiet" };
  if (!seat.last_move) return null;
  const text = { check: "Check", call: "Call", bet: "Bet", raise: "Raise" }[seat.last_move];
  return { text, tone: text === "Bet" || text === "Raise" ? "loud" : "calm" };
}
