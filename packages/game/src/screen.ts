// A screen runs in a sandboxed frame, and talks to Parlor's page by the messages that docs/tables.md lists.
import { formatter } from "./messages";
import type { Action, Legal, Options, Params, Seat, State, View } from "./types";

/** All that a screen draws. In a replay, any moment may follow any other. */
export interface Moment<S extends State = State, A = Action, O = Options> {
  view: View<S>;
  /** Empty for a spectator, in a replay and while reconnecting. */
  legal: Legal<A>[];
  seat: Seat | null;
  status: "playing" | "finished";
  /** "shared" is the television's view. */
  display: "own" | "shared" | "replay";
  /** By seat, with null for an empty one. Players type these, so never use them as HTML. */
  names: (string | null)[];
  /** The seats of those who have lost their connection. */
  away: Seat[];
  options: O;
  /** The latest narration, oldest first, with the names filled in. */
  story: string[];
  /** `endsAt` is on the scale of `performance.now()`. A phase's timer is "phase", and a turn's "turn". */
  clocks: { timer: string; endsAt: number; totalMs: number }[];
  theme: "light" | "dark";
  /** Fills in the names in a text that the rules made with `name(seat)`. */
  withNames: (text: string) => string;
  /** The language of `say`, such as "de": the player's own if the game has a catalogue in it, or else "en". */
  language: string;
  /** One of the game's `messages`, with the names filled in. */
  say: (code: string, params?: Params) => string;
}

export type SentMoment = Omit<Moment, "clocks" | "withNames" | "say"> & {
  clocks: { timer: string; leftMs: number; totalMs: number }[];
  /** The names by player. */
  people: Record<number, string>;
  /** The catalogue in `language`. */
  messages: Record<string, string>;
};

export type ToScreen =
  { parlor: "moment"; moment: SentMoment } | { parlor: "acted"; id: number; stored: boolean };

export type FromScreen =
  | { parlor: "ready" }
  | { parlor: "act"; id: number; action: unknown; follows: boolean }
  | { parlor: "failed"; message: string };

const listeners = new Set<(moment: Moment) => void>();
const unanswered = new Map<number, { text: string; resolve: (stored: boolean) => void }>();
let latest: Moment | undefined;
let lastId = 0;
let isConnected = false;

/** Calls `draw` with the present moment, and after every change. It returns a function that stops that. */
export function onMoment<M extends Moment<State, unknown, unknown> = Moment>(
  draw: (moment: M) => void,
): () => void {
  const listener = draw as unknown as (moment: Moment) => void;
  connect();
  listeners.add(listener);
  if (latest) listener(latest);
  return () => void listeners.delete(listener);
}

/**
 * Resolves to true once the action is stored, and to false after a refusal, which Parlor has already shown.
 * The same action again, while the first is on its way, counts as a double tap and is dropped.
 */
export function act<A extends { type: string }>(action: A): Promise<boolean> {
  const [id, text] = [++lastId, JSON.stringify(action)];
  if ([...unanswered.values()].some((earlier) => earlier.text === text)) return Promise.resolve(false);
  send({ parlor: "act", id, action: JSON.parse(text), follows: unanswered.size > 0 });
  return new Promise((resolve) => unanswered.set(id, { text, resolve }));
}

function connect(): void {
  if (isConnected) return;
  isConnected = true;
  addEventListener(
    "message",
    ({ source, data }: MessageEvent<ToScreen>) => source === parent && receive(data),
  );
  addEventListener("error", ({ message }) => {
    // Browsers report this as an error, though nothing has failed.
    if (!message.startsWith("ResizeObserver")) send({ parlor: "failed", message });
  });
  send({ parlor: "ready" });
}

function receive(message: ToScreen): void {
  if (message.parlor === "acted") {
    unanswered.get(message.id)?.resolve(message.stored);
    unanswered.delete(message.id);
  } else if (message.parlor === "moment") {
    const { clocks, people, messages, ...rest } = message.moment;
    const format = formatter(rest.language, messages);
    const withNames = (text: string) =>
      text.replace(/\{player:(\d+)\}/g, (_, id) => people[Number(id)] ?? "…");
    const moment = (latest = {
      ...rest,
      clocks: clocks.map(({ timer, leftMs, totalMs }) => ({
        timer,
        endsAt: performance.now() + leftMs,
        totalMs,
      })),
      withNames,
      say: (code: string, params?: Params) => withNames(format(code, params) ?? code),
    });
    Object.assign(document.documentElement.dataset, { theme: moment.theme, display: moment.display });
    if (Object.keys(messages).length > 0) document.documentElement.lang = moment.language;
    listeners.forEach((listener) => listener(moment));
  }
}

function send(message: FromScreen): void {
  parent.postMessage(message, "*");
}
