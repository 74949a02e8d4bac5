// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type Action = { "type": "throw", hand: Hand, };

export type Event = { "type": "threw", seat: Seat, } | { "type": "chose", seat: Seat, hand: Hand, } | { "type": "revealed" } & Round | { "type": "forfeited", seat: Seat, } | { "type": "carried_over", played: number, scores: [number, number], };

export type Hand = "rock" | "paper" | "scissors";

export type Options = { rounds: number, };

/**
 * A round that both have thrown in.
 */
export type Round = { hands: [Hand, Hand], winner: Seat | null, };

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

export type Timer = { "type": "absence", seat: Seat, };

export type View = {
/**
 * From 1. It stays on the last round when the game is over.
 */
round: number, rounds: number, scores: [number, number], thrown: [boolean, boolean],
/**
 * Your own throw in this round.
 */
hand: Hand | null, last: Round | null, forfeited: Seat | null, };
