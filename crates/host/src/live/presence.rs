//! Telling the lobby who is present.

use parlor_lobby::{Command, Connection};
use tokio::time::Instant;

use super::LiveRoom;
use super::writes::{Batch, ignore_refusal};
use crate::RoomError;
use crate::room::Cause;

impl LiveRoom<'_> {
    /// Any request counts. This goes before the requests themselves, so a host who returns can act at once.
    pub(super) async fn hear_senders(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        for user in self.callers.requests.iter().filter_map(|request| request.sender()) {
            self.room.hear(user, batch.now);
        }
        self.follow_attendance(batch).await
    }

    /// Moves the host's role, and rests or restarts the clocks.
    pub(super) async fn follow_attendance(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        self.clocks.rest(self.room.lobby().is_resting(batch.now));
        let Some(by) = self.room.lobby().due_host(batch.now).cloned() else { return Ok(()) };
        ignore_refusal(Box::pin(self.decide(Cause::Command { by, command: Command::TakeHost }, batch)).await)
    }

    /// Someone is here as soon as they have a socket, and away a little after their last one closes,
    /// so that a reload passes unnoticed.
    pub(super) async fn follow_sockets(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        let grace_is_over = self.absences.soonest().is_some_and(|moment| moment <= Instant::now());
        if !std::mem::take(&mut self.presence_is_stale) && !grace_is_over {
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
        for by in arrived {
            self.decide(Cause::Command { by, command: Command::Connected }, batch).await?;
        }
        for by in self.absences.follow(missing, Instant::now(), self.registry.config.absence_grace) {
            self.decide(Cause::Command { by, command: Command::Disconnected }, batch).await?;
        }
        Ok(())
    }
}
