use std::ops::Not;

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::seat_set::MOST_SEATS;
use crate::{Ahead, Board, Card, Category, Chips, Deck, Digest, HoleCards, Question, Stakes, Variant};

/// Everyone sees an event unless it says otherwise. In the events of a hand, `seat` means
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
    /// Cards for the first board that is not yet complete.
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
    },
    HandEnded,

    /// Someone who returns has the chips that they left with.
    SatDown {
        seat: Seat,
        player: Player,
    },
    StoodUp {
        seat: Seat,
        player: Player,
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
    /// No new hand is dealt until `resumed`.
    Paused,
    Resumed,
    /// From the next hand.
    StakesSet {
        stakes: Stakes,
    },
    /// On a tournament's clock.
    MinutePassed,
    /// A final place in a tournament, from 1.
    Placed {
        player: Player,
        place: u8,
    },
    /// The table is paused, or fewer than two can play.
    Waiting,
    /// The game ends after this hand.
    LastHand,
    /// A fork's first event. Each stack counts as that seat's buy-in, and `positions` are the last hand's.
    CarriedOver {
        stacks: Vec<(Seat, Chips)>,
        positions: Option<Positions>,
        stakes: Stakes,
        minutes_played: u32,
    },

    /// For nobody: what every hand's seed follows from.
    SecretDrawn {
        secret: Digest,
    },
    SeedCommitted {
        hand: u64,
        commitment: Digest,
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
    /// Follows `dealt`, `board_dealt` or `shown`, for the same audience, with a salt for each card.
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
