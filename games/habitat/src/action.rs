use parlor_core::Seat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::puzzle::{Opening, Space};

/// With two players, `clue` says which of a seat's two clues is meant. Left out, it is the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Question {
        seat: Seat,
        space: Space,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        clue: Option<u8>,
    },
    Search(Spot),
    /// In the opening, or as a penalty.
    Cube(Spot),
    /// After searching where your disc already was.
    Disc(Spot),
    /// Stop being skipped, without opening a socket.
    Return,

    /// In a sealed room: your keeper's answer to the question in `view.waiting`.
    Answer {
        space: Space,
        clue: u8,
        fits: bool,
    },
    /// In a sealed room: your clue leaves no space for the token that you owe.
    NoSpace,
    /// At the end of a sealed game. With no clues, it is a refusal.
    Open {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<Opening>>", optional)]
        clues: Vec<Opening>,
    },
    /// In a sealed room, as its host: wait longer for the keepers that must answer or open their clues.
    Extend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Spot {
    pub space: Space,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub clue: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    /// This seat is skipped unless its player comes back.
    Absence { seat: Seat },
    /// The player whose turn it is counts as absent then, connected or not.
    Turn,
    /// A player's own keeper must answer, or open its clues, by then.
    Keeper,
}

impl Spot {
    pub fn new(space: Space, clue: Option<u8>) -> Self {
        Self { space, clue }
    }
}
