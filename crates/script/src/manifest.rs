//! What a script says of itself.

use parlor_core::{GameInfo, Rejection, Schema};
use parlor_room::Terms;
use parlor_room::json::{Json, parse_object, to_json};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::words::Catalogue;

const MOST_SEATS: u8 = 100;
const MOST_OPTIONS_BYTES: usize = 16 << 10;
const MOST_MESSAGES_BYTES: usize = 256 << 10;
/// An offer has these beside its own fields.
pub(crate) const RESERVED_FIELDS: [&str; 3] = ["type", "optional", "schema"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    pub id: String,
    pub name: String,
    pub tagline: Option<String>,
    pub icon: Option<String>,
    pub rules: Option<String>,
    pub players: Players,
    /// Without a schema, the game gets whatever options were sent.
    pub options: Option<Schema>,
    pub hide_activity: bool,
    pub has_on_leave: bool,
    pub moves: Vec<MoveKind>,
    pub bots: Vec<String>,
    /// The English catalogue.
    pub messages: Option<Catalogue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Players {
    pub min: u8,
    pub max: u8,
    #[serde(default)]
    pub join_late: bool,
}

#[derive(Deserialize)]
pub(crate) struct MoveKind {
    pub name: String,
    pub optional: bool,
    pub input: Option<Schema>,
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, String> {
        let parsed = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
        let manifest: Self = parsed.map_err(|error| {
            let cause = error.inner().to_string();
            format!("`{}`: {}", error.path(), cause.split(" at line ").next().unwrap_or_default())
        })?;
        manifest.check().map(|()| manifest)
    }

    pub fn info(&self) -> GameInfo {
        let mut info = GameInfo::new("", "", self.players.min..=self.players.max);
        info.joinable_after_start = self.players.join_late;
        info
    }

    pub fn default_options(&self) -> Value {
        self.options.as_ref().map_or_else(|| Map::new().into(), Schema::example)
    }

    /// Checks a client's options, and fills in the defaults.
    pub fn options(&self, sent: Option<&RawValue>) -> Result<Json, Rejection> {
        let text = sent.map_or("{}", RawValue::get);
        if text.len() > MOST_OPTIONS_BYTES {
            return Err(Terms::invalid("they are over 16 KiB".to_owned()));
        }
        let sent: Map<String, Value> = parse_object(text.as_bytes()).map_err(Terms::invalid)?;
        let mut options = self.default_options();
        options.as_object_mut().into_iter().zip([sent]).for_each(|(options, sent)| options.extend(sent));
        let checked = self.options.as_ref().map(|schema| schema.check(&options)).transpose();
        checked.map(|_| to_json(&options)).map_err(Terms::invalid)
    }

    fn check(&self) -> Result<(), String> {
        let require = |holds: bool, cause: &str| holds.then_some(()).ok_or_else(|| cause.to_owned());
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
        require(
            is_line(&self.id, 40) && self.id.bytes().all(is_plain),
            "`id` must be 1 to 40 of a-z, 0-9, - and _",
        )?;
        require(is_line(&self.name, 40), "`name` must be one line of 1 to 40 characters")?;
        require(
            self.tagline.iter().all(|it| is_line(it, 100)),
            "`tagline` must be one line of up to 100 characters",
        )?;
        require(
            self.icon.iter().all(|it| is_line(it, 100)),
            "`icon` must be an emoji or the name of a file",
        )?;
        require(self.rules.iter().all(|it| it.len() <= 32 << 10), "`rules` must be at most 32 KiB")?;
        let bytes: usize = self.messages.iter().flatten().map(|(code, text)| code.len() + text.len()).sum();
        require(bytes <= MOST_MESSAGES_BYTES, "`messages` must be at most 256 KiB")?;
        let Players { min, max, .. } = self.players;
        require(1 <= min && min <= max && max <= MOST_SEATS, "`players` must be a range within 1 to 100")?;
        for MoveKind { name, input, .. } in &self.moves {
            let reserved = input.iter().flat_map(Schema::fields).find(|(it, _)| RESERVED_FIELDS.contains(it));
            if let Some((field, _)) = reserved {
                return Err(format!("the input of the move {name:?} cannot have a field named `{field}`"));
            }
        }
        for schema in self.moves.iter().flat_map(|kind| &kind.input).chain(&self.options) {
            schema
                .check(&schema.example())
                .map_err(|cause| format!("a default or a range is wrong: {cause}"))?;
        }
        Ok(())
    }
}

fn is_line(text: &str, most_characters: usize) -> bool {
    (1..=most_characters).contains(&text.chars().count()) && !text.contains(char::is_control)
}
