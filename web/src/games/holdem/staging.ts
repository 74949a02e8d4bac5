/** One update can hold a call, three streets and a payout. This plays them out one after another. */
import { type History, latestHand } from "./story";
import type { SeatView, View } from "./types";

export interface Scene {
  view: View;
  history: History;
  finished: boolean;
}

export interface Frame extends Scene {
  /** The least time for which it is shown. */
  holdMs: number;
  /** Only a new result cuts the queue short. Any other update replaces just the `present` frame. */
  part: "call" | "run_out" | "result" | "present";
}

const closingCallMs = 450;
const slowestStreetMs = 1400;
const longestResultMs = 2500;

/**
 * The frames that lead from one scene to the next. The last is `next` itself. A run-out is paced to fit
 * the pause between hands, and the result keeps its time even if the next hand must then wait a moment.
 */
export function framesBetween(previous: Scene, next: Scene, pauseMs: number): Frame[] {
  const present: Frame = { ...next, holdMs: 0, part: "present" };
  if (previous.view.table !== next.view.table || next.view.table === null) return [present];
  const [before, after] = [previous.view, beforeSevenDeuce(next)];
  const sameHand = before.hand === after.hand;
  const ended = after.phase !== "in_hand" && (before.phase === "in_hand" || !sameHand);
  const dealt = sameHand ? before.board.length : 0;
  const frames: Frame[] = [];

  if (sameHand && (ended || after.board.length > dealt)) {
    const view = withClosingBets(before, after);
    if (total(view, "bet") > total(before, "bet"))
      frames.push({ ...previous, view, holdMs: closingCallMs, part: "call" });
  }
  if (ended && after.board.length > dealt) {
    const views = runOut(before, after, dealt);
    const holdMs = Math.min(slowestStreetMs, pauseMs * Math.max(0.12, 0.7 / views.length));
    // The log stays as it was until the last frame, or it would give the result away.
    frames.push(...views.map((view) => ({ ...previous, view, holdMs, part: "run_out" as const })));
  }
  if (ended)
    frames.push({ ...next, finished: false, holdMs: Math.min(pauseMs, longestResultMs), part: "result" });
  return [...frames, present];
}

/** Shows each frame for its time. It is never behind by more than the end of one hand. */
export class FramePlayer {
  /** The first frame is on the screen until `#timer` fires. */
  #queue: Frame[] = [];
  #latest: Scene | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #show: (scene: Scene) => void;

  constructor(show: (scene: Scene) => void) {
    this.#show = show;
  }

  /** When there is no pause between hands, the scene is shown at once. */
  push(scene: Scene, pauseMs: number): void {
    const previous = this.#latest;
    this.#latest = scene;
    const present: Frame = { ...scene, holdMs: 0, part: "present" };
    const frames = previous && pauseMs > 0 ? framesBetween(previous, scene, pauseMs) : [present];
    if (this.#queue.length === 0 || frames.some(({ part }) => part === "result")) {
      this.stop();
      this.#queue = frames;
      return this.#play();
    }
    this.#queue = [...this.#queue.filter(({ part }) => part !== "present"), present];
    // Cards that are shown after the hand belong to its result.
    const { hand, table } = scene.view;
    const result = this.#queue.find(
      ({ part, view }) => part === "result" && view.hand === hand && view.table === table,
    );
    if (!result) return;
    Object.assign(result, scene, { finished: false });
    if (result === this.#queue[0]) this.#show({ ...result });
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #play(): void {
    const [frame] = this.#queue;
    if (!frame) return;
    this.#show({ ...frame });
    if (frame.part === "present") this.#queue = [];
    else
      this.#timer = setTimeout(() => {
        this.#queue.shift();
        this.#play();
      }, frame.holdMs);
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

/** Takes back the seven-deuce bounty, which would otherwise look like a call and give the result away. */
function beforeSevenDeuce({ view, history }: Scene): View {
  const payments = latestHand(history).filter((event) => event.type === "seven_deuce_paid");
  return mapHands(view, (hand) => {
    const change = payments.reduce(
      (sum, { from, to, amount }) => sum + (from === hand.seat ? amount : to === hand.seat ? -amount : 0),
      0,
    );
    return { ...hand, stack: hand.stack + change };
  });
}

/** Rebuilds the previous street with the call that closed it, which no view from the server shows. */
function withClosingBets(before: View, after: View): View {
  const closed = mapHands(before, (hand) => {
    const later = hands(after).find((it) => it.player === hand.player && it.seat === hand.seat);
    const paid = later ? hand.stack - (later.stack - later.won + later.bet) : 0;
    return paid > 0 ? { ...hand, bet: hand.bet + paid, stack: hand.stack - paid, last_move: "call" } : hand;
  });
  return { ...closed, turn: null, pot: before.pot + total(closed, "bet") - total(before, "bet") };
}

/** Makes one view for each street of each board, with no pot paid out yet. */
function runOut(before: View, after: View, dealt: number): View[] {
  const pot = total(after, "won");
  const unpaid = mapHands(after, (hand) => ({
    ...hand,
    stack: hand.stack - hand.won,
    won: 0,
    best: null,
    second_best: null,
    low: null,
    second_low: null,
  }));
  const withCards = (first: number, second: number): View => ({
    ...unpaid,
    phase: "in_hand",
    board: after.board.slice(0, first),
    second_board: after.second_board?.slice(0, second) ?? null,
    pot,
    pots: [pot],
    standings: before.standings,
    tournament: before.tournament,
  });
  const shared = after.all_in_board ?? dealt;
  const streets = [0, 3, 4, 5].filter((length) => length >= dealt);
  if (after.double_board) return streets.map((length) => withCards(length, length));
  const again = after.second_board ? streets.filter((length) => length > shared) : [];
  return [
    ...streets.map((length) => withCards(length, Math.min(length, shared))),
    ...again.map((length) => withCards(5, length)),
  ];
}
