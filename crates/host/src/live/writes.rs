use std::sync::atomic::Ordering;

use parlor_core::{Player, Rejection, Seq, Timestamp};
use parlor_lobby::{Command, Connection, Lobby, Status, UserId};
use parlor_log::Append;
use tokio::time::Instant;

use super::bots::BotMove;
use super::{LiveRoom, Request, Submission, Written};
use crate::leaderboard::Entries;
use crate::room::{Cause, Decided, Record};
use crate::wire::{ChatMessage, to_text};
use crate::{RoomError, feed, keys, past_games, service};

/// Timers that keep setting each other off must not starve the mailbox.
const MOST_TIMERS_PER_COMMIT: usize = 16;

/// What has been decided, but not yet stored.
struct Batch {
    now: Timestamp,
    after: Seq,
    was_finished: bool,
    records: Vec<(Seq, Record)>,
    values: Vec<(String, Option<String>)>,
    /// The membership before the batch, kept only once a command might change it.
    lobby_before: Option<Lobby>,
    /// One for each of the waiting writers. Refusals wait too, as they may rest on an unstored record.
    results: Vec<Result<Written, RoomError>>,
}

impl LiveRoom<'_> {
    /// Decides what is due and what was sent, stores it, and tells everyone. Queries are left queued.
    pub(super) async fn write(&mut self, bot_move: Option<BotMove>) -> Result<(), RoomError> {
        ignore_refusal(self.room.catch_up().await)?;
        let mut batch = Batch {
            now: self.registry.now(),
            after: self.room.seq(),
            was_finished: self.room.lobby().status() == Status::Finished,
            records: Vec::new(),
            values: Vec::new(),
            lobby_before: None,
            results: Vec::new(),
        };
        self.fire_timers(&mut batch).await?;
        if let Some(BotMove { bot, seen, action: Some(action) }) = bot_move {
            let decided = self.room.act_as(bot, None, &action, Some(seen), batch.now).await;
            if decided.as_ref().is_err_and(RoomError::is_passing) {
                self.bots.ask_again();
            }
            ignore_refusal(decided.map(|decided| self.keep(decided, &mut batch)))?;
        }
        self.decide_submissions(&mut batch).await?;
        self.follow_presence(&mut batch).await?;
        if self.room.lobby().abandoned_at().is_some_and(|moment| moment <= batch.now) {
            self.decide(Cause::Abandon, &mut batch).await?;
        }
        self.bots.advance(&mut self.room, &self.registry.config);
        let lobby_changed = batch.records.iter().any(|(_, record)| record.changes_lobby());
        if lobby_changed {
            Box::pin(self.names.fetch(&*self.registry.archive.log, self.room.lobby())).await?;
        }
        self.store(&mut batch, lobby_changed).await?;
        self.publish(batch, lobby_changed);
        Ok(())
    }

    /// While awake, the stored wake time only moves earlier, which saves a write at every move.
    pub(super) async fn store_exact_wake(&mut self) -> Result<(), RoomError> {
        let wake_at = self.wake_at();
        if wake_at != self.stored_wake {
            let append = Append { wake_at, ..Append::new(self.lease.clone(), self.room.seq(), Vec::new()) };
            self.registry.archive.log.append(append).await?;
            self.stored_wake = wake_at;
        }
        Ok(())
    }

    /// Timers go first, so that a move which arrives after a deadline does not beat it.
    async fn fire_timers(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        for _ in 0..MOST_TIMERS_PER_COMMIT {
            let Some(timer) = self.clocks.expired(batch.now) else { break };
            match self.decide(Cause::Timer(timer), batch).await {
                // Only for want of a good answer from a service.
                Err(RoomError::Refused(_)) => self.clocks.hold(),
                decided => drop(decided?),
            }
        }
        Ok(())
    }

    async fn decide_submissions(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        let mut submissions = Vec::new();
        for request in self.callers.requests.extract_if(.., |request| matches!(request, Request::Write(..))) {
            if let Request::Write(user, submission, writer) = request {
                self.callers.writers.push(writer);
                submissions.push((user, submission));
            }
        }
        for (user, submission) in submissions {
            let result = self.submit(&user, submission, batch).await;
            if result.as_ref().is_err_and(|error| error.is_passing() && error.code() == service::AWAY) {
                self.clocks.hold();
            }
            ignore_refusal(result.clone())?;
            let seated = self.room.lobby().member_of(&user).and_then(|member| member.seated());
            batch.results.push(result.map(|seq| Written { seq, seat: seated.map(|seated| seated.seat) }));
        }
        Ok(())
    }

    async fn submit(
        &mut self,
        user: &UserId,
        submission: Submission,
        batch: &mut Batch,
    ) -> Result<Seq, RoomError> {
        match submission {
            Submission::Act { id, action, seen } => {
                let decided = self.room.act(user, &id, &action, seen, batch.now).await?;
                Ok(self.keep(decided, batch))
            }
            Submission::Command(command) => {
                self.check_capacity(user, &command)?;
                self.presence_is_stale = true;
                self.decide(Cause::Command { by: user.clone(), command }, batch).await
            }
            Submission::Close => self.decide(Cause::Abandon, batch).await,
            Submission::Say(text) => {
                let seq =
                    self.decide(Cause::Command { by: user.clone(), command: Command::Say }, batch).await?;
                let message = self.room.reader(user)?.player.map(|player| ChatMessage {
                    seq,
                    at: batch.now,
                    player,
                    text,
                });
                batch.values.push((keys::chat(self.id, seq), message.map(|message| to_text(&message))));
                Ok(seq)
            }
        }
    }

    fn check_capacity(&self, user: &UserId, command: &Command) -> Result<(), Rejection> {
        let lobby = self.room.lobby();
        let admits = matches!(command, Command::AddBot { .. }) || lobby.member_of(user).is_none();
        if admits && lobby.members().len() >= self.registry.config.most_members {
            return Err(Rejection::conflict(
                "room_full",
                "This room has had as many visitors as it can hold.",
            ));
        }
        Ok(())
    }

    /// Someone is here as soon as they have a socket, and away a little after their last one closes,
    /// so that a reload passes unnoticed.
    async fn follow_presence(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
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

    async fn decide(&mut self, cause: Cause, batch: &mut Batch) -> Result<Seq, RoomError> {
        if matches!(cause, Cause::Command { .. }) && batch.lobby_before.is_none() {
            batch.lobby_before = Some(self.room.lobby().clone());
        }
        let decided = self.room.decide(cause, batch.now).await?;
        Ok(self.keep(decided, batch))
    }

    fn keep(&mut self, decided: Decided, batch: &mut Batch) -> Seq {
        match decided {
            Decided::Already(seq) => seq,
            Decided::Record(record) => {
                self.clocks.follow(self.room.timers(), batch.now);
                batch.records.push((self.room.seq(), record));
                self.room.seq()
            }
        }
    }

    async fn store(&mut self, batch: &mut Batch, lobby_changed: bool) -> Result<(), RoomError> {
        if batch.records.is_empty() {
            return Ok(());
        }
        let snapshot_is_due =
            self.room.seq().0 - self.snapshot_at.0 >= self.registry.config.records_per_snapshot;
        let mut values = std::mem::take(&mut batch.values);
        if lobby_changed && !batch.was_finished {
            values.extend(keys::list_entries(
                self.id,
                self.room.lobby(),
                &self.moved(batch.lobby_before.as_ref()),
            ));
        }
        if !batch.was_finished && self.room.lobby().status() == Status::Finished {
            values.extend(past_games::entries(self.id, self.room.lobby(), batch.now));
        }
        let ranked = Entries::of(self.id, &self.room);
        values.extend(ranked.changes_since(&self.ranked));
        self.ranked = ranked;
        let records = batch.records.iter().map(|(_, record)| record.to_stored()).collect();
        // A finished room has nothing to wake for after a restart.
        let stored_wake = self.stored_wake.filter(|_| self.room.lobby().status() != Status::Finished);
        let wake_at = self.wake_at().into_iter().chain(stored_wake).min();
        let snapshot = snapshot_is_due.then(|| self.room.snapshot()).flatten();
        let feed = feed::entries(&*self.registry.archive.log, self.id, &self.room, &batch.records);
        let append = Append {
            snapshot,
            wake_at,
            values,
            feed,
            ..Append::new(self.lease.clone(), batch.after, records)
        };
        self.registry.archive.log.append(append).await?;
        self.registry.records_stored.fetch_add(batch.records.len() as u64, Ordering::Relaxed);
        self.stored_wake = wake_at;
        if snapshot_is_due {
            self.snapshot_at = self.room.seq();
        }
        Ok(())
    }

    /// The members who have come or gone. A hand-over may have put them in each other's places since.
    fn moved(&self, before: Option<&Lobby>) -> Vec<Player> {
        let Some(before) = before else { return Vec::new() };
        let members = self.room.lobby().members().iter();
        let moved = members.filter(|now| {
            before
                .member(now.player)
                .is_none_or(|then| then.role != now.role || then.identity != now.identity)
        });
        moved.map(|member| member.player).collect()
    }

    /// A socket's acknowledgement and update are queued before it wakes, so that they share one write.
    fn publish(&mut self, batch: Batch, lobby_changed: bool) {
        let answers = self.callers.writers.drain(..).zip(batch.results);
        let sockets: Vec<_> = answers.filter_map(|(writer, result)| writer.answer(self.id, result)).collect();
        if lobby_changed {
            self.callers.subscribers.check_access(self.id, &self.room);
        }
        let with_lobby =
            self.crowd.is_told(self.room.lobby(), batch.records.iter().map(|(_, record)| record));
        if with_lobby || !batch.records.is_empty() {
            self.callers.subscribers.broadcast(&self.scene(), &batch.records, with_lobby);
        }
        sockets.iter().for_each(|outbox| outbox.wake());
    }
}

/// A refusal concerns one caller. Any other error concerns the room.
fn ignore_refusal<T>(result: Result<T, RoomError>) -> Result<(), RoomError> {
    match result {
        Ok(_) | Err(RoomError::Refused(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
