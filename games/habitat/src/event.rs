use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::puzzle::{Clue, Map, Space, Spaces};

/// Everyone sees every event but `clues_dealt`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Only a sealed room has commitments.
    MapLaid {
        map: Box<Map>,
        advanced: bool,
        commitments: Vec<String>,
    },
    /// For that player alone, and for their hosted keeper.
    CluesDealt {
        seat: Seat,
        clues: Vec<Clue>,
    },
    /// An opening turn is one cube.
    TurnBegan {
        seat: Seat,
        opening: bool,
    },
    Questioned {
        seat: Seat,
        target: Colour,
        space: Space,
    },
    /// `repeated` when that colour's disc was already there, so that another is owed.
    Searched {
        by: Colour,
        space: Space,
        repeated: bool,
    },
    /// The board asks a keeper whether a space fits its clue.
    Asked {
        of: Colour,
        space: Space,
    },
    Owed {
        seat: Seat,
        kind: Kind,
    },
    Placed(Token),
    /// They owed a token, and had no space for it.
    PlacedNone {
        seat: Seat,
        kind: Kind,
    },
    Skipped {
        seat: Seat,
    },
    /// Away too long, and skipped until `returned`.
    Absent {
        seat: Seat,
    },
    Returned {
        seat: Seat,
    },
    Left {
        seat: Seat,
    },
    /// Only in a sealed room, where the host can wait longer for a keeper.
    HostChanged {
        player: Player,
    },
    /// The keepers' clock starts again, and runs for this long.
    Extended {
        seat: Seat,
        seconds: u32,
    },
    /// Play is over, and the clues are opened next.
    Ended {
        ending: Ending,
    },
    /// With no clues, the seat refused or was too late.
    Opened {
        seat: Seat,
        clues: Vec<Clue>,
    },
    /// The last event. Hosted keepers never give a finding.
    Audited {
        findings: Vec<Finding>,
    },
}

/// One clue's tokens. Each seat has one colour, or with two players two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Colour {
    pub seat: Seat,
    /// 0, or with two players 0 or 1.
    pub clue: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// It could be here, by this clue.
    Disc,
    /// It cannot be.
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Token {
    pub space: Space,
    pub seat: Seat,
    pub kind: Kind,
    /// Only with two players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub clue: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    Found {
        seat: Seat,
        space: Space,
    },
    /// Unsolvable: this seat's keeper did not answer in time.
    KeeperSilent {
        seat: Seat,
    },
    /// Unsolvable: this seat's player left, and took their clue along.
    KeeperLeft {
        seat: Seat,
    },
    /// Unsolvable: false cubes have closed every space.
    MapClosed,
    Stopped,
}

/// Something that a seat's opened clue shows to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Finding {
    pub seat: Seat,
    pub fault: Fault,
    /// The false token, or a space that the missing one could have gone on.
    pub space: Option<Space>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    FalseAnswer,
    FalsePlacement,
    /// They said that they had no space for a token.
    FalseNoSpace,
    NotOpened,
}

impl Token {
    pub fn colour(self) -> Colour {
        Colour { seat: self.seat, clue: self.clue.unwrap_or(0) }
    }
}

impl Kind {
    /// Where a truthful token of this kind may go, given what a clue allows.
    pub(crate) fn truthful(self, allowed: Spaces) -> Spaces {
        if self == Self::Disc { allowed } else { !allowed }
    }
}

impl Ending {
    pub(crate) fn finder(self) -> Option<Seat> {
        match self {
            Self::Found { seat, .. } => Some(seat),
            _ => None,
        }
    }
}
