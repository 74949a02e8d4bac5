use std::sync::Arc;

use parlor_core::Seated;
use parlor_room::json::Json;
use parlor_room::{Answers, Creation, RoomError, Rules, RunningGame, Terms};
use serde_json::value::RawValue;

use crate::running::{Running, Script};
use crate::step::Position;

/// A room keeps its script, so this changes only if Parlor runs the same script differently.
const DRIVER_VERSION: u32 = 1;

impl Rules for Script {
    fn version(&self) -> Option<u32> {
        Some(DRIVER_VERSION)
    }

    fn bot_names(&self) -> Vec<&str> {
        self.id.bots.iter().map(String::as_str).collect()
    }

    fn hides_activity(&self) -> bool {
        self.id.hides_activity
    }

    fn configure(&self, options: Option<&RawValue>, _: &Answers) -> Result<Terms, RoomError> {
        let replaced = || Terms::invalid("the game has just been updated, so try again".to_owned());
        let manifest = &self.module.get().ok_or_else(replaced)?.manifest;
        let (options, script) = (manifest.options(options)?, Some(self.id.clone()));
        Ok(Terms { options, info: manifest.info(), allows_bots: true, service_options: None, script })
    }

    fn public_options(&self, creation: &Creation) -> Result<Json, RoomError> {
        Ok(creation.options.clone())
    }

    fn next_options(&self, options: &RawValue, _: &RawValue) -> Option<Json> {
        Some(options.to_owned())
    }

    fn setup(self: Arc<Self>, options: &RawValue, _: &[Seated]) -> Result<Box<dyn RunningGame>, RoomError> {
        Ok(Box::new(Running::new(self, Position::new(serde_json::from_str(options.get())?))))
    }

    fn restore(self: Arc<Self>, saved: &RawValue) -> Option<Box<dyn RunningGame>> {
        Some(Box::new(Running::new(self, serde_json::from_str(saved.get()).ok()?)))
    }
}
