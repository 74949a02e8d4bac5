use parlor_core::{Audience, Player, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{RoomId, UserId};

/// A change in a room's membership. It shares one log with the game's events, so each `type` has a prefix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "type")]
#[schemars(rename = "RoomEvent")]
#[ts(rename = "RoomEvent")]
pub enum Event {
    #[serde(rename = "room.admitted")]
    #[schemars(skip)]
    #[ts(skip)]
    Admitted { player: Player, identity: Identity },
    #[serde(rename = "room.seated")]
    Seated { player: Player, seat: Seat },
    #[serde(rename = "room.watching")]
    Watching { player: Player },
    #[serde(rename = "room.left")]
    Left { player: Player, seat: Option<Seat>, removed: bool },
    #[serde(rename = "room.handed_over")]
    HandedOver { from: Player, to: Player },
    #[serde(rename = "room.host")]
    Host { player: Player },
    #[serde(rename = "room.here")]
    Here { player: Player },
    #[serde(rename = "room.away")]
    Away { player: Player },
    #[serde(rename = "room.said")]
    Said { player: Player },
    #[serde(rename = "room.started")]
    Started,
    /// The game is asked to end, and may first finish what is under way.
    #[serde(rename = "room.ending")]
    Ending { ending: Ending },
    #[serde(rename = "room.finished")]
    Finished { ending: Ending, winners: Vec<Player> },
    #[serde(rename = "room.next")]
    #[schemars(skip)]
    #[ts(skip)]
    Next { next: Invitation },
}

/// Why a room finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    PlayedOut,
    ByHost,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Identity {
    User(UserId),
    Bot(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Invitation {
    pub id: RoomId,
    pub invite: String,
}

/// What is fixed when a room is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    pub least_players: u8,
    pub seats: u8,
    pub joinable_after_start: bool,
    pub abandon_after_ms: u64,
    pub reclaim_seats_after_ms: Option<u64>,
    pub listed: bool,
    /// Strangers are sent to it, and it starts by itself.
    #[serde(default)]
    pub matchmade: bool,
    pub invite: String,
    pub code: String,
    /// Only in a room that plays on from a moment of another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<ForkSeats>,
}

/// The seats that a fork must fill before it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForkSeats {
    pub seats: Vec<Seat>,
    pub maker: Seat,
}

impl Event {
    /// User ids and invitations stay out of the public events.
    pub fn audience(&self) -> Audience {
        match self {
            Self::Admitted { .. } | Self::Next { .. } => Audience::Nobody,
            _ => Audience::All,
        }
    }
}
