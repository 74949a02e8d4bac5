import type { Component } from "svelte";
import type { EventPage, GameSummary, Player, RoomLobby, Seat, Seq } from "@parlor/client";
import type { Refusals } from "../app/refusals";

/** The JSON types of one game, generated from its crate. */
export interface GameTypes {
  options: unknown;
  view: unknown;
  action: unknown;
  event: unknown;
  timer: unknown;
}

/** An entry of `legal`. It can be sent just as it is. */
export type Offer<Action> = Action & { min?: number; max?: number; optional?: boolean };

export interface Clock<Timer> {
  timer: Timer;
  /** This time is on the `performance.now()` scale. */
  endsAt: number;
  totalMs: number;
}

/** An event of the room, for a table that shows a log of the game. `key` orders it among the entries of `history`. */
export interface Notice {
  key: number;
  text: string;
}

/** A short phrase about the room's options, or a warning that players should read before they sit down. */
export type Term = string | { warning: string };

export interface LateEntry {
  isClosed?: boolean;
  notice?: string;
}

/** All that a table is given. It draws `view` and offers `legal`; it knows no rules. */
export interface TableProps<G extends GameTypes> {
  room: string;
  seq: Seq;
  view: G["view"];
  /** Empty in a finished game or a replay, and while reconnecting. */
  legal: Offer<G["action"]>[];
  seat: Seat | null;
  /** Names, presence, the host and the status. */
  lobby: RoomLobby;
  options: G["options"];
  clocks: Clock<G["timer"]>[];
  /** The game's most recent events, oldest first, also after a reload. `key` is unique and rises. */
  history: { key: number; event: G["event"] }[];
  notices: Notice[];
  /** The game's most recent narration, oldest first, with the names filled in. */
  story: Notice[];
  /** The table is on a shared screen, which is watched from a distance and never touched. */
  shared?: boolean;
  /** With the `key` of an entry of `history`, the name of whoever was that player then. */
  nameOf: (player: Player, key?: number) => string;
  /**
   * Resolves to false after a refusal, which the shell has already shown. It never rejects.
   * A `quiet` action is one that the player did not ask for: it is never stale, and a refusal is not shown.
   */
  act: (action: G["action"], manner?: { quiet?: boolean }) => Promise<boolean>;
  /** The text of one of the game's reports, now or after record `at`. It rejects with a `ParlorError`. */
  report: (name: string, at?: Seq) => Promise<string>;
  /** Reads the room's log as this viewer saw it, for what is older than `history`. A replay has none. */
  past?: { events: (after: Seq) => Promise<EventPage>; view: (at: Seq) => Promise<G["view"]> };
  /** Moves the viewer to a free seat during play. It rejects with a `ParlorError`. */
  moveTo?: (seat: Seat) => Promise<unknown>;
  /** While this is set, the shell hides a finished game's result, so that the table can animate the end. */
  holdResult: (held: boolean) => void;
  /**
   * Only on the replay page, where the next moment may be any other, so nothing should be played out.
   * `end` is the last view of a finished game, for whatever it opened then.
   */
  replay?: { end?: G["view"] };
}

/** A moment of a replay. The entries of `history` from the key `first` on are its own. */
export type Scene<G extends GameTypes> = Pick<TableProps<G>, "view" | "lobby" | "history" | "nameOf"> & {
  first: number;
};

export interface OptionsProps<G extends GameTypes> {
  /** Bindable. What is left out takes the server's default. */
  options: Partial<G["options"]>;
  defaults: G["options"];
  /** The JSON Schema of the options, if the game has one. */
  schema?: unknown;
  script: Pick<GameSummary, "version" | "languages">;
}

export interface PreparationProps<G extends GameTypes> {
  room: string;
  lobby: RoomLobby;
  options: G["options"];
  seat: Seat | null;
  /**
   * Moves the reader to this seat, in exchange with a holder who has not chosen it. It rejects with a
   * `ParlorError`, whose code is `seat_taken` if someone else has chosen it.
   */
  chooseSeat: (seat: Seat) => Promise<void>;
}

/** The default export of `games/ID/index.ts`. The shell finds it by folder name, and loads it when needed. */
export interface GameModule<G extends GameTypes> {
  Table: Component<TableProps<G>>;
  /** The fields of the form that makes a room. */
  Options: Component<OptionsProps<G>, object, "options">;
  /** The options that suit only one room, such as a puzzle. They are neither remembered nor saved. */
  singleUseOptions?: string[];
  /** Short phrases for the invitation and the waiting room, such as "Blinds 5/10". `options` are as they stand now. */
  describe: (options: G["options"], room: Pick<RoomLobby, "game" | "forked" | "status">) => Term[];
  /** For a game in play whose options limit late entry: whether it has closed, or else what a seat costs. */
  lateEntry?: (options: G["options"]) => LateEntry;
  /** A panel of the waiting room, for what players must do before the start. */
  Preparation?: Component<PreparationProps<G>>;
  /** Says what the game plays out before it ends at the host's request. The default speaks of a round. */
  endingNotice?: string;
  /** The game's own refusals, in the player's language. */
  refusals?: (options: G["options"]) => Refusals | Promise<Refusals>;
  /** Returns sentences on what happened at a moment of a replay. Without it, the events' own fields are shown. */
  narrate?: (scene: Scene<G>) => string[];
  /** For a daily game: draws what the server gives for a team of a past day. */
  Replay?: Component<{ replay: unknown }>;
}

/** The default export of `games/ID/card.ts`: what the home page shows. It is in the first download, so keep it small. */
export interface GameCard {
  /** It replaces the server's name, for a game whose name differs between languages. */
  name?: string;
  tagline: string;
  Icon: Component;
  /** Returns a room's title when its options make the game's name wrong, as with Omaha in a hold'em room. */
  title?: (options: unknown) => string | undefined;
  /** Returns a note for "Play again" when the next room will differ from this one. */
  rematchNotice?: (options: unknown) => string | undefined;
  /** For a daily game: the options of a solo game outside the ranking. */
  practice?: object;
}
