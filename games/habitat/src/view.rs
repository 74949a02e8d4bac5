use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::puzzle::{Clue, Map, Space};
use crate::{Ending, Finding, Kind, Token};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    pub map: Map,
    pub advanced: bool,
    pub sealed: bool,
    /// Your own. Null for a spectator, in a sealed room, and with two players.
    pub clue: Option<Clue>,
    /// With two players, your own two. Empty for a spectator and in a sealed room.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub clues: Option<Vec<Clue>>,
    /// Clockwise. Seat numbers may have gaps.
    pub players: Vec<SeatView>,
    /// In the order in which they were placed.
    pub tokens: Vec<Token>,
    pub opening: bool,
    pub turn: Option<Seat>,
    pub waiting: Option<Wait>,
    /// The space of a search that is under way, or whose penalty is.
    pub searching: Option<Space>,
    /// Who found the creature. In a sealed room, the audit can still cost them the game.
    pub winner: Option<Seat>,
    pub ending: Option<Ending>,
    /// Null until every seat has opened its clues or failed to.
    pub findings: Option<Vec<Finding>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    pub player: Player,
    pub presence: Presence,
    /// In a sealed room, for each clue: SHA-256 of `salt:clue`.
    pub commitments: Vec<String>,
    /// Null until the end. Empty if they did not open them.
    pub opened: Option<Vec<Clue>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    Playing,
    /// Skipped until they come back.
    Absent,
    Left,
}

/// What the board is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "for", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wait {
    /// A question or a search.
    Move {
        seat: Seat,
    },
    Token {
        seat: Seat,
        kind: Kind,
    },
    Answer {
        seat: Seat,
        clue: u8,
        space: Space,
    },
}

impl View {
    /// Your clue, or your two.
    pub fn own_clues(&self) -> &[Clue] {
        self.clues.as_deref().unwrap_or(self.clue.as_slice())
    }
}

impl Wait {
    pub fn seat(self) -> Seat {
        let (Self::Move { seat } | Self::Token { seat, .. } | Self::Answer { seat, .. }) = self;
        seat
    }
}
