//! What a room tells a client. Everything here has passed the audience filter.

use parlor_core::{Player, Seat, Seq, Timestamp};
use parlor_lobby::{Ending, LobbyView, RoomId, Status};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

/// JSON whose type only the game knows.
pub type Json = Box<RawValue>;

/// A room at one moment, as one user sees it.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct RoomState {
    pub seq: Seq,
    pub status: Status,
    pub seat: Option<Seat>,
    #[ts(type = "unknown")]
    pub view: Option<Json>,
    #[ts(type = "Array<unknown>")]
    #[schemars(with = "Vec<Json>")]
    pub legal: Json,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<RunningTimer>>", optional)]
    pub timers: Vec<RunningTimer>,
    /// In an update, only when it is the first or the membership has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub lobby: Option<RoomLobby>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct RoomLobby {
    #[serde(flatten)]
    pub membership: LobbyView,
    /// The game's options, with defaults filled in and secrets left out.
    #[ts(type = "unknown")]
    pub options: Json,
    /// The options as they stand now, if play has changed them, as it does poker's blinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub current_options: Option<Json>,
}

/// Times are relative, so a wrong clock on a phone does not matter.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct RunningTimer {
    #[ts(type = "unknown")]
    pub timer: Json,
    pub remaining_ms: u64,
    pub total_ms: u64,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Update<'a> {
    #[ts(type = "\"update\"")]
    #[schemars(extend("const" = "update"))]
    pub r#type: &'static str,
    pub room: &'a RoomId,
    #[ts(type = "Array<unknown>")]
    pub events: Vec<&'a RawValue>,
    #[serde(flatten)]
    pub state: RoomState,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct EventPage {
    pub records: Vec<SeenRecord>,
    pub more: bool,
}

/// A record whose events are all hidden is still listed, so the numbering has no gaps.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct SeenRecord {
    pub seq: Seq,
    pub at: Timestamp,
    #[ts(type = "Array<unknown>")]
    pub events: Vec<Json>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ChatMessage {
    pub seq: Seq,
    pub at: Timestamp,
    pub player: Player,
    pub text: String,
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

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct GameSummary {
    pub id: String,
    pub name: String,
    /// A service's own. A built-in game's is in its web folder.
    pub tagline: Option<String>,
    pub min_players: u8,
    pub max_players: u8,
    /// It has a leaderboard for each day.
    pub daily: bool,
    pub bots: Vec<String>,
    /// The default options.
    #[ts(type = "unknown")]
    pub options: serde_json::Value,
}

/// The moments from which a finished game can be played on. A game in play has none.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ForkPage {
    /// The first and the last record of each run of such moments.
    pub spans: Vec<(Seq, Seq)>,
    /// The `after` of the next page, if there is one.
    pub next: Option<Seq>,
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

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ErrorBody<'a> {
    pub code: &'a str,
    pub message: &'a str,
}

/// Every frame from the server but an [`Update`].
#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    Ack {
        id: &'a str,
        seq: Seq,
    },
    /// With `id`, an action was refused. With `room` alone, that subscription was refused or has ended.
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        room: Option<&'a RoomId>,
        /// The HTTP status that the same failure would have.
        status: u16,
        error: ErrorBody<'a>,
    },
    Pong,
}

/// # Panics
/// When a game's type cannot be JSON, as with a map whose keys are not strings. That stops its room.
pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value serialises as JSON")
}

pub(crate) fn to_json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("the value serialises as JSON")
}

/// Parses what a client sent. The error names the field.
pub fn parse_object<T: DeserializeOwned>(text: &[u8]) -> Result<T, String> {
    // Serde would also take an array, with the fields in order, which must not become part of the protocol.
    if !text.trim_ascii_start().starts_with(b"{") {
        return Err("expected a JSON object".to_owned());
    }
    serde_json::from_slice(text).map_err(|error| {
        let traced =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(text));
        match traced.err().filter(|traced| error.is_data() && traced.path().iter().next().is_some()) {
            Some(traced) => format!("`{}`: {error}", traced.path()),
            None => error.to_string(),
        }
    })
}
