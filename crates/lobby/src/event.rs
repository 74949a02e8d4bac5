use parlor_core::{Audience, Player, Rejection, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ClubId, RoomId, UserId};

pub(crate) type Decision = Result<Vec<Event>, Rejection>;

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
    Seated {
        player: Player,
        seat: Seat,
        /// The player asked for this very seat.
        #[serde(default, skip_serializing_if = "is_false")]
        #[ts(as = "Option<bool>", optional)]
        chosen: bool,
    },
    /// The player came along from the last game, and has not opened this room yet.
    #[serde(rename = "room.expected")]
    Expected { player: Player },
    /// If the player had a seat, it is free.
    #[serde(rename = "room.watching")]
    Watching { player: Player },
    /// This spectator has joined or left the waiting list.
    #[serde(rename = "room.waiting")]
    Waiting { player: Player, waiting: bool },
    #[serde(rename = "room.co_host")]
    CoHost { player: Player, co_host: bool },
    /// This spectator is a shared screen, and not a person.
    #[serde(rename = "room.showing")]
    Showing { player: Player },
    #[serde(rename = "room.left")]
    Left {
        player: Player,
        seat: Option<Seat>,
        removed: bool,
        /// Why someone who may come back lost their place, if they did not choose to go.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        reason: Option<Displacement>,
    },
    /// A spectator says that they are the seated player `of`, on a new device. Null drops the claim.
    #[serde(rename = "room.claimed")]
    Claimed { player: Player, of: Option<Player> },
    /// An id stays with its seat, so the two people swap ids.
    #[serde(rename = "room.handed_over")]
    HandedOver {
        from: Player,
        to: Player,
        /// The host confirmed a claim: both are one person.
        #[serde(default, skip_serializing_if = "is_false")]
        #[ts(as = "Option<bool>", optional)]
        same_person: bool,
    },
    #[serde(rename = "room.host")]
    Host {
        player: Player,
        /// They have the role only until its owner is back.
        #[serde(default, skip_serializing_if = "is_false")]
        #[ts(as = "Option<bool>", optional)]
        standing_in: bool,
    },
    #[serde(rename = "room.locked")]
    Locked { locked: bool },
    #[serde(rename = "room.renewed")]
    #[schemars(skip)]
    #[ts(skip)]
    Renewed { invite: String, code: String },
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

/// How someone lost their place without leaving or being shut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Displacement {
    /// They were away for so long that a newcomer took their seat.
    SeatTaken,
    /// They took their seat to another device.
    NewDevice,
    /// They were away, and the host went on without them.
    Absent,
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

/// What a room is made with. Only the invitation and the code can change.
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
    #[serde(default, skip_serializing_if = "is_false")]
    pub no_bots: bool,
    pub invite: String,
    pub code: String,
    /// Only in a room that plays on from a moment of another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fork: Option<ForkSeats>,
    /// The club in whose books the result goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<ClubId>,
}

/// The seats that a fork must fill before it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForkSeats {
    pub seats: Vec<Seat>,
    pub maker: Seat,
    /// Who held which seat in the earlier game. Each gets theirs again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holders: Vec<(UserId, Seat)>,
}

impl Event {
    pub(crate) fn seated(player: Player, seat: Seat) -> Self {
        Self::Seated { player, seat, chosen: false }
    }

    /// User ids and invitations stay out of the public events.
    pub fn audience(&self) -> Audience {
        match self {
            Self::Admitted { .. } | Self::Next { .. } | Self::Renewed { .. } => Audience::Nobody,
            _ => Audience::All,
        }
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}
