use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

/// A message of a script's catalogues, which each reader sees in their own language.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[non_exhaustive]
pub struct Phrase {
    pub code: String,
    #[ts(type = "Record<string, string | number | boolean>")]
    pub params: Map<String, Value>,
}

impl Phrase {
    /// Lists and objects are left out, since no message can show them.
    pub fn new(code: String, mut params: Map<String, Value>) -> Self {
        params.retain(|_, value| value.is_string() || value.is_number() || value.is_boolean());
        Self { code, params }
    }
}
