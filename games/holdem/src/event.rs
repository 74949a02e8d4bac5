use std::ops::Not;

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::seat_set::MOST_SEATS;
use crate::{Board, Card, Category, Chips, Deck, HoleCards};

/// Everyone sees every event but `shuffled` and `dealt`. In the events of a hand, `seat` means
/// whoever was dealt in there, even if they have left since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    HandStarted {
        hand: u64,
        variant: Variant,
        positions: Positions,
        least_bet: Chips,
        #[ts(as = "Vec<Entry>")]
        players: ArrayVec<Entry, MOST_SEATS>,
    },
    /// For nobody: the top of the deck, as far as the hand can reach.
    Shuffled {
        #[ts(as = "Vec<Card>")]
        deck: Deck,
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
    /// The rest of the board is dealt twice, each time for half of every pot.
    RunningTwice,
    /// Cards for the first board that is not yet complete.
    BoardDealt {
        #[ts(as = "Vec<Card>")]
        cards: Board,
    },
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
    /// A blind passed a player who is sitting out. They post it when they are next dealt in.
    MissedBlind {
        seat: Seat,
        amount: Chips,
    },
    /// Fewer than two can play.
    Waiting,
    /// The game ends after this hand.
    LastHand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    #[default]
    NoLimitHoldem,
    PotLimitOmaha,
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
#[non_exhaustive]
pub struct Entry {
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

impl Variant {
    pub(crate) fn hole_cards(self) -> usize {
        match self {
            Self::NoLimitHoldem => 2,
            Self::PotLimitOmaha => 4,
        }
    }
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
