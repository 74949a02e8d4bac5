//! Asking a room's questions for it.

use std::time::Duration;

use parlor_directory::{Directory, StoredScripts};
use parlor_room::{Answer, Answers, Question, Room, RoomError, ServiceQuestion};
use tokio::time::Instant;

use crate::catalog::Catalog;
use crate::error::HostError;

/// After a question has gone unanswered, a room asks nothing for this long, so that its mailbox empties.
const PAUSE_AFTER_SILENCE: Duration = Duration::from_secs(1);
/// Jobs that are this close together are for the same commit.
const SAME_COMMIT: Duration = Duration::from_micros(100);

pub(crate) struct Asker<'a> {
    catalog: &'a Catalog,
    directory: &'a Directory,
    /// How many times as long as usual a script may run.
    pub time_factor: u32,
    paused_until: Option<Instant>,
    last_job: Option<Instant>,
}

impl<'a> Asker<'a> {
    pub fn new(catalog: &'a Catalog, directory: &'a Directory) -> Self {
        Self { catalog, directory, time_factor: 1, paused_until: None, last_job: None }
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
            answers.add(Box::pin(self.ask(*question)).await?);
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

    async fn ask(&mut self, question: Question) -> Result<Answer, HostError> {
        Ok(match question {
            Question::Service(question) => {
                let answer = self.ask_service(&question).await;
                Answer::Service(question, answer)
            }
            Question::Script(version) => {
                Answer::Script(StoredScripts(self.directory.clone()).rules(version).await?)
            }
            Question::Job(job) => {
                let follows = self.last_job.is_some_and(|done| done.elapsed() < SAME_COMMIT);
                let (key, result) =
                    (job.key, self.catalog.workers.run(job, self.time_factor, follows).await?);
                self.last_job = Some(Instant::now());
                Answer::Job(key, result)
            }
        })
    }

    async fn ask_service(&mut self, question: &ServiceQuestion) -> Option<Vec<u8>> {
        if self.paused_until.is_some_and(|until| Instant::now() < until) {
            return None;
        }
        let answer = self.catalog.services.ask(question).await;
        self.paused_until = answer.is_none().then(|| Instant::now() + PAUSE_AFTER_SILENCE);
        answer
    }
}
