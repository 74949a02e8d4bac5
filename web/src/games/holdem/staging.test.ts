import { afterEach, expect, test, vi } from "vitest";
import { outcome } from "./outcome";
import { framesBetween, FramePlayer, type Scene } from "./staging";
import type { Category, Event, SeatView, View } from "./types";

function scene(change: Partial<View>, ...seats: Partial<SeatView>[]): Scene {
  const blank = {
    stack: 0,
    bet: 0,
    won: 0,
    cards: null,
    best: null,
    last_move: null,
    shown: false,
    sitting_out: false,
    waits_for_blind: false,
    owes: 0,
    straddles: false,
    request: null,
    time_bank_seconds: 0,
    second_best: null,
    low: null,
    second_low: null,
  };
  const view: View = {
    ...{
      hand: 1,
      phase: "in_hand",
      board: [],
      pot: 0,
      pots: [],
      vacated: [],
      button: 0,
      turn: null,
      to_call: 0,
    },
    ...{ small_blind: 5, big_blind: 10, last_hand: false, standings: [], ante: 0 },
    ...{ variant: "no_limit_holdem", second_board: null, all_in_board: null, question: null, ahead: null },
    ...{
      in_time_bank: false,
      next_stakes: null,
      level: null,
      paused: false,
      next_seed: null,
      opened_secret: null,
    },
    ...{ table: 1, table_seat: 0, hands_left: null, tournament: null, next_variant: null },
    ...{ bomb_pot: false, bomb_pot_next: false, double_board: false, rest: [], second_rest: [] },
    seats: seats.map((it, seat) => ({ ...blank, seat, player: seat, involvement: "live", ...it })),
    ...change,
  };
  return { view, history: [], finished: false };
}

const board = ["2c", "7d", "9h", "Js", "Kd"];
const facingAllIn = scene({ pot: 110, turn: 1 }, { bet: 100 }, { bet: 10, stack: 90 });
const paidOut = scene({ phase: "between_hands", board }, { stack: 200, won: 200 }, {});

afterEach(() => vi.useRealTimers());

test("an all-in is called, dealt street by street, and only then paid", () => {
  const frames = framesBetween(facingAllIn, paidOut, 2000).filter((frame) => frame.holdMs > 0);
  const told = frames.map(({ view }) => [
    view.board.length,
    view.pot,
    view.seats[0]?.stack,
    view.seats[1]?.bet,
  ]);
  expect(told).toEqual([
    [0, 200, 0, 100],
    [0, 200, 0, 0],
    [3, 200, 0, 0],
    [4, 200, 0, 0],
    [5, 200, 0, 0],
    [5, 0, 200, 0],
  ]);
});

test.each([
  [5000, [1]],
  [0, [2]],
])("with a pause of %i ms, the next hand waits for the result or not", (pauseMs, expected) => {
  vi.useFakeTimers();
  const show = vi.fn<(hand: number) => void>();
  const framePlayer = new FramePlayer(({ view }) => show(view.hand));
  framePlayer.push(facingAllIn, pauseMs);
  framePlayer.push(paidOut, pauseMs);
  vi.advanceTimersByTime(3000);
  framePlayer.push(scene({ hand: 2 }), pauseMs);
  expect(show.mock.lastCall).toEqual(expected);
  vi.runAllTimers();
  expect(show.mock.lastCall).toEqual([2]);
});

function watch() {
  vi.useFakeTimers();
  const start = Date.now();
  const seen: { ms: number; view: View }[] = [];
  return { seen, framePlayer: new FramePlayer(({ view }) => seen.push({ ms: Date.now() - start, view })) };
}

test.each([null, board])(
  "the result stays to be read, and the next hand is not long held up",
  (second_board) => {
    const { seen, framePlayer } = watch();
    framePlayer.push(facingAllIn, 5000);
    framePlayer.push({ ...paidOut, view: { ...paidOut.view, second_board } }, 5000);
    vi.advanceTimersByTime(5000);
    framePlayer.push(scene({ hand: 2 }), 5000);
    vi.runAllTimers();
    const [result, next] = [seen.find(({ view }) => view.phase !== "in_hand")!, seen.at(-1)!];
    expect(next.ms - result.ms).toBe(2500);
    expect(next.ms).toBeLessThan(7200);
  },
);

