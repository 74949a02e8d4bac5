import { players } from "./staging";
import type { History } from "./story";
import type { Card, Player, SeatView, View } from "./types";
import { chips, handName, ordinal, shortName } from "./wording";

export interface Outcome {
  headline: string;
  hand: string | null;
  /** The cards that won. None when nobody had to show. */
  cards: Card[];
}

/** The result of a finished hand. With side pots it tells of whoever took the most. */
export function outcome(view: View, history: History, nameOf: (player: Player) => string): Outcome | null {
  const winners = players(view)
    .filter((it) => it.won > 0)
    .sort((a, b) => b.won - a.won);
  const [first] = winners;
  if (!first) return null;
  const sole = `${shortName(nameOf(first.player))} wins ${chips(first.won)}`;
  if (view.second_board) {
    const wins = history.slice(history.findLastIndex(({ event }) => event.type === "hand_started") + 1);
    const [top, bottom] = [0, 1].map((board) => {
      const took = ({ seat }: SeatView) =>
        wins.some(
          ({ event }) =>
            event.type === "won" && event.pot === 0 && event.board === board && event.seat === seat,
        );
      const [taker, another] = winners.filter(took);
      return taker && !another ? shortName(nameOf(taker.player)) : "split";
    });
    if (winners.length === 1) return { headline: sole, hand: "Both boards", cards: [] };
    return { headline: "Run twice", hand: `Top: ${top} · Bottom: ${bottom}`, cards: [] };
  }
  const ranks = (it: SeatView) =>
    it.best?.cards
      .map((card) => card.charAt(0))
      .sort()
      .join("");
  const tied = winners.filter(
    (it) => it.best?.category === first.best?.category && ranks(it) === ranks(first),
  );
  return {
    headline: tied.length > 1 ? "Split pot" : sole,
    hand: first.shown && first.best ? handName(first.best) : null,
    cards: tied.flatMap((it) => (it.shown && it.best ? it.best.cards : [])),
  };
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
