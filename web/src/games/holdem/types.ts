// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type Action = { "type": "fold" } | { "type": "check" } | { "type": "call" } | { "type": "raise", to: Chips, } | { "type": "show" } | { "type": "muck" } | { "type": "run_it_twice" } | { "type": "run_it_once" } | { "type": "choose_variant", variant: Variant, } | { "type": "rabbit_hunt" } | { "type": "check_fold_ahead", street: number, } | { "type": "call_ahead", street: number, amount: Chips, } | { "type": "cancel_ahead" } | { "type": "sit_out" } | { "type": "sit_in" } | { "type": "wait_for_blind" } | { "type": "straddle", on: boolean, } | { "type": "rebuy" } | { "type": "add_on" } | { "type": "watch", table: number | null, } | { "type": "top_up", amount: Chips, } | { "type": "add_entropy", hand: number, entropy?: Digest, } | { "type": "approve", player: Player, } | { "type": "decline", player: Player, } | { "type": "pause" } | { "type": "resume" } | { "type": "set_blinds", big_blind: Chips, small_blind?: Chips, ante?: Chips, } | { "type": "correct_stack", player: Player, to: Chips, } | { "type": "announce_last_hands", hands: number, } | { "type": "cancel_last_hands" } | { "type": "call_bomb_pot", on: boolean, } | { "type": "set_clock", minute: number, };

export type AddOn = { chips: Chips, price: Chips, };

/**
 * A move chosen ahead of turn.
 */
export type Ahead = "check_fold" | "call";

/**
 * The five cards that play.
 */
export type BestHand = { category: Category, cards: Array<Card>, };

export type BombPot = {
/**
 * One or two.
 */
boards: number, };

/**
 * A hand in which everyone pays `ante`, there are no blinds, and the betting starts on the flop.
 */
export type BombPots = { ante: Chips,
/**
 * One hand in so many is a bomb pot. With 0, only those that the host calls are.
 */
every: number, double_board: boolean, };

/**
 * A rank from `23456789TJQKA`, then a suit from `cdhs`: `"As"`.
 */
export type Card = string;

export type Category = "high_card" | "pair" | "two_pair" | "three_of_a_kind" | "straight" | "flush" | "full_house" | "four_of_a_kind" | "straight_flush";

/**
 * Chips that wait for the host's approval, or for the hand to end.
 */
export type ChipRequest = { amount: Chips, approved: boolean, };

/**
 * A whole number of chips.
 */
export type Chips = number;

/**
 * 32 bytes, as 64 hexadecimal digits.
 */
export type Digest = string;

/**
 * A player who is dealt in, with their stack before the blinds.
 */
export type Entry = { seat: Seat, player: Player, stack: Chips, };

/**
 * Everyone sees an event unless it says otherwise. Of several tables, only those who look at one see its events. In the events of a hand, `seat` means
 * whoever was dealt in there, even if they have left since.
 */
