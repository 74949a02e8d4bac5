//! What the directory tells a client.

use parlor_core::Timestamp;
use parlor_lobby::{Ending, RoomId, Status, UserId};
use parlor_room::json::Json;
pub use parlor_room::wire::ChatMessage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct User {
    pub id: UserId,
    pub name: String,
    /// Null for a guest.
    pub username: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Session {
    pub token: String,
    pub user: User,
}

/// It opens the same user on another device, once.
#[derive(Serialize, JsonSchema, TS)]
pub struct DeviceCode {
    pub code: String,
    pub expires_in_seconds: u64,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct Users {
    pub users: Vec<KnownUser>,
    /// The `after` of the next page, if there may be one.
    pub next: Option<UserId>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct KnownUser {
    pub id: UserId,
    pub name: String,
    /// Null for a guest.
    pub username: Option<String>,
    pub banned: bool,
    #[serde(default)]
    pub admin: bool,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct NewPassword {
    pub password: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ListedRoom {
    pub id: RoomId,
    pub game: String,
    pub status: Status,
    pub host: String,
    pub players: u8,
    pub seats: u8,
    pub joinable: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Rooms {
    pub rooms: Vec<ListedRoom>,
}

/// Newest first.
#[derive(Serialize, JsonSchema, TS)]
pub struct OwnRooms {
    pub rooms: Vec<OwnRoom>,
    /// The `before` of the next page, if there is one.
    pub next: Option<RoomId>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct OwnRoom {
    #[serde(flatten)]
    pub room: ListedRoom,
    pub matchmade: bool,
    pub forked: bool,
    #[ts(type = "unknown")]
    pub options: Json,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Chat {
    pub messages: Vec<ChatMessage>,
}

/// Newest first.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PastGames {
    pub games: Vec<PastGame>,
    /// The `before` of the next page, if there is one.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PastGame {
    pub id: RoomId,
    pub game: String,
    pub finished_at: Timestamp,
    pub ending: Ending,
    pub forked: bool,
    pub players: Vec<PastPlayer>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PastPlayer {
    pub name: String,
    /// The name with a number, if an earlier player has the same one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub label: Option<String>,
    pub bot: bool,
    pub you: bool,
    pub won: bool,
}

/// Days count from 1970, in UTC.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Leaderboard {
    pub day: u32,
    pub today: u32,
    /// The latest days that have results, latest first.
    pub days: Vec<u32>,
    /// The days in a row that you have played, up to today or yesterday.
    pub streak: u32,
    /// Teams with bots come after all teams of people.
    pub teams: Vec<RankedTeam>,
    /// Your best team of the day, even if it is not among `teams`.
    pub your_team: Option<RankedTeam>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RankedTeam {
    pub rank: u32,
    pub room: RoomId,
    /// The people who made a move.
    pub names: Vec<String>,
    /// The same, with numbers that tell namesakes apart.
    pub labels: Vec<String>,
    pub has_bots: bool,
    pub score: u32,
    pub moves: u32,
    pub yours: bool,
}
