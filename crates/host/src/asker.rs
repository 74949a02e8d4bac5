//! Asking a room's questions for it.

use std::time::Duration;

use parlor_room::{Answers, Question, Room, RoomError};
use parlor_service::Exchange;
use tokio::time::Instant;

use crate::catalog::Catalog;
use crate::error::HostError;

/// After a question has gone unanswered, a room asks nothing for this long, so that its mailbox empties.
const PAUSE_AFTER_SILENCE: Duration = Duration::from_secs(1);

pub(crate) struct Asker<'a> {
    services: &'a dyn Exchange,
    paused_until: Option<Instant>,
}

impl<'a> Asker<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { services: &*catalog.services, paused_until: None }
    }

    /// Repeats a call until it needs no more answers. With built-in rules it never waits.
    pub async fn run<T>(
        &mut self,
        mut call: impl FnMut(&Answers) -> Result<T, RoomError>,
    ) -> Result<T, HostError> {
        let mut answers = Answers::default();
        loop {
            let question = match call(&answers) {
                Err(RoomError::Asks(question)) => question,
                outcome => return Ok(outcome?),
            };
            let answer = self.ask(&question).await;
            answers.add(*question, answer);
        }
    }

    /// Makes sure that a room which has been folded knows its views. Fails with `Unavailable` when it must be loaded again.
    pub async fn catch_up(&mut self, room: &mut Room) -> Result<(), HostError> {
        if room.is_outdated() {
            return Err(HostError::Unavailable);
        }
        while room.needs_catching_up() {
            self.run(|answers| room.catch_up(answers)).await?;
        }
        Ok(())
    }

    async fn ask(&mut self, question: &Question) -> Option<Vec<u8>> {
        if self.paused_until.is_some_and(|until| Instant::now() < until) {
            return None;
        }
        let answer = self.services.ask(question).await;
        self.paused_until = answer.is_none().then(|| Instant::now() + PAUSE_AFTER_SILENCE);
        answer
    }
}