export type Event = { "type": "hand_started", hand: number, variant: Variant, positions: Positions, small_blind: Chips, big_blind: Chips, ante: Chips, players: Array<Entry>, bomb_pot?: BombPot,
/**
 * In a room with several.
 */
table?: number, } | { "type": "shuffled", deck: Array<Card>, key: Digest | null, } | { "type": "posted", seat: Seat, post: Post, amount: Chips, due: Chips, } | { "type": "dealt", seat: Seat, cards: Array<Card>, } | { "type": "to_act", seat: Seat, } | { "type": "asked", seat: Seat, question: Question, } | { "type": "time_bank_used", seat: Seat, seconds: number, } | { "type": "chose_ahead", seat: Seat, choice: Ahead | null, } | { "type": "folded", seat: Seat, timed_out?: boolean, } | { "type": "checked", seat: Seat, timed_out?: boolean, } | { "type": "called", seat: Seat, amount: Chips, all_in: boolean, } | { "type": "bet", seat: Seat, to: Chips, all_in: boolean, } | { "type": "raised", seat: Seat, to: Chips, all_in: boolean, } | { "type": "returned", seat: Seat, amount: Chips, } | { "type": "run_chosen", seat: Seat, twice: boolean, } | { "type": "running_twice" } | { "type": "board_dealt", cards: Array<Card>, } | { "type": "shown", seat: Seat, cards: Array<Card>, } | { "type": "mucked", seat: Seat, } | { "type": "won", seat: Seat, amount: Chips, pot: number, board: number, with: Category | null,
/**
 * The share is the low hand's, and `with` is null.
 */
low?: boolean, } | { "type": "hand_ended" } | { "type": "would_have_come", cards: Array<Card>, board: number, } | { "type": "seven_deuce_paid", from: Seat, to: Seat, amount: Chips, } | { "type": "variant_chosen", seat: Seat, variant: Variant, timed_out?: boolean, } | { "type": "bomb_pot_called", on: boolean, } | { "type": "sat_down", seat: Seat, player: Player, } | { "type": "stood_up", seat: Seat, player: Player, } | { "type": "changed_seat", player: Player, from: Seat, to: Seat, } | { "type": "chips_requested", seat: Seat, player: Player, amount: Chips, approved: boolean, } | { "type": "request_approved", seat: Seat, player: Player, } | { "type": "request_dropped", seat: Seat, player: Player, declined: boolean, } | { "type": "stack_corrected", seat: Seat, player: Player, from: Chips, to: Chips, } | { "type": "bought_in", seat: Seat, player: Player, amount: Chips, } | { "type": "sat_out", seat: Seat, player: Player, } | { "type": "sat_in", seat: Seat, player: Player, } | { "type": "waiting_for_blind", seat: Seat, player: Player, } | { "type": "straddle_chosen", seat: Seat, on: boolean, } | { "type": "missed_blind", seat: Seat, amount: Chips, } | { "type": "host_changed", player: Player, } | { "type": "co_host_changed", player: Player, co_host: boolean, } | { "type": "paused" } | { "type": "resumed" } | { "type": "stakes_set", stakes: Stakes, } | { "type": "minute_passed" } | { "type": "clock_set", minute: number, } | { "type": "break_started" } | { "type": "break_ended" } | { "type": "entered", player: Player, seat: Seat, chips: Chips, paid: Chips, rebuy: boolean, } | { "type": "added_on", player: Player, chips: Chips, paid: Chips, } | { "type": "rebuys_awaited" } | { "type": "entry_closed" } | { "type": "knocked_out", player: Player, } | { "type": "bounty_won", player: Player, of: Player, amount: Chips, } | { "type": "placed", player: Player, place: number, } | { "type": "waiting" } | { "type": "last_hands", hands: number | null, } | { "type": "last_hand" } | { "type": "carried_over", stacks: Array<[Seat, Chips]>, positions: Positions | null, stakes: Stakes, minutes_played: number, } | { "type": "at_table", table: number, } | { "type": "pause_ended" } | { "type": "table_opened", table: number, } | { "type": "table_closed", table: number, } | { "type": "final_table", table: number, } | { "type": "took_seat", player: Player, table: number, seat: Seat, from: number | null, } | { "type": "viewing", player: Player, table: number | null, } | { "type": "standings_changed" } | { "type": "hand_for_hand", on: boolean, } | { "type": "round_began" } | { "type": "field_secret_drawn", secret: Digest, } | { "type": "secret_drawn", secret: Digest, } | { "type": "seed_committed", hand: number, commitment: Digest,
/**
 * In a room with several.
 */
table?: number, } | { "type": "entropy_added", seat: Seat, player: Player, hand: number, entropy: Digest, } | { "type": "deck_committed", commitments: Array<Digest>, } | { "type": "salts", salts: Array<Digest>, } | { "type": "seeds_opened", secret: Digest, };

/**
 * A seat's part in the hand.
 */
export type Involvement = "not_dealt_in" | "live" | "all_in" | "folded" | "mucked";

/**
 * Where a tournament's clock stands. A new level's stakes start with the next hand.
 */
