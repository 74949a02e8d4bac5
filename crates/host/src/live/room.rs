use parlor_core::{Seq, Timestamp};
use parlor_directory::Names;
use parlor_directory::projection::LeaderboardRows;
use parlor_lobby::RoomId;
use parlor_log::Lease;
use parlor_room::Room;
use tokio::time::Instant;

use super::absences::Absences;
use super::bots::BotDriver;
use super::callers::Callers;
use super::clocks::Clocks;
use super::crowd::Crowd;
use crate::asker::Asker;
use crate::error::HostError;
use crate::shared::Shared;

/// A loaded room. After a failed write it is ahead of the log, and is thrown away.
pub(super) struct LiveRoom<'a> {
    pub shared: &'a Shared,
    pub id: &'a RoomId,
    pub callers: &'a mut Callers,
    pub room: Room,
    pub asker: Asker<'a>,
    pub lease: Lease,
    pub names: Names,
    pub clocks: Clocks,
    pub bots: BotDriver,
    pub leaderboard_rows: LeaderboardRows,
    pub snapshot_at: Seq,
    pub stored_wake: Option<Timestamp>,
    pub absences: Absences,
    pub crowd: Crowd,
    pub presence_is_stale: bool,
    /// When to tell the game again who is here, after its service has failed to answer.
    pub presence_retry: Option<Instant>,
    pub names_are_stale: bool,
    pub last_used: Instant,
}

impl<'a> LiveRoom<'a> {
    pub async fn load(
        shared: &'a Shared,
        id: &'a RoomId,
        callers: &'a mut Callers,
    ) -> Result<Self, HostError> {
        shared.mailboxes.check_not_evicted(&callers.mailbox)?;
        let archive = &shared.archive;
        let claim = archive.log.claim(id.0.clone()).await?;
        let loaded =
            archive.load_with_snapshot(id, claim.head).await.and_then(|loaded| match loaded.0.seq() {
                seq if seq == claim.head => Ok(loaded),
                seq => Err(HostError::Stopped(format!("record {} is missing", seq.next()))),
            });
        let (room, snapshot_at) = loaded.inspect_err(|_| archive.log.release(claim.lease.clone()))?;
        let mut live = Self {
            shared,
            id,
            callers,
            room,
            asker: Asker::new(&archive.catalog, &archive.directory),
            lease: claim.lease,
            names: Names::default(),
            clocks: Clocks::default(),
            bots: BotDriver::default(),
            leaderboard_rows: LeaderboardRows::default(),
            snapshot_at,
            stored_wake: claim.wake_at,
            absences: Absences::default(),
            crowd: Crowd::default(),
            presence_is_stale: true,
            presence_retry: None,
            names_are_stale: false,
            last_used: Instant::now(),
        };
        live.names.fetch(&archive.directory, live.room.lobby()).await?;
        live.leaderboard_rows = LeaderboardRows::of(id, &live.room, &live.names);
        live.clocks.follow(live.room.timers(), shared.now());
        Ok(live)
    }
}

impl Drop for LiveRoom<'_> {
    fn drop(&mut self) {
        self.shared.archive.log.release(self.lease.clone());
    }
}
