use std::sync::atomic::Ordering;

use parlor_core::{Player, Seq, Timestamp};
use parlor_lobby::{Lobby, Status};
use parlor_log::Append;

use super::bots::BotMove;
use super::{LiveRoom, Written};
use crate::leaderboard::Entries;
use crate::room::{Cause, Decided, Record};
use crate::{RoomError, feed, keys, past_games, room_lists};

/// Timers that keep setting each other off must not starve the mailbox.
const MOST_TIMERS_PER_COMMIT: usize = 16;

/// What has been decided, but not yet stored.
pub(super) struct Batch {
    pub now: Timestamp,
    after: Seq,
    was_finished: bool,
    records: Vec<(Seq, Record)>,
    pub values: Vec<(String, Option<String>)>,
    /// The membership before the batch, kept only once a command might change it.
    lobby_before: Option<Lobby>,
    /// One for each of the waiting writers. Refusals wait too, as they may rest on an unstored record.
    pub results: Vec<Result<Written, RoomError>>,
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
        self.hear_senders(&mut batch).await?;
        self.fire_timers(&mut batch).await?;
        if let Some(BotMove { bot, seen, action: Some(action) }) = bot_move {
            let decided = self.room.act_as(bot, None, &action, Some(seen), batch.now).await;
            if decided.as_ref().is_err_and(RoomError::is_passing) {
                self.bots.ask_again();
            }
            ignore_refusal(decided.map(|decided| self.keep(decided, &mut batch)))?;
        }
        self.decide_submissions(&mut batch).await?;
        self.follow_sockets(&mut batch).await?;
        self.follow_attendance(&mut batch).await?;
        if self.room.abandoned_at().is_some_and(|moment| moment <= batch.now) {
            self.decide(Cause::Abandon, &mut batch).await?;
        }
        let is_resting = self.room.lobby().is_resting(batch.now);
        self.clocks.rest(is_resting);
        self.bots.advance(&mut self.room, &self.registry.config, is_resting);
        let lobby_changed = batch.records.iter().any(|(_, record)| record.changes_lobby());
        if lobby_changed || self.names_are_stale {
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

    pub(super) async fn decide(&mut self, cause: Cause, batch: &mut Batch) -> Result<Seq, RoomError> {
        if matches!(cause, Cause::Command { .. }) && batch.lobby_before.is_none() {
            batch.lobby_before = Some(self.room.lobby().clone());
        }
        let decided = self.room.decide(cause, batch.now).await?;
        Ok(self.keep(decided, batch))
    }

    pub(super) fn keep(&mut self, decided: Decided, batch: &mut Batch) -> Seq {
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
        if let Some(before) = &batch.lobby_before {
            values.extend(keys::entries_of_newcomers(self.room.lobby(), before.members().len()));
        }
        if lobby_changed && !batch.was_finished {
            values.extend(keys::list_entries(
                self.id,
                self.room.lobby(),
                &self.moved(batch.lobby_before.as_ref()),
            ));
            values.push(room_lists::summary_entry(self.id, &self.room));
        }
        if !batch.was_finished && self.room.lobby().status() == Status::Finished {
            values.extend(past_games::entries(self.id, self.room.lobby(), &self.names, batch.now));
        }
        let ranked = Entries::of(self.id, &self.room, &self.names);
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
        let with_lobby = std::mem::take(&mut self.names_are_stale) || with_lobby;
        if with_lobby || !batch.records.is_empty() {
            self.callers.subscribers.broadcast(&self.scene(), &batch.records, with_lobby);
        }
        sockets.iter().for_each(|outbox| outbox.wake());
    }
}

/// A refusal concerns one caller. Any other error concerns the room.
pub(super) fn ignore_refusal<T>(result: Result<T, RoomError>) -> Result<(), RoomError> {
    match result {
        Ok(_) | Err(RoomError::Refused(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