export type Level = {
/**
 * From 1.
 */
number: number,
/**
 * Counting the minute that is running. Null at the last level.
 */
minutes_left: number | null,
/**
 * This is the break after that level, and `minutes_left` are the break's.
 */
on_break: boolean,
/**
 * The minutes on the clock now, and when this level or break began.
 */
minute: number, began_at: number, };

/**
 * What a player last did on this street.
 */
export type Move = "check" | "call" | "bet" | "raise";

export type Options = { variant: Variant,
/**
 * At each table.
 */
seats: number,
/**
 * More than one needs a tournament.
 */
tables: number,
/**
 * How amounts are written: a cash game's chips, or a tournament's buy-ins and prizes.
 */
unit?: Unit,
/**
 * What each player sits down with, and what a rebuy brings.
 */
stack: Chips,
/**
 * A top-up may bring a stack to this.
 */
max_stack: Chips, small_blind: Chips, big_blind: Chips, ante: Chips,
/**
 * The big blind alone posts `ante`.
 */
big_blind_ante: boolean, straddle: boolean, turn_seconds: number,
/**
 * Extra time for each player, for the whole game.
 */
time_bank_seconds: number,
/**
 * Between hands.
 */
pause_seconds: number,
/**
 * The host approves all chips bought after the start.
 */
approvals: boolean,
/**
 * At showdown, ask whoever has a real choice between showing and mucking.
 */
choose_to_show: boolean,
/**
 * Ask all-in players whether to deal the rest of the board twice.
 */
run_it_twice: boolean, tournament: Tournament | null,
/**
 * Commit to every card before it is dealt.
 */
checkable_deals: boolean,
/**
 * When the game ends, open the seeds. That proves the shuffles, and shows every folded hand.
 */
open_seeds: boolean,
/**
 * The players take turns to choose each orbit's variant from these. `variant` is the first orbit's.
 */
dealers_choice: Array<Variant>, bomb_pot: BombPots | null,
/**
 * What each other player pays to whoever wins a hand of hold'em with a seven and a deuce, and shows them.
 */
seven_deuce: Chips,
/**
 * After a hand that ended early, its players may ask for the cards that would have come.
 */
rabbit_hunt: boolean, };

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
 * What the table is asking the player whose turn it is.
 */
export type Question = "bet" | "show_or_muck" | "run_it_twice" | "variant";

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

export type SeatView = { seat: Seat, player: Player, stack: Chips, sitting_out: boolean, waits_for_blind: boolean,
/**
 * The missed blind that they post when they are next dealt in.
 */
owes: Chips, straddles: boolean, request: ChipRequest | null, time_bank_seconds: number, involvement: Involvement,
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
best: BestHand | null, second_best: BestHand | null,
/**
 * In hi/lo, the five cards of the low on each board, from the highest.
 */
low: Array<Card> | null, second_low: Array<Card> | null,
/**
 * On this street.
 */
bet: Chips, last_move: Move | null,
/**
 * From all pots of this hand.
 */
won: Chips, };

export type Stakes = { small_blind: Chips, big_blind: Chips, ante: Chips, };

export type Standing = { player: Player, bought: Chips,
/**
 * For someone who left, what they left with.
 */
stack: Chips,
/**
 * Their chips in the hand in play, which are theirs until it is decided. At another table they count in `stack`.
 */
in_pot: Chips,
/**
 * What the host's corrections took off the table.
 */
cashed_out: Chips,
/**
 * `stack`, `in_pot` and `cashed_out`, less `bought`. Everyone's add up to zero at every moment.
 */
net: number,
/**
 * In a tournament, once it is known.
 */
place: number | null,
/**
 * Where someone who is still in a tournament sits.
 */
table?: number, table_seat?: Seat,
/**
 * All that they paid into a tournament. This, `prize` and `bounties` are in the room's unit.
 */
paid?: Chips,
/**
 * It comes with the place.
 */
prize?: Chips,
/**
 * Once they have won any.
 */
bounties?: Chips, };

export type TableSummary = { table: number, players: number,
/**
 * The number of its latest hand.
 */
hand: number, };

