/** One update can hold a call, three streets and a payout. This plays them out one after another. */
import type { History } from "./story";
import type { SeatView, View } from "./types";

export interface Scene {
  view: View;
  history: History;
  finished: boolean;
}

export interface Frame extends Scene {
  /** The least time for which it is shown. */
  holdMs: number;
}

/** A table that would fall further behind than this skips to the present. */
const longestLagMs = 5000;

/** The frames that lead from one scene to the next. The last is `next` itself. */
export function framesBetween(previous: Scene, next: Scene, resultMs: number): Frame[] {
  const [before, after] = [previous.view, next.view];
  const sameHand = before.hand === after.hand;
  const ended = after.phase !== "in_hand" && (before.phase === "in_hand" || !sameHand);
  const dealt = sameHand ? before.board.length : 0;
  const frames: Frame[] = [];
  // The story stays as it was until the end, or it would give the result away.
  const add = (view: View, holdMs: number) => frames.push({ ...previous, view, holdMs });

  if (sameHand && (ended || after.board.length > dealt)) {
    const closing = withClosingBets(before, after);
    if (total(closing, "bet") > total(before, "bet")) add(closing, 450);
  }
  if (ended && after.board.length > dealt) {
    for (const length of [0, 3, 4, 5].filter((it) => it >= dealt)) add(beforePayout(after, length), 800);
  }
  if (ended) frames.push({ ...next, finished: false, holdMs: resultMs });
  return [...frames, { ...next, holdMs: 0 }];
}

/** Shows each frame for its time. `show` is told whether the frame is the present. */
export class Projector {
  #queue: Frame[] = [];
  #latest: Scene | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #show: (scene: Scene, current: boolean) => void;

  constructor(show: (scene: Scene, current: boolean) => void) {
    this.#show = show;
  }

  /** With no pause between hands there is no time to stage anything. */
  push(scene: Scene, pauseMs: number): void {
    const previous = this.#latest;
    this.#latest = scene;
    const lagMs = this.#queue.reduce((sum, frame) => sum + frame.holdMs, 0);
    const outrun = previous?.view.hand !== scene.view.hand && lagMs > longestLagMs;
    if (!previous || pauseMs === 0 || outrun) {
      this.stop();
      this.#queue = [{ ...scene, holdMs: 0 }];
    } else {
      this.#queue.push(...framesBetween(previous, scene, Math.min(pauseMs, 2500)));
    }
    if (this.#timer === undefined) this.#advance();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #advance(): void {
    this.#timer = undefined;
    while (this.#queue.length > 1 && this.#queue[0]?.holdMs === 0) this.#queue.shift();
    const frame = this.#queue.shift();
    if (!frame) return;
    this.#show(frame, frame.view === this.#latest?.view);
    if (frame.holdMs > 0) this.#timer = setTimeout(() => this.#advance(), frame.holdMs);
  }
}

/** Everyone with a place at the table. A hand that was left all-in stays until someone takes the seat. */
export function players(view: View): SeatView[] {
  const stillIn = view.vacated.filter((it) => it.involvement === "all_in" && !view.seats[it.seat]);
  return [...view.seats.filter((it) => it !== null), ...stillIn];
}

function total(view: View, field: "bet" | "won"): number {
  return hands(view).reduce((sum, hand) => sum + hand[field], 0);
}

function hands(view: View): SeatView[] {
  return [...view.seats.filter((it) => it !== null), ...view.vacated];
}

function mapHands(view: View, change: (hand: SeatView) => SeatView): View {
  return { ...view, seats: view.seats.map((it) => it && change(it)), vacated: view.vacated.map(change) };
}

/** The old street with the call that closed it, which no view shows. */
function withClosingBets(before: View, after: View): View {
  const closed = mapHands(before, (hand) => {
    const later = hands(after).find((it) => it.player === hand.player && it.seat === hand.seat);
    const paid = later ? hand.stack - (later.stack - later.won + later.bet) : 0;
    return paid > 0 ? { ...hand, bet: hand.bet + paid, stack: hand.stack - paid, last_move: "call" } : hand;
  });
  return { ...closed, turn: null, pot: before.pot + total(closed, "bet") - total(before, "bet") };
}

function beforePayout(after: View, boardLength: number): View {
  const pot = total(after, "won");
  const unpaid = mapHands(after, (hand) => ({ ...hand, stack: hand.stack - hand.won, won: 0, best: null }));
  return { ...unpaid, phase: "in_hand", board: after.board.slice(0, boardLength), pot, pots: [pot] };
}