test("a burst of hands skips to the last", () => {
  const { seen, framePlayer } = watch();
  for (let hand = 1; hand <= 5; hand++)
    for (const { view } of [facingAllIn, paidOut])
      framePlayer.push({ ...paidOut, view: { ...view, hand } }, 5000);
  vi.runAllTimers();
  expect(seen.filter(({ ms, view }) => ms > 0 && view.hand < 5)).toEqual([]);
  expect(seen.at(-1)?.ms).toBeLessThan(6500);
});

/** The outcome of a hand in which each `[pot, seat, amount]` was won. */
function told(seats: Partial<SeatView>[], ...wins: [number, number, number][]) {
  const history = wins.map(([pot, seat, amount], key) => ({
    key,
    event: { type: "won" as const, pot, seat, amount, board: 0, with: seats[seat]?.best?.category ?? null },
  }));
  return outcome(scene({}, ...seats).view, history, (player) => `P${player}`);
}

test("the result names a hand only when it was shown, and tells a split from a win", () => {
  const winner = { won: 50, best: { category: "high_card" as const, cards: board } };
  expect(told([winner, {}], [0, 0, 30], [1, 0, 20])).toEqual({
    main: { who: "P0", headline: "wins 50", detail: null },
    sidePots: null,
    cards: [],
  });
  const shown = { ...winner, shown: true };
  expect(told([shown, shown], [0, 0, 50], [0, 1, 50])?.main).toEqual({
    headline: "Split pot",
    detail: "King high",
  });
});

test("each pot is told with its winner, whose cards all stay lit", () => {
  const holding = (category: Category, card: string) => ({
    won: 1,
    shown: true,
    best: { category, cards: [card] },
  });
  const seats = [holding("flush", "As"), holding("two_pair", "Kd"), holding("pair", "2c")];
  expect(told([...seats.slice(0, 2), {}], [0, 0, 300], [1, 1, 1800])).toEqual({
    main: { who: "P0", headline: "wins 300", detail: "Main pot · Flush" },
    sidePots: { who: "P1", headline: "wins 1,800", detail: "Side pot · Two pair" },
    cards: ["As", "Kd"],
  });
  expect(told(seats, [0, 0, 300], [1, 1, 200], [2, 2, 100])?.sidePots?.detail).toBe("P1 200 · P2 100");
});

const withEvents = (scene: Scene, ...events: Event[]): Scene => ({
  ...scene,
  history: events.map((event, key) => ({ key, event })),
});

test("the two boards of a bomb pot are run out together", () => {
  const both = { double_board: true, second_board: ["3c", "4c", "5c", "6c", "8c"] };
  const flop = { ...facingAllIn.view, ...both, board: board.slice(0, 3), second_board: ["3c", "4c", "5c"] };
  const frames = framesBetween(
    { ...facingAllIn, view: flop },
    { ...paidOut, view: { ...paidOut.view, ...both } },
    2000,
  );
  const lengths = frames
    .filter(({ part }) => part === "run_out")
    .map(({ view }) => [view.board.length, view.second_board?.length]);
  expect(lengths).toEqual([
    [3, 3],
    [4, 4],
    [5, 5],
  ]);
});

test("paying the seven-deuce bounty does not look like a call", () => {
  const before = scene({ pot: 30 }, { bet: 20, stack: 80 }, { bet: 10, stack: 90 });
  const after = withEvents(
    scene({ phase: "between_hands" }, { stack: 135, won: 20 }, { stack: 65 }),
    { type: "won", seat: 0, amount: 20, pot: 0, board: 0, with: null },
    { type: "seven_deuce_paid", from: 1, to: 0, amount: 25 },
  );
  expect(framesBetween(before, after, 2000).map(({ part }) => part)).toEqual(["result", "present"]);
  expect(outcome(after.view, after.history, String)?.main.detail).toBe("Seven-deuce: 25 more");
});

test("another table's hand is not played out as the end of this one", () => {
  const elsewhere = { ...paidOut, view: { ...paidOut.view, table: 2 } };
  expect(framesBetween(facingAllIn, elsewhere, 2000).map(({ part }) => part)).toEqual(["present"]);
});

test("a quartered pot names who has the high and who shares the low", () => {
  const win = (seat: number, amount: number, low: boolean): Event => ({
    type: "won",
    seat,
    amount,
    pot: 0,
    board: 0,
    with: null,
    low,
  });
  const { view, history } = withEvents(
    scene({}, { won: 75 }, { won: 25 }),
    win(0, 50, false),
    win(0, 25, true),
    win(1, 25, true),
  );
  expect(outcome(view, history, (player) => `P${player}`)?.main).toEqual({
    headline: "Split pot",
    detail: "High: P0 · Low: P0 and P1",
  });
});