export type Timer = { "type": "turn", table?: number, } | { "type": "next_hand", table?: number, } | { "type": "last_rebuy" } | { "type": "minute" } | { "type": "review_requests" };

/**
 * It ends when one player is left. `buy_in`, `bounty` and an add-on's `price` are in the room's unit, and are not chips.
 */
export type Tournament = { level_minutes: number,
/**
 * The last one lasts to the end. Left empty, they rise from the room's blinds.
 */
levels: Array<Stakes>,
/**
 * Where the clock stands, from 1, if it is past the first level. A fork starts there.
 */
level?: number,
/**
 * What an entry or a rebuy adds to the prizes. Without it, that is the chips which it brings.
 */
buy_in?: Chips,
/**
 * Paid on top of each buy-in, and won by knocking that player out.
 */
bounty: Chips,
/**
 * Percentages, from the first place down.
 */
prizes: Array<number>,
/**
 * Late entry and rebuys are open through this level, and the break after it.
 */
open_levels: number,
/**
 * For each player.
 */
rebuys: number,
/**
 * Offered once to each player, in a break after the last open level.
 */
add_on: AddOn | null,
/**
 * There is a break after every so many levels, or never if this is 0.
 */
break_every: number, break_minutes: number, };

export type TournamentView = {
/**
 * The number of players. Rebuys are not counted.
 */
entries: number, left: number,
/**
 * All that was paid in, without the bounties.
 */
pool: Chips,
/**
 * From the first place down.
 */
prizes: Array<Chips>, hand_for_hand: boolean,
/**
 * For late entries and rebuys.
 */
entry_open: boolean,
/**
 * Those that are open.
 */
tables: Array<TableSummary>, };

/**
 * How whole amounts are written. With two decimals, 25 is 0.25.
 */
export type Unit = {
/**
 * Such as "€" or "points". It may be empty.
 */
symbol: string, decimals: number, };

export type Variant = "no_limit_holdem" | "pot_limit_omaha" | "pot_limit_omaha_hi_lo";

/**
 * Between hands it still shows the last one.
 */
export type View = {
/**
 * From 1.
 */
hand: number,
/**
 * From 1. Null for someone who looks at the whole field of several tables, and sees no `seats`.
 */
table: number | null,
/**
 * Your index in `seats`.
 */
table_seat: Seat | null, variant: Variant,
/**
 * When it changes with the next hand.
 */
next_variant: Variant | null, bomb_pot: boolean, bomb_pot_next: boolean,
/**
 * `second_board` is a bomb pot's, and shares no cards with `board`.
 */
double_board: boolean, phase: Phase, board: Array<Card>,
/**
 * When the hand is run twice, it repeats the cards that the boards share.
 */
second_board: Array<Card> | null,
/**
 * The cards that would have come to each board, once a player has asked for them.
 */
rest: Array<Card>, second_rest: Array<Card>,
/**
 * How many board cards were out when the betting ended with every live hand face up.
 */
all_in_board: number | null,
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
 * What that seat is asked.
 */
question: Question | null, in_time_bank: boolean,
/**
 * Your own choice ahead of turn.
 */
ahead: Ahead | null,
/**
 * What a call would cost the seat whose turn it is.
 */
to_call: Chips, small_blind: Chips, big_blind: Chips, ante: Chips,
/**
 * When they change with the next hand.
 */
next_stakes: Stakes | null,
/**
 * Null in a cash game.
 */
level: Level | null, tournament: TournamentView | null,
/**
 * No new hand is dealt.
 */
paused: boolean,
/**
 * The commitment to the next hand's seed, at a table with checkable deals.
 */
next_seed: Digest | null,
/**
 * What every seed follows from, once the game has ended with `open_seeds`.
 */
opened_secret: Digest | null,
/**
 * The game ends after this hand.
 */
last_hand: boolean,
/**
 * How many more hands are dealt, once the host has announced the last ones.
 */
hands_left: number | null,
/**
 * Everyone who has played, best result first. With several tables, those without a place are in no order.
 */
standings: Array<Standing>, };
