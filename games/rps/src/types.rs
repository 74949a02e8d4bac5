use parlor_core::Seat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hand {
    Rock,
    Paper,
    Scissors,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Throw { hand: Hand },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// For everyone: this seat has thrown.
    Threw {
        seat: Seat,
    },
    /// For the thrower alone: what they threw.
    Chose {
        seat: Seat,
        hand: Hand,
    },
    Revealed(Round),
    Forfeited {
        seat: Seat,
    },
    /// A fork begins with the rounds of the game that it comes from.
    CarriedOver {
        played: u32,
        scores: [u32; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    /// This seat forfeits unless its player comes back.
    Absence { seat: Seat },
}

/// A round that both have thrown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Round {
    pub hands: [Hand; 2],
    pub winner: Option<Seat>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) rounds: u32,
    pub(crate) played: u32,
    pub(crate) scores: [u32; 2],
    pub(crate) thrown: [bool; 2],
    pub(crate) hands: [Option<Hand>; 2],
    pub(crate) last: Option<Round>,
    pub(crate) forfeited: Option<Seat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    /// From 1. It stays on the last round when the game is over.
    pub round: u32,
    pub rounds: u32,
    pub scores: [u32; 2],
    pub thrown: [bool; 2],
    /// Your own throw in this round.
    pub hand: Option<Hand>,
    pub last: Option<Round>,
    pub forfeited: Option<Seat>,
}

impl Hand {
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    #[inline]
    pub fn beats(self, other: Self) -> bool {
        // Each beats the one before it.
        (other as u8 + 1) % 3 == self as u8
    }
}

impl Options {
    pub fn rounds(rounds: u32) -> Self {
        Self { rounds }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::rounds(5)
    }
}
