// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type Action = { "type": "swap", from: Tile, to: Tile, } | { "type": "point", tile: number, } | { "type": "ask", at: Tile, letter?: Letter, } | { "type": "withdraw" };

/**
 * Eight rows of eight capital letters.
 */
export type Board = Array<string>;

/**
 * The whole team sees every event. Words and scores are in the events, so a game keeps them whatever list comes later.
 */
export type Event = { "type": "board_laid", board: Board, day: number | null, } | { "type": "list_chosen", list: string, } | { "type": "swapped", seat: Seat, from: Tile, to: Tile, } | { "type": "scored", score: number, formed: Array<Word>, broken: Array<Word>, } | { "type": "best_reached", at: Timestamp, } | { "type": "signalled" } & Signal | { "type": "withdrawn", seat: Seat, } | { "type": "joined", seat: Seat, player: Player, } | { "type": "left", seat: Seat, } | { "type": "day_ended" };

/**
 * `"A"` to `"Z"`.
 */
export type Letter = string;

export type Options = {
/**
 * Alone with all four quadrants, on a board of its own, outside the ranking.
 */
practice: boolean, };

/**
 * One person or bot in one room. Nobody else ever gets this id, so secrets are addressed to it
 * and not to a seat. Someone who leaves and returns has the same id, perhaps in another seat.
 */
export type Player = number;

export type ScoredWord = {
/**
 * The same word is earlier in the list, so this one adds nothing.
 */
repeat: boolean,
/**
 * In lower case.
 */
word: string, points: number,
/**
 * Of its first letter.
 */
row: number, column: number, across: boolean, };

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

/**
 * A player points at a tile, or asks for a letter there.
 */
export type Signal = { seat: Seat, at: Tile,
/**
 * `"vowel"`, or a letter.
 */
ask: string | null, };

/**
 * A place on the board: `[row, column]`, from 0.
 */
export type Tile = [number, number];

export type Timer = { "type": "midnight" };

/**
 * Milliseconds since 1970 began, in UTC.
 */
export type Timestamp = number;

/**
 * The same for the whole team.
 */
export type View = { board: Board,
/**
 * The board as it was laid, the same for every team on this day.
 */
start: Board, score: number,
/**
 * The team's result.
 */
best: number, swaps: number, swaps_to_best: number, words: Array<ScoredWord>,
/**
 * By quadrant: top left, top right, bottom left, bottom right.
 */
owners: [Player | null, Player | null, Player | null, Player | null],
/**
 * From 1970, in UTC. Null in practice.
 */
day: number | null,
/**
 * The word list's name.
 */
list: string, signals: Array<Signal>, };

/**
 * A word on the board that is not inside a longer one.
 */
export type Word = {
/**
 * In lower case.
 */
word: string, points: number,
/**
 * Of its first letter.
 */
row: number, column: number, across: boolean, };
