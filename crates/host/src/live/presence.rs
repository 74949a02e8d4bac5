//! Telling the lobby who is present.

use std::time::Duration;

use parlor_lobby::{Command, Connection};
use parlor_room::Cause;
use tokio::time::Instant;

use super::batch::Batch;
use super::room::LiveRoom;
use crate::error::{HostError, ignore_refusal};

const RETRY_DELAY: Duration = Duration::from_secs(1);

impl LiveRoom<'_> {
    /// Any request counts. This goes before the requests themselves, so a host who returns can act at once.
    pub(super) async fn hear_senders(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        for user in self.callers.senders() {
            self.room.hear(user, batch.now);
        }
        self.follow_attendance(batch).await
    }

    /// Moves the host's role, and rests or restarts the clocks.
    pub(super) async fn follow_attendance(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        self.clocks.rest(self.room.lobby().is_resting(batch.now));
        let Some(by) = self.room.lobby().due_host(batch.now).cloned() else { return Ok(()) };
        ignore_refusal(Box::pin(self.decide(Cause::Command { by, command: Command::TakeHost }, batch)).await)
    }

    /// Gives free seats to those who wait for one. Whoever the game turns away is taken off the list.
    pub(super) async fn fill_seats(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        while let Some(by) = self.room.lobby().due_for_seat().cloned() {
            let cause = |command| Cause::Command { by: by.clone(), command };
            match Box::pin(self.decide(cause(Command::TakeSeat), batch)).await {
                Err(error @ HostError::Refused(_)) if error.is_retryable() => break,
                Err(HostError::Refused(_)) => {
                    Box::pin(self.decide(cause(Command::Wait { waiting: false }), batch)).await?
                }
                decided => decided?,
            };
        }
        Ok(())
    }

    /// Someone is here as soon as they have a socket, and away a little after their last one closes,
    /// so that a reload passes unnoticed.
    pub(super) async fn follow_sockets(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        let is_due =
            self.absences.soonest().into_iter().chain(self.presence_retry).any(|it| it <= Instant::now());
        if !std::mem::take(&mut self.presence_is_stale) && !is_due {
            return Ok(());
        }
        let connected = self.callers.subscribers.users();
        let members = self.room.lobby().members().iter().filter(|member| member.is_in_room());
        let marks =
            members.filter_map(|member| Some((member.user()?, member.connection == Connection::Open)));
        let wrong = marks.filter(|(user, marked_here)| connected.contains(*user) != *marked_here);
        let (mut missing, mut arrived) = (Vec::new(), Vec::new());
        for (user, marked_here) in wrong {
            if marked_here { &mut missing } else { &mut arrived }.push(user.clone());
        }
        let away = self.absences.follow(missing, Instant::now(), self.shared.config.absence_grace);
        let arrivals = arrived.into_iter().map(|by| Cause::Command { by, command: Command::Connected });
        let departures = away.into_iter().map(|by| Cause::Command { by, command: Command::Disconnected });
        self.presence_retry = None;
        for cause in Vec::from_iter(arrivals.chain(departures)) {
            match self.decide(cause, batch).await {
                // It is refused only when the game's service did not answer.
                Err(HostError::Refused(_)) => self.presence_retry = Some(Instant::now() + RETRY_DELAY),
                decided => drop(decided?),
            }
        }
        Ok(())
    }

    /// If a service has gone for good, its room cannot store that people have left. Then the last request counts.
    pub(super) fn is_abandoned(&self, batch: &Batch) -> bool {
        let limit = Duration::from_millis(self.room.lobby().settings().abandon_after_ms);
        self.room.abandoned_at().is_some_and(|moment| moment <= batch.now)
            || self.presence_retry.is_some()
                && self.callers.subscribers.is_empty()
                && self.last_used.elapsed() >= limit
    }
}
