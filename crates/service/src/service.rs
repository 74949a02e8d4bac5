//! Putting a request to a service as a question, and reading its answer.

use std::sync::Arc;

use parlor_core::{Rejection, RejectionKind};
use parlor_room::json::to_text;
use parlor_room::{Answers, RoomError, ServiceQuestion};
use serde::de::DeserializeOwned;

use crate::checks;
use crate::exchange::Exchange;
use crate::protocol::{Envelope, Manifest, Request, VERSION};

/// The code of the refusal when a service does not answer.
pub const AWAY: &str = "service_away";

/// One game's service, whether or not it is running.
pub struct Service {
    game: String,
    exchange: Arc<dyn Exchange>,
}

impl Service {
    pub fn new(game: String, exchange: Arc<dyn Exchange>) -> Self {
        Self { game, exchange }
    }

    pub(crate) fn manifest(&self) -> Option<Arc<Manifest>> {
        self.exchange.manifest(&self.game)
    }

    pub(crate) fn ask<T: DeserializeOwned>(
        &self,
        rules_version: u32,
        request: Request<'_>,
        answers: &Answers,
    ) -> Result<T, RoomError> {
        let body = to_text(&Envelope { v: VERSION, request });
        let answer = answers
            .of_service(ServiceQuestion { game: self.game.clone(), rules_version, body })?
            .ok_or_else(away)?;
        Ok(checks::answer(answer).map_err(|cause| self.fault(cause))??)
    }

    /// The cause is for the operator, and must quote nothing from the answer, which holds secrets.
    pub(crate) fn fault(&self, cause: &str) -> Rejection {
        tracing::warn!(game = self.game, cause, "a service gave a wrong answer");
        unavailable("service_fault", "This game's service gave a wrong answer, so nothing has changed.")
    }
}

pub(crate) fn away() -> Rejection {
    unavailable(AWAY, "This game's service is not answering just now. Try again.")
}

fn unavailable(code: &'static str, message: &'static str) -> Rejection {
    let mut rejection = Rejection::conflict(code, message);
    rejection.kind = RejectionKind::Unavailable;
    rejection
}
