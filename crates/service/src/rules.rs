use std::sync::Arc;

use parlor_core::{GameInfo, Seated};
use parlor_room::json::{Json, to_json};
use parlor_room::{Answers, Creation, RoomError, Rules, RunningGame, Terms};
use serde_json::value::RawValue;

use crate::checks;
use crate::protocol::{Configured, Request};
use crate::running::Running;
use crate::service::{Service, away};

impl Rules for Service {
    fn version(&self) -> Option<u32> {
        Some(self.manifest()?.rules_version)
    }

    fn bot_names(&self) -> Vec<&str> {
        vec!["random"]
    }

    fn configure(&self, options: Option<&RawValue>, answers: &Answers) -> Result<Terms, RoomError> {
        let manifest = self.manifest().ok_or_else(away)?;
        let options = checks::from_client(options.map_or("{}", RawValue::get)).map_err(Terms::invalid)?;
        let request = Request::Configure { options: &to_json(&options) };
        let answer: Configured = self.ask(manifest.rules_version, request, answers)?;
        let mut info = GameInfo::new("", "", answer.min_players..=answer.max_players);
        checks::seats(&info.seats, &manifest).map_err(|cause| self.fault(cause))?;
        info.joinable_after_start = manifest.joinable_after_start;
        Ok(Terms {
            options: answer.options,
            info,
            allows_bots: true,
            service_options: Some(answer.public_options),
            script: None,
        })
    }

    fn public_options(&self, creation: &Creation) -> Result<Json, RoomError> {
        Ok(creation.service_options.clone().unwrap_or_else(|| to_json(&())))
    }

    fn next_options(&self, _: &RawValue, public_options: &RawValue) -> Option<Json> {
        Some(public_options.to_owned())
    }

    fn setup(
        self: Arc<Self>,
        options: &RawValue,
        players: &[Seated],
    ) -> Result<Box<dyn RunningGame>, RoomError> {
        Ok(Box::new(Running::new(self, options, players)))
    }

    fn restore(self: Arc<Self>, saved: &RawValue) -> Option<Box<dyn RunningGame>> {
        let running = Running::restore(self, saved).filter(|running| !running.is_outdated())?;
        Some(Box::new(running))
    }
}
