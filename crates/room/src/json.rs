//! JSON whose type only a game knows, and JSON from clients.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub type Json = Box<RawValue>;

/// # Panics
/// When a game's type cannot be JSON, as with a map whose keys are not strings. That stops its room.
pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value serialises as JSON")
}

pub fn write_json(value: &impl Serialize, json: &mut Vec<u8>) {
    serde_json::to_writer(json, value).expect("the value serialises as JSON");
}

/// `name` is the text before the value, with its punctuation.
pub(crate) fn write_field(json: &mut Vec<u8>, name: &str, value: &impl Serialize) {
    json.extend_from_slice(name.as_bytes());
    write_json(value, json);
}

pub fn to_json(value: &impl Serialize) -> Json {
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
