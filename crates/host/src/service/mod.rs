//! Games that other programs run, over Redis Streams: see docs/services.md.
//!
//! A service only computes. Its rooms' logs, timers, randomness and secrecy stay here.

mod checks;
mod exchange;
mod protocol;
mod roster;
mod table;

use std::sync::Arc;

pub(crate) use exchange::Services;
use parlor_core::{Rejection, RejectionKind, Seats};
use protocol::{Configured, Question};
use serde_json::value::RawValue;
pub(crate) use table::{Notes, ServiceTable};

use crate::catalog::Terms;
use crate::wire::to_json;

/// The code of a refusal for want of any answer.
pub(crate) const AWAY: &str = "service_away";

/// The way to one game's service, whether or not it is running.
#[derive(Clone)]
pub(crate) struct Service {
    pub game: String,
    /// `None` on a server without Redis, which can still read the game's finished rooms.
    pub services: Option<Arc<Services>>,
}

impl Service {
    /// The newest that is running.
    pub fn rules_version(&self) -> Option<u32> {
        Some(self.services.as_ref()?.manifest(&self.game)?.rules_version)
    }

    pub async fn configure(&self, options: Option<&RawValue>) -> Result<Terms, Rejection> {
        let services = self.services.as_ref().ok_or_else(away)?;
        let manifest = services.manifest(&self.game).ok_or_else(away)?;
        let options = checks::from_client(options.map_or("{}", RawValue::get)).map_err(|cause| {
            Rejection::invalid("bad_options", format!("The options are not valid: {cause}."))
        })?;
        let question = Question::Configure { options: &to_json(&options) };
        let answer: Configured = services.ask(&self.game, manifest.rules_version, question).await?;
        let seats: Seats = answer.min_players..=answer.max_players;
        checks::seats(&seats, &manifest).map_err(|cause| wrong(&self.game, cause))?;
        let mut info = parlor_core::GameInfo::new("", "", seats);
        info.joinable_after_start = manifest.joinable_after_start;
        Ok(Terms {
            options: answer.options,
            info,
            allows_bots: true,
            service_options: Some(answer.public_options),
        })
    }
}

fn away() -> Rejection {
    unavailable(AWAY, "This game's service is not answering just now. Try again.")
}

/// The cause is for the operator, and must quote nothing from the answer, which holds secrets.
fn wrong(game: &str, cause: &str) -> Rejection {
    tracing::warn!(game, cause, "a service gave a wrong answer");
    unavailable("service_fault", "This game's service gave a wrong answer, so nothing has changed.")
}

fn unavailable(code: &'static str, message: &'static str) -> Rejection {
    let mut rejection = Rejection::conflict(code, message);
    rejection.kind = RejectionKind::Unavailable;
    rejection
}
