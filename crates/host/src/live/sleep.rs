//! When a room next has something to do, and whether it may leave memory until then.

use std::time::Duration;

use parlor_core::Timestamp;
use parlor_log::Append;
use tokio::time::Instant;

use super::room::LiveRoom;
use crate::error::HostError;

/// Deadlines are on the system's clock, which can jump, so it is looked at again this often.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

impl LiveRoom<'_> {
    pub(super) fn time_to_next_duty(&self) -> Duration {
        let now = self.shared.now();
        let until = |moment: Instant| moment.saturating_duration_since(Instant::now());
        let duties = [
            self.clocks.soonest(now),
            self.bots.pause_left(),
            self.crowd.time_left(),
            self.absences.soonest().map(until),
            self.presence_retry.map(until),
            self.room.abandoned_at().map(|moment| moment.since(now)),
            self.room.lobby().host_gone_at().filter(|moment| *moment > now).map(|moment| moment.since(now)),
            self.may_sleep().then(|| self.shared.config.sleep_after.saturating_sub(self.last_used.elapsed())),
        ];
        duties.into_iter().flatten().fold(LONGEST_WAIT, Duration::min)
    }

    /// When the room must next be awake. A room that must stay awake uses time 0, so that it is loaded right after a restart.
    pub(super) fn wake_at(&self) -> Option<Timestamp> {
        if self.must_stay_awake() {
            return Some(Timestamp(0));
        }
        self.clocks.first_deadline().into_iter().chain(self.room.abandoned_at()).min()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.may_sleep() && self.last_used.elapsed() >= self.shared.config.sleep_after
    }

    /// `false` if the room must stay in memory after all.
    pub(super) async fn fall_asleep(&mut self) -> Result<bool, HostError> {
        self.last_used = Instant::now();
        // While the room is awake its stored wake time only moves earlier, which saves a write at every move.
        let wake_at = self.wake_at();
        if wake_at != self.stored_wake {
            let append = Append { wake_at, ..Append::new(self.lease.clone(), self.room.seq(), Vec::new()) };
            self.shared.archive.log.append(append).await?;
            self.stored_wake = wake_at;
        }
        // The poll for due rooms may already have passed a deadline that is this close.
        let is_due_soon =
            wake_at.is_some_and(|moment| moment.since(self.shared.now()) < Duration::from_secs(1));
        Ok(!is_due_soon && self.shared.mailboxes.remove_if_unused(self.id, &self.callers.mailbox))
    }

    fn must_stay_awake(&self) -> bool {
        self.clocks.has_span() || self.bots.is_busy() || self.room.lobby().anyone_connected()
    }

    fn may_sleep(&self) -> bool {
        self.callers.subscribers.is_empty() && !self.must_stay_awake()
    }
}
