//! The stored form of a record. Every later release must read it: see docs/storage.md.

use parlor_core::{Audience, Player, Seat, Seq, TimerChange, Timestamp};
use parlor_lobby::{Command, Company, Settings, UserId};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::RoomError;
use crate::json::{Json, to_text, write_json};

const FORMAT: u32 = 2;
/// A stored record ends with this, eight hex digits, and `"}`.
const SUM_FIELD: &str = r#","sum":""#;
const SUM_LENGTH: usize = SUM_FIELD.len() + 10;
/// Most records fit in this without growing.
const USUAL_BYTES: usize = 384;

/// One accepted input, and all that followed from it.
#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "v")]
    pub format: u32,
    pub rules: u32,
    pub at: Timestamp,
    pub input: Cause,
    pub events: Vec<AddressedEvent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<TimerChange<Json>>,
    /// What the rules need besides the events, to fold the record without asking anything.
    #[serde(default, rename = "service", skip_serializing_if = "Option::is_none")]
    pub memo: Option<Json>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Create(Box<Creation>),
    Command {
        by: UserId,
        command: Command,
    },
    /// A bot's action has no id.
    Act {
        by: Player,
        id: Option<String>,
        action: Json,
    },
    Timer(Json),
    Abandon,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Creation {
    pub by: UserId,
    pub settings: Settings,
    pub options: Json,
    #[serde(with = "hex")]
    pub seed: [u8; 32],
    /// The public options, in a room whose game is a service's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub service_options: Option<Json>,
    /// In a room whose game is written in JavaScript.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptId>,
    /// In a fork, the events that its start begins with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prelude: Prelude,
    /// After "play again", those who come along.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub company: Option<Company>,
}

/// What a room stores of its script, which is all that it needs in order to be folded and shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptId {
    /// A hash of the rules and the files.
    pub version: String,
    pub bots: Vec<String>,
    pub hides_activity: bool,
    pub has_screen: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<String>,
}

/// Each event is for one seat, or with `None` for everyone.
pub type Prelude = Vec<(Option<Seat>, Json)>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AddressedEvent {
    Room(Audience, Json),
    Game(Audience, Json),
    /// A [`NoteEvent`](crate::wire::NoteEvent).
    Note(Audience, Json),
}

impl Record {
    pub fn new(rules: u32, at: Timestamp, input: Cause) -> Self {
        Self { format: FORMAT, rules, at, input, events: Vec::new(), timers: Vec::new(), memo: None }
    }

    /// The JSON, with a last field that is the checksum of the text before it.
    pub fn to_stored(&self) -> String {
        let mut text = Vec::with_capacity(USUAL_BYTES);
        write_json(self, &mut text);
        text.pop();
        text.extend(sum_field(&text));
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// `seq` only names the record in an error.
    pub fn parse(text: &str, seq: Seq) -> Result<Self, RoomError> {
        let damaged = |cause| RoomError::Damaged(format!("record {seq} {cause}"));
        match serde_json::from_str::<Self>(text) {
            _ if fails_its_sum(text.as_bytes()) => Err(damaged("is damaged: its checksum is wrong")),
            Ok(record) if (1..=FORMAT).contains(&record.format) => Ok(record),
            Ok(_) => Err(damaged("is from a newer Parlor")),
            Err(_) => Err(damaged("is damaged")),
        }
    }

    /// For a room's first record.
    pub fn creation(&self) -> Result<&Creation, RoomError> {
        match &self.input {
            Cause::Create(creation) => Ok(creation),
            _ => Err(RoomError::Damaged("record 1 does not create the room".to_owned())),
        }
    }

    pub fn events_for(&self, reader: Option<Player>) -> impl Iterator<Item = &RawValue> {
        self.events.iter().filter_map(move |event| event.seen_by(reader))
    }

    pub fn game_events_for(&self, reader: Option<Player>) -> impl Iterator<Item = &RawValue> {
        let of_the_game = self.events.iter().filter(|event| matches!(event, AddressedEvent::Game(..)));
        of_the_game.filter_map(move |event| event.seen_by(reader))
    }

    /// Format 1 had other rules for the lobby, so only its moves and timers can be decided again.
    pub fn has_older_lobby_rules(&self) -> bool {
        self.format < FORMAT && !matches!(self.input, Cause::Act { .. } | Cause::Timer(_))
    }

    /// The memo is left out, since it depends on whether a service was running at the time.
    pub fn has_same_outcome(&self, other: &Self) -> bool {
        let outcome = |record: &Self| to_text(&(record.rules, &record.input, &record.events, &record.timers));
        outcome(self) == outcome(other)
    }

    pub fn is_chat(&self) -> bool {
        matches!(self.input, Cause::Command { command: Command::Say { .. }, .. })
    }

    pub fn changes_lobby(&self) -> bool {
        !self.is_chat() && self.events.iter().any(|event| matches!(event, AddressedEvent::Room(..)))
    }
}

impl AddressedEvent {
    pub fn parts(&self) -> (&Audience, &RawValue) {
        let (Self::Room(audience, event) | Self::Game(audience, event) | Self::Note(audience, event)) = self;
        (audience, event)
    }

    /// Every event that leaves the server, live or from history, comes through here.
    fn seen_by(&self, reader: Option<Player>) -> Option<&RawValue> {
        let (audience, event) = self.parts();
        audience.includes(reader).then_some(event)
    }
}

fn sum_field(text: &[u8]) -> [u8; SUM_LENGTH] {
    let mut field = *br#","sum":"00000000"}"#;
    let sum = (xxh3_64(text) as u32).to_be_bytes();
    hex::encode_to_slice(sum, &mut field[SUM_FIELD.len()..][..8]).expect("four bytes are eight digits");
    field
}

/// A record without a sum passes, so that an operator can repair one by hand.
fn fails_its_sum(body: &[u8]) -> bool {
    let (text, end) = body.split_at(body.len().saturating_sub(SUM_LENGTH));
    end.starts_with(SUM_FIELD.as_bytes()) && end != sum_field(text)
}
