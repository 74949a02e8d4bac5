//! One commit: decide, store, publish.

use std::sync::atomic::Ordering;

use parlor_core::Player;
use parlor_directory::projection::{self, LeaderboardRows};
use parlor_lobby::{Lobby, Status};
use parlor_log::{Append, Edit};
use parlor_room::{Cause, LobbyNews};

use super::batch::Batch;
use super::bots::BotMove;
use super::room::LiveRoom;
use crate::error::{HostError, ignore_refusal};

/// Timers that keep setting each other off must not starve the mailbox.
const MOST_TIMERS_PER_COMMIT: usize = 16;

impl LiveRoom<'_> {
    /// Decides what is due and what was sent, stores it, and tells everyone. Queries are left queued.
    pub(super) async fn write(&mut self, bot_move: Option<BotMove>) -> Result<(), HostError> {
        ignore_refusal(self.asker.catch_up(&mut self.room).await)?;
        let mut batch = Batch::new(&self.room, self.shared.now());
        self.hear_senders(&mut batch).await?;
        self.fire_timers(&mut batch).await?;
        if let Some(BotMove { bot, seen, action: Some(action) }) = bot_move {
            let decided = self
                .asker
                .run(|answers| self.room.act_as(bot, (None, &action), Some(seen), batch.now, answers))
                .await;
            match &decided {
                Err(error) if error.is_retryable() => self.bots.ask_again(),
                // A script's bot fills in free input at random, and another try may be taken.
                Err(error) if error.code() == "refused" => self.bots.retry(self.id),
                _ => {}
            }
            ignore_refusal(decided.map(|decided| self.keep(decided, &mut batch)))?;
        }
        self.decide_submissions(&mut batch).await?;
        self.follow_sockets(&mut batch).await?;
        self.fill_seats(&mut batch).await?;
        self.follow_attendance(&mut batch).await?;
        if self.is_abandoned(&batch) {
            self.decide(Cause::Abandon, &mut batch).await?;
        }
        let is_resting = self.room.lobby().is_resting(batch.now);
        self.clocks.rest(is_resting);
        self.bots.advance(&mut self.room, &self.shared.config, is_resting);
        let lobby_changed = batch.records.iter().any(|(_, record)| record.changes_lobby());
        if lobby_changed || self.names_are_stale {
            Box::pin(self.names.fetch(&self.shared.archive.directory, self.room.lobby())).await?;
        }
        batch.timers = self.clocks.running(batch.now);
        self.store(&mut batch, lobby_changed).await?;
        self.publish(&mut batch, lobby_changed).await;
        Ok(())
    }

    /// Timers go first, so that a move which arrives after a deadline does not beat it.
    async fn fire_timers(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        for _ in 0..MOST_TIMERS_PER_COMMIT {
            let Some(timer) = self.clocks.expired(batch.now) else { break };
            match self.decide(Cause::Timer(timer), batch).await {
                // A timer is refused only when the game's rules could not be reached. Keep it, and try again later.
                Err(HostError::Refused(_)) => self.clocks.hold(),
                decided => drop(decided?),
            }
        }
        Ok(())
    }

    async fn store(&mut self, batch: &mut Batch, lobby_changed: bool) -> Result<(), HostError> {
        if batch.records.is_empty() {
            return Ok(());
        }
        let (archive, config) = (&self.shared.archive, &self.shared.config);
        let snapshot_is_due = self.room.seq().0 - self.snapshot_at.0 >= config.records_per_snapshot;
        let snapshot = snapshot_is_due.then(|| self.room.snapshot(&archive.catalog.build)).flatten();
        // A finished room has nothing to wake for after a restart.
        let stored_wake = self.stored_wake.filter(|_| self.room.lobby().status() != Status::Finished);
        let wake_at = self.wake_at().into_iter().chain(stored_wake).min();
        let values = self.directory_edits(batch, lobby_changed);
        let append = archive.append(self.lease.clone(), batch.after, &self.room, &batch.records);
        archive.log.append(Append { snapshot, wake_at, values, ..append }).await?;
        self.shared.records_stored.fetch_add(batch.records.len() as u64, Ordering::Relaxed);
        self.stored_wake = wake_at;
        if snapshot_is_due {
            self.snapshot_at = self.room.seq();
        }
        Ok(())
    }

    fn directory_edits(&mut self, batch: &mut Batch, lobby_changed: bool) -> Vec<Edit> {
        let (mut edits, lobby) = (std::mem::take(&mut batch.values), self.room.lobby());
        if let Some(before) = &batch.lobby_before {
            edits.extend(projection::newcomers(lobby, before.members().len()));
        }
        if lobby_changed && !batch.was_finished {
            let moved = batch.lobby_before.as_ref().map(|before| moved_members(before, lobby));
            edits.extend(projection::lists(self.id, &self.room, &moved.unwrap_or_default()));
        }
        if !batch.was_finished && lobby.status() == Status::Finished {
            edits.extend(projection::finish(self.id, lobby, &self.names, batch.now));
            edits.extend(projection::club_night(self.id, &self.room, batch.now));
        }
        let rows = LeaderboardRows::of(self.id, &self.room, &self.names);
        edits.extend(rows.changes_since(&self.leaderboard_rows));
        self.leaderboard_rows = rows;
        edits
    }

    /// A socket's acknowledgement and update are queued before it wakes, so that they share one write.
    async fn publish(&mut self, batch: &mut Batch, lobby_changed: bool) {
        let mut writers = std::mem::take(&mut self.callers.writers);
        writers.iter_mut().zip(batch.results.drain(..)).for_each(|(writer, result)| writer.answer(result));
        if lobby_changed {
            self.callers.subscribers.check_access(self.id, &self.room);
        }
        let news = self.crowd.news(self.room.lobby(), batch.records.iter().map(|(_, record)| record));
        let news = if std::mem::take(&mut self.names_are_stale) { LobbyNews::Any } else { news };
        if news != LobbyNews::None || !batch.records.is_empty() {
            self.broadcast(batch, news).await;
        }
        writers.iter().for_each(|writer| writer.flush());
    }
}

/// The members who have come or gone. A hand-over may have put them in each other's places since.
fn moved_members(before: &Lobby, now: &Lobby) -> Vec<Player> {
    let moved = now.members().iter().filter(|now| {
        before.member(now.player).is_none_or(|then| then.role != now.role || then.identity != now.identity)
    });
    moved.map(|member| member.player).collect()
}
