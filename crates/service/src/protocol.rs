//! What passes between Parlor and a service. docs/schemas/ describes the same.

use parlor_core::{Audience, Seat, Seated, TimerChange, Timestamp};
use parlor_room::json::Json;
use parlor_room::wire::GameSummary;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub const VERSION: u32 = 1;

#[derive(Debug, Deserialize)]
pub struct Manifest {
    pub v: u32,
    pub id: String,
    pub name: String,
    pub tagline: Option<String>,
    pub rules_version: u32,
    pub min_players: u8,
    pub max_players: u8,
    #[serde(default)]
    pub joinable_after_start: bool,
    /// Whether it wants the inputs `away` and `back`.
    #[serde(default)]
    pub presence: bool,
    /// The defaults.
    #[serde(default)]
    pub options: Map<String, Value>,
}

#[derive(Serialize)]
pub struct Envelope<'a> {
    pub v: u32,
    #[serde(flatten)]
    pub request: Request<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request<'a> {
    Configure {
        options: &'a RawValue,
    },
    /// Every step of a move in one round trip.
    Play {
        #[serde(flatten)]
        origin: Origin<'a>,
        apply: &'a [Json],
        #[serde(skip_serializing_if = "Option::is_none")]
        decide: Option<Decide<'a>>,
        /// Whose views and legal actions are wanted.
        show: &'a [Seated],
    },
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin<'a> {
    Setup { options: &'a RawValue, players: &'a [Seated] },
    State(&'a RawValue),
}

#[derive(Serialize)]
pub struct Decide<'a> {
    pub input: Input<'a>,
    pub now: Timestamp,
    #[serde(with = "hex")]
    pub seed: [u8; 32],
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Input<'a> {
    Start,
    Act { by: Seated, action: &'a RawValue },
    Timer { timer: &'a RawValue },
    Joined { by: Seated },
    Left { by: Seated },
    Away { by: Seated },
    Back { by: Seated },
}

#[derive(Deserialize)]
pub struct Refusal {
    pub kind: RefusalKind,
    pub code: String,
    pub message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalKind {
    Invalid,
    Forbidden,
    Conflict,
}

#[derive(Deserialize)]
pub struct Configured {
    pub options: Json,
    pub public_options: Json,
    pub min_players: u8,
    pub max_players: u8,
}

#[derive(Deserialize)]
pub struct Played {
    pub state: Json,
    #[serde(default)]
    pub events: Vec<Emitted>,
    /// As values, so that one name has one text however the service spells it.
    #[serde(default)]
    pub timers: Vec<TimerChange<Value>>,
    pub winners: Option<Vec<Seat>>,
    pub spectator: Json,
    /// In the order of `show`.
    pub players: Vec<Shown>,
}

#[derive(Deserialize)]
pub struct Emitted {
    pub audience: Audience,
    pub event: Json,
}

#[derive(Deserialize)]
pub struct Shown {
    pub view: Json,
    pub legal: Vec<Json>,
    pub decision: u64,
}

/// What Parlor reads of an event or a legal action.
#[derive(Deserialize)]
pub struct Head {
    pub r#type: String,
    #[serde(default)]
    pub optional: bool,
}

impl Manifest {
    pub fn summary(&self) -> GameSummary {
        GameSummary {
            id: self.id.clone(),
            name: self.name.clone(),
            tagline: self.tagline.clone(),
            min_players: self.min_players,
            max_players: self.max_players,
            daily: false,
            bots: vec!["random".to_owned()],
            options: self.options.clone().into(),
            ..GameSummary::default()
        }
    }
}

impl Input<'_> {
    pub fn is_refusable(&self) -> bool {
        matches!(self, Self::Start | Self::Act { .. } | Self::Joined { .. })
    }
}
