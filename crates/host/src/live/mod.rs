//! The task of one room that is awake: take what is queued, decide it, store it, and only then tell anyone.

mod absences;
mod bots;
mod clocks;
mod crowd;
mod presence;
mod queries;
mod request;
mod submissions;
mod subscribers;
mod writes;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use absences::Absences;
use bots::BotDriver;
use clocks::Clocks;
use crowd::Crowd;
use futures_util::FutureExt;
use parlor_core::{Seq, Timestamp};
use parlor_lobby::RoomId;
use parlor_log::{Lease, pace};
pub(crate) use request::{Next, Query, Reply, Request, Writer};
pub use request::{Submission, Written};
use subscribers::Subscribers;
use tokio::sync::mpsc::Receiver;
use tokio::time::Instant;

use crate::RoomError;
use crate::leaderboard::Entries;
use crate::names::Names;
use crate::registry::Registry;
use crate::room::Room;

const MOST_REQUESTS_PER_COMMIT: usize = 64;
/// So that a full disk is not hammered by a timer that is still due.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);
/// Deadlines are on the system's clock, which can jump, so it is looked at again this often.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// What outlives a failed write or a panic: everyone who is owed an answer.
struct Callers {
    /// The registry's era in which the room woke. It may not outlast it.
    era: u64,
    mailbox: Receiver<Box<Request>>,
    subscribers: Subscribers,
    requests: Vec<Request>,
    writers: Vec<Writer>,
}

/// A loaded room. After a failed write it is ahead of the log, and is thrown away.
struct LiveRoom<'a> {
    registry: &'a Registry,
    id: &'a RoomId,
    callers: &'a mut Callers,
    room: Room,
    lease: Lease,
    names: Names,
    clocks: Clocks,
    bots: BotDriver,
    /// What the room has on its leaderboard.
    ranked: Entries,
    snapshot_at: Seq,
    stored_wake: Option<Timestamp>,
    absences: Absences,
    crowd: Crowd,
    presence_is_stale: bool,
    names_are_stale: bool,
    last_used: Instant,
}

pub(crate) async fn run(registry: Arc<Registry>, id: RoomId, era: u64, mailbox: Receiver<Box<Request>>) {
    let mut callers = Callers {
        era,
        mailbox,
        subscribers: Subscribers::default(),
        requests: Vec::new(),
        writers: Vec::new(),
    };
    let served = AssertUnwindSafe(serve(&registry, &id, &mut callers)).catch_unwind().await;
    if let Err(error) = served.unwrap_or_else(|_| Err(RoomError::Stopped("its game panicked".to_owned()))) {
        registry.retire_after(&id, &error);
        callers.fail_batch(&id, &error);
        callers.subscribers.dismiss(&id, &error);
        callers.mailbox.close();
        while let Some(request) = callers.mailbox.recv().await {
            request.fail(&id, &error);
        }
    }
}

/// Returns `Ok` when the room has gone to sleep.
async fn serve(registry: &Registry, id: &RoomId, callers: &mut Callers) -> Result<(), RoomError> {
    let mut told_up_to = None;
    loop {
        let mut live = Box::pin(LiveRoom::load(registry, id, callers)).await?;
        // A write that seemed to fail may have been stored. Subscribers then resume, and miss nothing.
        if told_up_to.is_some_and(|seq| seq != live.room.seq()) {
            live.callers.subscribers.dismiss(id, &RoomError::Unavailable);
        }
        let outcome = live.work(&mut told_up_to).await;
        drop(live);
        match outcome {
            Err(RoomError::Unavailable) => callers.fail_batch(id, &RoomError::Unavailable),
            outcome => return outcome,
        }
        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    }
}

impl Callers {
    fn fail_batch(&mut self, id: &RoomId, error: &RoomError) {
        let sockets = self.writers.drain(..).filter_map(|writer| writer.answer(id, Err(error.clone())));
        sockets.for_each(|outbox| outbox.wake());
        for request in self.requests.drain(..) {
            match request {
                Request::Read(Query::Unsubscribe(outbox)) => self.subscribers.remove(&outbox),
                request => request.fail(id, error),
            }
        }
    }
}

