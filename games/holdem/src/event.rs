use std::ops::Not;

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::seat_set::MOST_SEATS;
use crate::{Ahead, Board, Card, Category, Chips, Deck, Digest, HoleCards, Question, Stakes, Variant};

/// Everyone sees an event unless it says otherwise. Of several tables, only those who look at one see its events. In the events of a hand, `seat` means
/// whoever was dealt in there, even if they have left since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    HandStarted {
        hand: u64,
        variant: Variant,
        positions: Positions,
        small_blind: Chips,
        big_blind: Chips,
        ante: Chips,
        #[ts(as = "Vec<StartingStack>")]
        players: ArrayVec<StartingStack, MOST_SEATS>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        bomb_pot: Option<BombPot>,
        /// In a room with several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        table: Option<u8>,
    },
    /// For nobody: the deck, at least as far as the hand can reach, and the key of its salts.
    Shuffled {
        #[ts(as = "Vec<Card>")]
        deck: Deck,
        key: Option<Digest>,
    },
    /// `amount` falls short of `due` when the stack does, or when a blind already covers part of it.
    Posted {
        seat: Seat,
        post: Post,
        amount: Chips,
        due: Chips,
    },
    /// For that player alone.
    Dealt {
        seat: Seat,
        #[ts(as = "Vec<Card>")]
        cards: HoleCards,
    },
    /// The clock starts for this seat.
    ToAct {
        seat: Seat,
    },
    /// The clock starts for a question that is not a bet.
    Asked {
        seat: Seat,
        question: Question,
    },
    /// The turn ran out, and goes on for this long.
    TimeBankUsed {
        seat: Seat,
        seconds: u32,
    },
    /// For that player alone.
    ChoseAhead {
        seat: Seat,
        choice: Option<Ahead>,
    },
    Folded {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Not::not")]
        timed_out: bool,
    },
    Checked {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Not::not")]
        timed_out: bool,
    },
    /// `amount` is what the call adds.
    Called {
        seat: Seat,
        amount: Chips,
        all_in: bool,
    },
    Bet {
        seat: Seat,
        to: Chips,
        all_in: bool,
    },
    Raised {
        seat: Seat,
        to: Chips,
        all_in: bool,
    },
    /// The part of a bet that nobody matched.
    Returned {
        seat: Seat,
        amount: Chips,
    },
    RunChosen {
        seat: Seat,
        twice: bool,
    },
    /// The rest of the board is dealt twice, each time for half of every pot.
    RunningTwice,
    /// Cards for the first board that is not yet complete. The two boards of a bomb pot take turns.
    BoardDealt {
        #[ts(as = "Vec<Card>")]
        cards: Board,
    },
    /// It may also follow `hand_ended`.
    Shown {
        seat: Seat,
        #[ts(as = "Vec<Card>")]
        cards: HoleCards,
    },
    Mucked {
        seat: Seat,
    },
    /// One share of one pot. Pot 0 is the main pot, and board 0 the first. `with` is null for an unshown hand.
    Won {
        seat: Seat,
        amount: Chips,
        pot: u8,
        board: u8,
        with: Option<Category>,
        /// The share is the low hand's, and `with` is null.
        #[serde(default, skip_serializing_if = "Not::not")]
        low: bool,
    },
    HandEnded,
    /// The deck's next cards, after a hand that ended early.
    WouldHaveCome {
        #[ts(as = "Vec<Card>")]
        cards: Board,
        board: u8,
    },
    SevenDeucePaid {
        from: Seat,
        to: Seat,
        amount: Chips,
    },
    /// For the next orbit.
    VariantChosen {
        seat: Seat,
        variant: Variant,
        #[serde(default, skip_serializing_if = "Not::not")]
        timed_out: bool,
    },
    BombPotCalled {
        on: bool,
    },

    /// Someone who returns has the chips that they left with.
    SatDown {
        seat: Seat,
        player: Player,
    },
    StoodUp {
        seat: Seat,
        player: Player,
    },
    ChangedSeat {
        player: Player,
        from: Seat,
        to: Seat,
    },
    ChipsRequested {
        seat: Seat,
        player: Player,
        amount: Chips,
        approved: bool,
    },
    RequestApproved {
        seat: Seat,
        player: Player,
    },
    /// The host declined it, or the stack has no room for it any more.
    RequestDropped {
        seat: Seat,
        player: Player,
        declined: bool,
    },
    StackCorrected {
        seat: Seat,
        player: Player,
        from: Chips,
        to: Chips,
    },
    BoughtIn {
        seat: Seat,
        player: Player,
        amount: Chips,
    },
    SatOut {
        seat: Seat,
        player: Player,
    },
    SatIn {
        seat: Seat,
        player: Player,
    },
    WaitingForBlind {
        seat: Seat,
        player: Player,
    },
    StraddleChosen {
        seat: Seat,
        on: bool,
    },
    /// A blind passed a player who was left out. They post it when they are next dealt in.
    MissedBlind {
        seat: Seat,
        amount: Chips,
    },
    HostChanged {
        player: Player,
    },
    CoHostChanged {
        player: Player,
        co_host: bool,
    },
    /// No new hand is dealt until `resumed`.
    Paused,
    Resumed,
    /// From the next hand.
    StakesSet {
        stakes: Stakes,
    },
    /// On a tournament's clock.
    MinutePassed,
    ClockSet {
        minute: u32,
    },
    BreakStarted,
    BreakEnded,
    /// A late entry or a rebuy. `seat` is the player's seat in the room, and `paid` includes the bounty.
    Entered {
        player: Player,
        seat: Seat,
        chips: Chips,
        paid: Chips,
        rebuy: bool,
    },
    AddedOn {
        player: Player,
        chips: Chips,
        paid: Chips,
    },
    /// One player has all the chips, and others may still rebuy.
    RebuysAwaited,
    /// There are no more late entries or rebuys.
    EntryClosed,
    /// The player has no chips, or has left. Their place is given once it cannot change.
    KnockedOut {
        player: Player,
    },
    /// At the end, those who are still in get their own, and the winner gets any that is left.
    BountyWon {
        player: Player,
        of: Player,
        amount: Chips,
    },
    /// A final place in a tournament, from 1.
    Placed {
        player: Player,
        place: u8,
    },
    /// The table is paused, has fewer than two who can play, or waits for a break or for other tables.
    Waiting,
    /// The game ends after this many more hands. Null takes that back.
    LastHands {
        hands: Option<u32>,
    },
    /// The game ends after this hand.
    LastHand,
    /// A fork's first event. Each stack counts as that seat's buy-in, and `positions` are the last hand's.
    CarriedOver {
        stacks: Vec<(Seat, Chips)>,
        positions: Option<Positions>,
        stakes: Stakes,
        minutes_played: u32,
    },

    /// For nobody: the events that follow are this table's. Tables count from 1.
    AtTable {
        table: u8,
    },
    /// For nobody: the table would deal its next hand now.
    PauseEnded,
    TableOpened {
        table: u8,
    },
    TableClosed {
        table: u8,
    },
    /// All who are left draw seats at this table, and everyone looks at it from now on.
    FinalTable {
        table: u8,
    },
    /// `from` is the table that the player is moved from.
    TookSeat {
        player: Player,
        table: u8,
        seat: Seat,
        from: Option<u8>,
    },
    /// For that player alone: they now see this table's events, perhaps from the middle of a hand.
    Viewing {
        player: Player,
        table: Option<u8>,
    },
    /// For those who have asked to watch the whole field, when a hand ends.
    StandingsChanged,
    HandForHand {
        on: bool,
    },
    /// For nobody: during hand for hand, each table may deal one hand.
    RoundBegan,

    /// For nobody: what the secrets of several tables follow from.
    FieldSecretDrawn {
        secret: Digest,
    },
    /// For nobody: what every hand's seed follows from.
    SecretDrawn {
        secret: Digest,
    },
    SeedCommitted {
        hand: u64,
        commitment: Digest,
        /// In a room with several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        table: Option<u8>,
    },
    EntropyAdded {
        seat: Seat,
        player: Player,
        hand: u64,
        entropy: Digest,
    },
    /// One for each position in the deck of the hand that has just started.
    DeckCommitted {
        commitments: Vec<Digest>,
    },
    /// Follows `dealt`, `board_dealt`, `would_have_come` or `shown`, for the same audience, with a salt for each card.
    Salts {
        salts: Vec<Digest>,
    },
    SeedsOpened {
        secret: Digest,
    },
}

/// The button and the small blind may be on empty seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Positions {
    pub button: Seat,
    pub small_blind: Seat,
    pub big_blind: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct BombPot {
    /// One or two.
    pub boards: u8,
}

/// A player who is dealt in, with their stack before the blinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Entry")]
#[non_exhaustive]
pub struct StartingStack {
    pub seat: Seat,
    pub player: Player,
    pub stack: Chips,
}

/// A forced bet. All but the ante count toward a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Post {
    Ante,
    SmallBlind,
    BigBlind,
    Straddle,
    MissedBlind,
}

impl Event {
    /// Whether the reader's events from here on are another table's.
    pub(crate) fn changes_table(&self) -> bool {
        matches!(self, Self::Viewing { .. } | Self::FinalTable { .. })
    }

    /// The seat whose stack this event of a hand changes.
    pub(crate) fn moves_chips_of(&self) -> Option<Seat> {
        match *self {
            Self::Posted { seat, .. }
            | Self::Called { seat, .. }
            | Self::Bet { seat, .. }
            | Self::Raised { seat, .. }
            | Self::Returned { seat, .. }
            | Self::Won { seat, .. } => Some(seat),
            _ => None,
        }
    }
}
