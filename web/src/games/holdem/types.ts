// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type Action = { "type": "fold" } | { "type": "check" } | { "type": "call" } | { "type": "raise", to: Chips, } | { "type": "sit_in" } | { "type": "rebuy" };

/**
 * The five cards that play.
 */
export type BestHand = { category: Category, cards: Array<Card>, };

/**
 * A rank from `23456789TJQKA`, then a suit from `cdhs`: `"As"`.
 */
export type Card = string;

export type Category = "high_card" | "pair" | "two_pair" | "three_of_a_kind" | "straight" | "flush" | "full_house" | "four_of_a_kind" | "straight_flush";

/**
 * A whole number of chips.
 */
export type Chips = number;

/**
 * A player who is dealt in, with their stack before the blinds.
 */
export type Entry = { seat: Seat, player: Player, stack: Chips, };

/**
 * Everyone sees every event but `shuffled` and `dealt`. In the events of a hand, `seat` means
 * whoever was dealt in there, even if they have left since.
 */
export type Event = { "type": "hand_started", hand: number, variant: Variant, positions: Positions, least_bet: Chips, players: Array<Entry>, } | { "type": "shuffled", deck: Array<Card>, } | { "type": "posted", seat: Seat, post: Post, amount: Chips, due: Chips, } | { "type": "dealt", seat: Seat, cards: Array<Card>, } | { "type": "to_act", seat: Seat, } | { "type": "folded", seat: Seat, timed_out?: boolean, } | { "type": "checked", seat: Seat, timed_out?: boolean, } | { "type": "called", seat: Seat, amount: Chips, all_in: boolean, } | { "type": "bet", seat: Seat, to: Chips, all_in: boolean, } | { "type": "raised", seat: Seat, to: Chips, all_in: boolean, } | { "type": "returned", seat: Seat, amount: Chips, } | { "type": "running_twice" } | { "type": "board_dealt", cards: Array<Card>, } | { "type": "shown", seat: Seat, cards: Array<Card>, } | { "type": "mucked", seat: Seat, } | { "type": "won", seat: Seat, amount: Chips, pot: number, board: number, with: Category | null, } | { "type": "hand_ended" } | { "type": "sat_down", seat: Seat, player: Player, } | { "type": "stood_up", seat: Seat, player: Player, } | { "type": "bought_in", seat: Seat, player: Player, amount: Chips, } | { "type": "sat_out", seat: Seat, player: Player, } | { "type": "sat_in", seat: Seat, player: Player, } | { "type": "missed_blind", seat: Seat, amount: Chips, } | { "type": "waiting" } | { "type": "last_hand" };

/**
 * A seat's part in the hand.
 */
export type Involvement = "not_dealt_in" | "live" | "all_in" | "folded" | "mucked";

/**
 * What a player last did on this street.
 */
export type Move = "check" | "call" | "bet" | "raise";

export type Options = { seats: number,
/**
 * What each player sits down with, and what a rebuy brings.
 */
stack: Chips, small_blind: Chips, big_blind: Chips, turn_seconds: number,
/**
 * Between hands.
 */
pause_seconds: number, };

export type Phase = "waiting" | "in_hand" | "between_hands";

/**
 * One person or bot in one room. Nobody else ever gets this id, so secrets are addressed to it
 * and not to a seat. Someone who leaves and returns has the same id, perhaps in another seat.
 */
export type Player = number;

/**
 * The button and the small blind may be on empty seats.
 */
export type Positions = { button: Seat, small_blind: Seat, big_blind: Seat, };

/**
 * A forced bet. All but the ante count toward a call.
 */
export type Post = "ante" | "small_blind" | "big_blind" | "straddle" | "missed_blind";

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

export type SeatView = { seat: Seat, player: Player, stack: Chips, sitting_out: boolean, involvement: Involvement,
/**
 * Null when you may not see them.
 */
cards: Array<Card> | null,
/**
 * Whether everyone can see `cards`.
 */
shown: boolean,
/**
 * From the flop on, where you can see `cards`.
 */
best: BestHand | null,
/**
 * On this street.
 */
bet: Chips, last_move: Move | null,
/**
 * From all pots of this hand.
 */
won: Chips, };

export type Standing = { player: Player, bought: Chips,
/**
 * For someone who left, what they left with.
 */
stack: Chips,
/**
 * `stack` less `bought`. Chips in the pot count for nobody.
 */
net: number, };

export type Timer = { "type": "turn" } | { "type": "next_hand" };

export type Variant = "no_limit_holdem" | "pot_limit_omaha";

/**
 * Between hands it still shows the last one.
 */
export type View = {
/**
 * From 1.
 */
hand: number, phase: Phase, board: Array<Card>,
/**
 * Every chip that is in no stack, this street's bets included.
 */
pot: Chips,
/**
 * The main pot and then the side pots, without this street's bets.
 */
pots: Array<Chips>,
/**
 * By seat, and null when empty.
 */
seats: Array<SeatView | null>,
/**
 * The hands of players who have since left the seat. One that is all-in can still win.
 */
vacated: Array<SeatView>,
/**
 * It may be an empty seat.
 */
button: Seat, turn: Seat | null,
/**
 * What a call would cost the seat whose turn it is.
 */
to_call: Chips, small_blind: Chips, big_blind: Chips,
/**
 * The game ends after this hand.
 */
last_hand: boolean,
/**
 * Everyone who has played, best result first.
 */
standings: Array<Standing>, };
