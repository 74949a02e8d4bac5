use parlor_core::{Player, Seat, Timestamp};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Board, Letter, Tile, Word};

/// The whole team sees every event. Words and scores are in the events, so a game keeps them whatever list comes later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// `day` counts from 1970 in UTC, and is null in practice.
    BoardLaid {
        board: Board,
        day: Option<u32>,
    },
    /// The word list that scores from here on.
    ListChosen {
        list: String,
    },
    Swapped {
        seat: Seat,
        from: Tile,
        to: Tile,
    },
    Scored {
        score: u32,
        formed: Vec<Word>,
        broken: Vec<Word>,
    },
    /// The score is the team's best so far.
    BestReached {
        at: Timestamp,
    },
    /// It replaces that seat's last signal.
    Signalled(Signal),
    Withdrawn {
        seat: Seat,
    },
    Joined {
        seat: Seat,
        player: Player,
    },
    Left {
        seat: Seat,
    },
    DayEnded,
}

/// A player points at a tile, or asks for a letter there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Signal {
    pub seat: Seat,
    pub at: Tile,
    /// `"vowel"`, or a letter.
    #[ts(type = "string | null")]
    pub ask: Option<Ask>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ask {
    Vowel,
    #[serde(untagged)]
    Letter(Letter),
}

impl Signal {
    /// A pointer moves with its tile. A request is for a place, so it stays.
    pub(crate) fn follow_swap(&mut self, from: Tile, to: Tile) {
        match self.ask {
            None if self.at == from => self.at = to,
            None if self.at == to => self.at = from,
            _ => {}
        }
    }
}

impl Ask {
    pub(crate) fn is_met_by(self, letter: Letter) -> bool {
        match self {
            Self::Vowel => letter.is_vowel(),
            Self::Letter(wanted) => letter == wanted,
        }
    }
}