impl<'a> LiveRoom<'a> {
    async fn load(
        registry: &'a Registry,
        id: &'a RoomId,
        callers: &'a mut Callers,
    ) -> Result<Self, RoomError> {
        registry.check_era(callers.era)?;
        let log = &*registry.archive.log;
        let claim = log.claim(id.0.clone()).await?;
        let loaded = registry.archive.load(id, claim.head).await.and_then(|loaded| match loaded.0.seq() {
            seq if seq == claim.head => Ok(loaded),
            seq => Err(RoomError::Stopped(format!("record {} is missing", seq.next()))),
        });
        let (room, snapshot_at) = loaded.inspect_err(|_| log.release(claim.lease.clone()))?;
        let mut live = Self {
            registry,
            id,
            callers,
            ranked: Entries::default(),
            room,
            lease: claim.lease,
            names: Names::default(),
            clocks: Clocks::default(),
            bots: BotDriver::default(),
            snapshot_at,
            stored_wake: claim.wake_at,
            absences: Absences::default(),
            crowd: Crowd::default(),
            presence_is_stale: true,
            names_are_stale: false,
            last_used: Instant::now(),
        };
        live.names.fetch(log, live.room.lobby()).await?;
        live.ranked = Entries::of(id, &live.room, &live.names);
        live.clocks.follow(live.room.timers(), registry.now());
        Ok(live)
    }

    async fn work(&mut self, told_up_to: &mut Option<Seq>) -> Result<(), RoomError> {
        let mut alarm = std::pin::pin!(tokio::time::sleep(Duration::ZERO));
        let mut bot_move = None;
        loop {
            self.registry.check_era(self.callers.era)?;
            *told_up_to = Some(self.room.seq());
            // Boxed, like all that a room does now and then, so that it costs no memory while the room waits.
            Box::pin(self.write(bot_move.take())).await?;
            *told_up_to = Some(self.room.seq());
            if !self.callers.requests.is_empty() {
                Box::pin(self.answer_queries()).await;
            }
            if self.presence_is_stale || self.names_are_stale {
                continue;
            }
            if self.is_drowsy() && Box::pin(self.fall_asleep()).await? {
                return Ok(());
            }
            // An alarm that rings too early does no harm, and moving it later at every move would cost.
            let next = Instant::now() + self.time_to_next_duty();
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
            let Callers { mailbox, requests, writers, .. } = &mut *self.callers;
            (*requests, *writers) = Default::default();
            tokio::select! {
                biased;
                chosen = self.bots.next_move() => bot_move = Some(chosen),
                Some(request) = mailbox.recv() => requests.push(*request),
                () = &mut alarm => {}
            }
            if !requests.is_empty() {
                self.last_used = Instant::now();
                // The other sockets are read first, so that moves which came together share their updates.
                if pace::is_busy() {
                    tokio::task::yield_now().await;
                }
                let more = std::iter::from_fn(|| mailbox.try_recv().ok()).map(|request| *request);
                requests.extend(more.take(MOST_REQUESTS_PER_COMMIT));
            }
        }
    }

    fn time_to_next_duty(&self) -> Duration {
        let now = self.registry.now();
        let duties = [
            self.clocks.soonest(now),
            self.bots.pause_left(),
            self.crowd.time_left(),
            self.absences.soonest().map(|moment| moment.saturating_duration_since(Instant::now())),
            self.room.abandoned_at().map(|moment| moment.since(now)),
            self.room.lobby().host_gone_at().filter(|moment| *moment > now).map(|moment| moment.since(now)),
            self.may_sleep()
                .then(|| self.registry.config.sleep_after.saturating_sub(self.last_used.elapsed())),
        ];
        duties.into_iter().flatten().fold(LONGEST_WAIT, Duration::min)
    }

    /// When the room must next be awake. The dawn of time means always, and so at once after a restart.
    fn wake_at(&self) -> Option<Timestamp> {
        if self.must_stay_awake() {
            return Some(Timestamp(0));
        }
        self.clocks.first_deadline().into_iter().chain(self.room.abandoned_at()).min()
    }

    fn must_stay_awake(&self) -> bool {
        self.clocks.has_span() || self.bots.is_busy() || self.room.lobby().anyone_connected()
    }

    fn may_sleep(&self) -> bool {
        self.callers.subscribers.is_empty() && !self.must_stay_awake()
    }

    fn is_drowsy(&self) -> bool {
        self.may_sleep() && self.last_used.elapsed() >= self.registry.config.sleep_after
    }

    async fn fall_asleep(&mut self) -> Result<bool, RoomError> {
        self.store_exact_wake().await?;
        self.last_used = Instant::now();
        // The poll for due rooms may already have passed a deadline that is this close.
        let due_soon =
            self.stored_wake.is_some_and(|moment| moment.since(self.registry.now()) < Duration::from_secs(1));
        Ok(!due_soon && self.registry.retire_if_unused(self.id, &self.callers.mailbox))
    }
}

impl Drop for LiveRoom<'_> {
    fn drop(&mut self) {
        self.registry.archive.log.release(self.lease.clone());
    }
}
