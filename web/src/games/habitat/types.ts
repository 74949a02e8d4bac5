// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

/**
 * With two players, `clue` says which of a seat's two clues is meant. Left out, it is the first.
 */
export type Action = { "type": "question", seat: Seat, space: Space, clue?: number, } | { "type": "search" } & Spot | { "type": "cube" } & Spot | { "type": "disc" } & Spot | { "type": "return" } | { "type": "answer", space: Space, clue: number, fits: boolean, } | { "type": "no_space" } | { "type": "open", clues?: Array<Opening>, } | { "type": "extend" };

/**
 * Worded as in a puzzle file: `"on forest or desert"`, `"not within 3 of blue"`.
 */
export type Clue = string;

export type Color = "white" | "green" | "blue" | "black";

/**
 * One clue's tokens. Each seat has one colour, or with two players two.
 */
export type Colour = { seat: Seat,
/**
 * 0, or with two players 0 or 1.
 */
clue: number, };

export type Ending = { "reason": "found", seat: Seat, space: Space, } | { "reason": "keeper_silent", seat: Seat, } | { "reason": "keeper_left", seat: Seat, } | { "reason": "map_closed" } | { "reason": "stopped" };

/**
 * Everyone sees every event but `clues_dealt`.
 */
export type Event = { "type": "map_laid", map: Map, advanced: boolean, commitments: Array<string>, } | { "type": "clues_dealt", seat: Seat, clues: Array<Clue>, } | { "type": "turn_began", seat: Seat, opening: boolean, } | { "type": "questioned", seat: Seat, target: Colour, space: Space, } | { "type": "searched", by: Colour, space: Space, repeated: boolean, } | { "type": "asked", of: Colour, space: Space, } | { "type": "owed", seat: Seat, kind: Kind, } | { "type": "placed" } & Token | { "type": "placed_none", seat: Seat, kind: Kind, } | { "type": "skipped", seat: Seat, } | { "type": "absent", seat: Seat, } | { "type": "returned", seat: Seat, } | { "type": "left", seat: Seat, } | { "type": "host_changed", player: Player, } | { "type": "extended", seat: Seat, seconds: number, } | { "type": "ended", ending: Ending, } | { "type": "opened", seat: Seat, clues: Array<Clue>, } | { "type": "audited", findings: Array<Finding>, };

export type Fault = "false_answer" | "false_placement" | "false_no_space" | "not_opened";

/**
 * Something that a seat's opened clue shows to be wrong.
 */
export type Finding = { seat: Seat, fault: Fault,
/**
 * The false token, or a space that the missing one could have gone on.
 */
space: Space | null, };

export type Kind = "disc" | "cube";

export type Map = {
/**
 * Nine rows of twelve letters: F, D, S, M or W.
 */
terrain: Array<string>, bear: Array<Space>, cougar: Array<Space>, structures: Array<Structure>, };

/**
 * A clue with the salt that hides it. There are only 48 clues, so a bare hash would hide nothing.
 */
export type Opening = { clue: Clue, salt: string, };

export type Options = { advanced: boolean,
/**
 * A puzzle file's text, to play in place of a fresh puzzle. Others see only `""`.
 */
puzzle: string | null,
/**
 * The text of a sealed map. The server then has no clues, and each player's own keeper answers.
 */
sealed: string | null,
/**
 * The room is for exactly this many. A puzzle of four clues can be for two or for four.
 */
players: number | null,
/**
 * How long a player may be away before they are skipped, and how long keepers have to open their clues.
 */
grace_seconds: number,
/**
 * How long a player's own keeper may take over an answer. Left out, it follows a given `grace_seconds`.
 */
keeper_seconds: number,
/**
 * How long anyone may take over a move before they are skipped.
 */
turn_seconds: number, };

/**
 * One person or bot in one room. Nobody else ever gets this id, so secrets are addressed to it
 * and not to a seat. Someone who leaves and returns has the same id, perhaps in another seat.
 */
export type Player = number;

export type Presence = "playing" | "absent" | "left";

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

export type SeatView = { seat: Seat, player: Player, presence: Presence,
/**
 * In a sealed room, for each clue: SHA-256 of `salt:clue`.
 */
commitments: Array<string>,
/**
 * Null until the end. Empty if they did not open them.
 */
opened: Array<Clue> | null, };

export type Shape = "stone" | "shack";

/**
 * A column from A to L and a row from 1 to 9: `"C7"`. Spaces sort by column, then row.
 */
export type Space = string;

export type Spot = { space: Space, clue?: number, };

export type Structure = { space: Space, kind: Shape, color: Color, };

export type Timer = { "type": "absence", seat: Seat, } | { "type": "turn" } | { "type": "keeper" };

export type Token = { space: Space, seat: Seat, kind: Kind,
/**
 * Only with two players.
 */
clue?: number, };

export type View = { map: Map, advanced: boolean, sealed: boolean,
/**
 * Your own. Null for a spectator, in a sealed room, and with two players.
 */
clue: Clue | null,
/**
 * With two players, your own two. Empty for a spectator and in a sealed room.
 */
clues?: Array<Clue>,
/**
 * Clockwise. Seat numbers may have gaps.
 */
players: Array<SeatView>,
/**
 * In the order in which they were placed.
 */
tokens: Array<Token>, opening: boolean, turn: Seat | null, waiting: Wait | null,
/**
 * The space of a search that is under way, or whose penalty is.
 */
searching: Space | null,
/**
 * Who found the creature. In a sealed room, the audit can still cost them the game.
 */
winner: Seat | null, ending: Ending | null,
/**
 * Null until every seat has opened its clues or failed to.
 */
findings: Array<Finding> | null, };

/**
 * What the board is waiting for.
 */
export type Wait = { "for": "move", seat: Seat, } | { "for": "token", seat: Seat, kind: Kind, } | { "for": "answer", seat: Seat, clue: number, space: Space, };
