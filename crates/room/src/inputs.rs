//! The free input of a Rust game's actions: checking it, and offering each action beside its schema.

use parlor_core::{Rejection, Schema};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::json::{Json, parse_object, to_json};
use crate::rules::Action;

/// By the type of the action.
pub(crate) struct Inputs(pub Vec<(&'static str, Schema)>);

#[derive(Serialize)]
struct Offered<'a> {
    #[serde(flatten)]
    offer: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<&'a Schema>,
}

impl Inputs {
    pub fn check(&self, action: &RawValue) -> Result<(), Rejection> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut fields = parse_object(action.get().as_bytes()).map_err(Action::invalid)?;
        let checked = self.schema_of(&fields).map(|schema| schema.take_from(&mut fields));
        checked.transpose().map(drop).map_err(Action::bad_input)
    }

    /// `None` when the game has no free input.
    pub fn with_schemas(&self, offers: &impl Serialize) -> Option<Json> {
        let offers = (!self.0.is_empty()).then(|| to_json(offers))?;
        let offers: Vec<Map<String, Value>> = serde_json::from_str(offers.get()).ok()?;
        let offered = offers.into_iter().map(|offer| Offered { schema: self.schema_of(&offer), offer });
        Some(to_json(&Vec::from_iter(offered)))
    }

    fn schema_of(&self, action: &Map<String, Value>) -> Option<&Schema> {
        let kind = action.get("type")?;
        self.0.iter().find(|(known, _)| kind == known).map(|(_, schema)| schema)
    }
}
