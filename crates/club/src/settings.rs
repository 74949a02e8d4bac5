//! Options for new rooms that a user or a club keeps.

use parlor_core::Rejection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

/// Of those with a name, and again of those without.
const MOST_SAVED: usize = 20;
const MOST_OPTION_BYTES: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SavedSettings {
    pub game: String,
    /// Null for the ones that were used last.
    pub name: Option<String>,
    #[ts(type = "Record<string, unknown>")]
    pub options: Map<String, Value>,
}

/// It replaces the settings with the same game and name.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct SettingsChange {
    pub game: String,
    /// Without one, these are the settings that were used last.
    #[ts(optional)]
    pub name: Option<String>,
    /// Without them, the settings are deleted. The game checks them only when a room is made.
    #[ts(type = "Record<string, unknown>", optional)]
    pub options: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SettingsList {
    /// The latest is last.
    pub saved: Vec<SavedSettings>,
}

impl SettingsList {
    /// After a refusal, the list must be thrown away.
    pub fn change(
        &mut self,
        SettingsChange { game, name, options }: SettingsChange,
    ) -> Result<(), Rejection> {
        self.saved.retain(|old| old.game != game || old.name != name);
        let Some(options) = options else { return Ok(()) };
        if serde_json::to_string(&options).is_ok_and(|text| text.len() > MOST_OPTION_BYTES) {
            let message = format!("Saved settings may have at most {MOST_OPTION_BYTES} bytes.");
            return Err(Rejection::invalid("settings_too_large", message));
        }
        let is_alike = |old: &SavedSettings| old.name.is_some() == name.is_some();
        if self.saved.iter().filter(|old| is_alike(old)).count() >= MOST_SAVED {
            if name.is_some() {
                let message = format!("At most {MOST_SAVED} settings can be saved. Delete some first.");
                return Err(Rejection::conflict("too_many_settings", message).with("most", MOST_SAVED));
            }
            self.saved.iter().position(is_alike).map(|oldest| self.saved.remove(oldest));
        }
        self.saved.push(SavedSettings { game, name, options });
        Ok(())
    }
}
