/** A place at the table, from 0. The seats of a game may have gaps. */
export type Seat = number;
export type Options = Record<string, unknown>;

/** All that a game remembers. It must be plain JSON. */
export interface State {
  /** Everyone sees this. */
  shared: unknown;
  /** Each seat sees its own entry. */
  own?: Record<Seat, unknown>;
  /** Each entry is seen by its `seats`. */
  teams?: Record<string, { seats: Seat[] }>;
  /** Nobody sees this. */
  secret?: unknown;
}

export interface Game<S extends State = State, O = Options> {
  /** From a-z, 0-9, - and _. */
  id: string;
  name: string;
  /** With `joinLate`, people can take a seat after the start. */
  players: { min: number; max: number; joinLate?: boolean };
  tagline?: string;
  /** An emoji, or the name of a file in `public`. */
  icon?: string;
  /** How to play. An empty line ends a paragraph, `# ` begins a heading, and `- ` an item of a list. */
  rules?: string;
  /** The lobby draws a form from these. */
  options?: { [Name in keyof O]-?: Schema & { default: O[Name] } };
  /** The English catalogue, by code. Each other language has a file `messages/LANGUAGE.json`. */
  messages?: Record<string, string>;
  /** Nobody is sent an update for another's move of which they may see nothing. */
  hideActivity?: boolean;

  setup: (context: Omit<Context<S, O>, "state">) => S;
  moves: Record<string, Move<S, O>>;
  /** The game begins in the first. */
  phases?: Record<string, Phase<S, O>>;
  /** A clock for moves that are `onTurn`. When it runs out, `timeout` is called and the turn passes. */
  turns?: { seconds: Seconds<S, O>; timeout?: Hook<SeatContext<S, O>> };
  /** What happens when a timer that `setTimer` has started runs out. */
  timers?: Record<string, Hook<Context<S, O>>>;
  onJoin?: Hook<SeatContext<S, O>>;
  /** Without it, the game ends when a player leaves. */
  onLeave?: Hook<SeatContext<S, O>>;
  /** The host has ended the game, or everyone has gone. It may call `finish`, to give a result. */
  onEnd?: Hook<Context<S, O>>;
  /** Where a seat's chat goes now. Nothing means to everyone. */
  chat?: (context: SeatContext<S, O>) => { to: Seat[]; label: Text } | { closed: Text } | undefined;
  /** Each returns an action. Every game has the bot `random`, which can be replaced here. */
  bots?: Record<string, (seen: Viewpoint<S, O> & { legal: Legal[]; random: Random }) => Action | undefined>;
}

export interface Move<S extends State = State, O = Options> {
  /** The phases in which it can be made. The default is all. */
  phase?: string | string[];
  /** Only the seat whose turn it is can make it. */
  onTurn?: boolean;
  /** A player can make one such move in each phase. */
  once?: boolean;
  /** The game does not wait for it. */
  optional?: boolean;
  /** The arguments that this seat may choose from. The default is one offer with no arguments. */
  offers?: Offer[] | ((seen: Viewpoint<S, O>) => Offer[]);
  /** Arguments that cannot be listed, such as free text. The player fills in those that an offer leaves out. */
  input?: Record<string, Schema>;
  /** Changes the state in place. It is only called with arguments that were offered, or that fit `input`. */
  play(this: void, context: SeatContext<S, O>, args: Record<string, unknown>): void;
}

/** A phase ends when its time runs out, or when it has moves and nobody has one left. */
export interface Phase<S extends State = State, O = Options> {
  seconds?: Seconds<S, O>;
  begin?: Hook<Context<S, O>>;
  end?: Hook<Context<S, O>>;
  /** The phase that follows, unless `end` enters another. The default is the same one again. */
  next?: string;
}

export interface Context<S extends State = State, O = Options> {
  readonly state: S;
  /** The seats that are taken, in order. */
  readonly seats: Seat[];
  readonly options: O;
  /** Only in a game with phases. */
  readonly phase: string;
  /** Only in a game with a move that is `onTurn`. */
  readonly turn: Seat;
  readonly random: Random;
  /** What stands for a player's name in a narration, a result or a text of the state. */
  name: (seat: Seat) => string;
  /** One of the game's `messages`, which each player reads in their own language. */
  say: (code: string, params?: Params) => Said;
  /** Says what has happened, to everyone or only `to` some seats. */
  narrate: (text: Text, to?: Seat[]) => void;
  /** Begins a phase once this function has returned. The `end` of the present phase is not called. */
  enter: (phase: string) => void;
  /** Gives the turn to this seat, or else to the next. */
  endTurn: (seat?: Seat) => void;
  /** Starts one of the game's `timers`, or starts it again. Everyone can see that it runs. */
  setTimer: (name: string, seconds: number) => void;
  cancelTimer: (name: string) => void;
  /** Ends the game once this function has returned. */
  finish: (result?: Result) => void;
  /** Refuses the move with a message for its player, and undoes all that it has changed. */
  refuse: (message: Text) => never;
}

export interface SeatContext<S extends State = State, O = Options> extends Context<S, O> {
  readonly seat: Seat;
}

/** What one seat may know. */
export interface Viewpoint<S extends State = State, O = Options> {
  shared: S["shared"];
  own: NonNullable<S["own"]>[Seat];
  /** The teams that the seat is in. */
  teams: Partial<NonNullable<S["teams"]>>;
  seat: Seat;
  seats: readonly Seat[];
  options: O;
  phase: string;
  turn: Seat;
}

/** What a screen is given. */
export interface View<S extends State = State> {
  shared: S["shared"];
  /** Null for a spectator. */
  own: NonNullable<S["own"]>[Seat] | null;
  teams?: Partial<NonNullable<S["teams"]>>;
  phase?: string;
  turn?: Seat;
  /** Every secret, after a `finish` with `reveal`. */
  revealed?: Omit<S, "shared">;
}

export interface Result {
  winners?: Seat[];
  headline?: Text;
  teams?: { name: Text; seats: Seat[]; score?: number }[];
  scores?: Record<Seat, number>;
  /** Shows every secret to everyone. */
  reveal?: boolean;
}

export type Params = Record<string, string | number | boolean>;

/** What `say` returns. It is plain JSON, so the state can hold it. */
export interface Said {
  code: string;
  params: Params;
  /** In English. */
  text: string;
}

/** A string reads the same in every language. */
export type Text = string | Said;

export interface Random {
  /** A whole number from 0 to `bound - 1`. */
  below: (bound: number) => number;
  pick: <Item>(items: readonly Item[]) => Item;
  /** Returns a shuffled copy. */
  shuffle: <Item>(items: readonly Item[]) => Item[];
}

/** The part of JSON Schema that Parlor checks, and draws forms for. */
export interface Schema {
  type?: "string" | "integer" | "number" | "boolean" | "array" | "object";
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  /** The default is 1,000, and so is that of `maxItems`. */
  maxLength?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A move's arguments. With `optional`, the game does not wait for this offer. */
export type Offer = Record<string, unknown> & { optional?: boolean };
/** A move's name as `type`, and its arguments. */
export type Action = Record<string, unknown> & { type: string };
/** An action that can be sent as it is. One with a `schema` holds an example of its input. */
export type Legal<A = Action> = A & { optional?: boolean; schema?: Schema };

type Hook<C> = (context: C) => void;
/** Null means no limit. */
type Seconds<S extends State, O> = number | ((context: Context<S, O>) => number | null);
