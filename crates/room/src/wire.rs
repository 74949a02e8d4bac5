//! What a room tells a client. Everything here has passed the audience filter.

use parlor_core::{ChatRule, GameResult, Phrase, Player, Seat, Seq, Timestamp};
use parlor_lobby::{LobbyView, RoomId, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::json::Json;

/// A room at one moment, as one user sees it.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct RoomState {
    pub seq: Seq,
    pub status: Status,
    pub seat: Option<Seat>,
    #[ts(type = "unknown")]
    pub view: Option<Json>,
    #[ts(type = "Array<unknown>")]
    #[schemars(with = "Vec<Json>")]
    pub legal: Json,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<RunningTimer>>", optional)]
    pub timers: Vec<RunningTimer>,
    /// In an update, only when it is the first or the membership has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub lobby: Option<RoomLobby>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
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
    /// Where your chat goes, if not to everyone. The event `room.chat_status` tells of a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub chat: Option<ChatStatus>,
    /// How the game ended, if it has words of its own for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub result: Option<Box<GameResult>>,
    /// The address of the game's own screen, in the version that this room began with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub screen: Option<String>,
    /// The version of the script that this room began with, if its game is written in JavaScript.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub version: Option<String>,
    /// The languages in which that version has a catalogue, at `/games/VERSION/messages/LANGUAGE.json`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub languages: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct ChatStatus {
    /// Whether you can write.
    pub open: bool,
    /// The name of those who read what you write, or why you cannot write.
    pub label: String,
    /// The label, for readers of other languages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub phrase: Option<Phrase>,
}

/// What a game tells its room besides its own events. `{player:N}` in a text stands for that player's name.
#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "type")]
pub enum NoteEvent {
    #[serde(rename = "room.narrated")]
    Narrated {
        text: String,
        /// The same, for readers of other languages.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        phrase: Option<Phrase>,
    },
    /// Null means that you write to everyone.
    #[serde(rename = "room.chat_status")]
    ChatStatus { status: Option<ChatStatus> },
    #[serde(rename = "room.chat_rule")]
    #[ts(skip)]
    ChatRule { player: Player, rule: Option<ChatRule> },
    #[serde(rename = "room.result")]
    Result { result: GameResult },
}

/// Times are relative, so a wrong clock on a phone does not matter.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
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
    /// What was said in these records. An update from a backlog has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub chat: Option<Vec<ChatMessage>>,
}

/// What has changed since the last update or patch of this subscription. docs/patches.md has the format.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Patch<'a> {
    #[ts(type = "\"patch\"")]
    #[schemars(extend("const" = "patch"))]
    pub r#type: &'static str,
    pub room: &'a RoomId,
    pub seq: Seq,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub status: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub seat: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub events: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub view: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub legal: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub timers: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub lobby: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub members: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<Vec<ChatMessage>>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct EventPage {
    pub records: Vec<SeenRecord>,
    pub more: bool,
}

/// A record whose events are all hidden is still listed, so the numbering has no gaps.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct SeenRecord {
    pub seq: Seq,
    pub at: Timestamp,
    #[ts(type = "Array<unknown>")]
    pub events: Vec<Json>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct GameSummary {
    pub id: String,
    pub name: String,
    /// Null for a game that has it in the web app.
    pub tagline: Option<String>,
    pub min_players: u8,
    pub max_players: u8,
    /// It has a leaderboard for each day.
    pub daily: bool,
    pub bots: Vec<String>,
    /// The default options.
    #[ts(type = "unknown")]
    pub options: serde_json::Value,
    /// The JSON Schema from which to draw a form for the options.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(type = "unknown", optional)]
    pub options_schema: Option<Json>,
    /// An emoji, or the path of an image on this server.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub icon: Option<String>,
    /// How to play. An empty line ends a paragraph, `# ` begins a heading, and `- ` an item of a list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rules: Option<String>,
    /// It changes with the script, in a game that is written in JavaScript.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub version: Option<String>,
    /// In development mode, why the script's last change could not be loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub problem: Option<String>,
    /// The languages in which a script has a catalogue, at `/games/VERSION/messages/LANGUAGE.json`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub languages: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ChatMessage {
    pub seq: Seq,
    pub at: Timestamp,
    pub player: Player,
    pub text: String,
    /// The name of the group that it was written to, if not everyone could read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub group: Option<String>,
    /// The same, for readers of other languages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub group_phrase: Option<Phrase>,
}
