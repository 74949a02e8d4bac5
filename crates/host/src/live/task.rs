//! A room's loop, and what happens when it fails.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_core::Seq;
use parlor_directory::Removal;
use parlor_lobby::RoomId;
use parlor_log::pace;
use tokio::time::Instant;

use super::callers::Callers;
use super::room::LiveRoom;
use crate::error::{HostError, ignore_refusal};
use crate::mailboxes::Mailbox;
use crate::shared::Shared;

/// A timer that is still due would otherwise retry a full disk without a pause.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

pub(crate) async fn run(shared: Arc<Shared>, id: RoomId, mailbox: Mailbox) {
    let mut callers = Callers::new(mailbox);
    let served = AssertUnwindSafe(serve(&shared, &id, &mut callers)).catch_unwind().await;
    if let Err(error) = served.unwrap_or_else(|_| Err(HostError::panic())) {
        Box::pin(give_up(&shared, &id, callers, error)).await;
    }
}

/// Returns `Ok` when the room has gone to sleep.
async fn serve(shared: &Shared, id: &RoomId, callers: &mut Callers) -> Result<(), HostError> {
    let mut told_up_to = None;
    loop {
        let mut live = Box::pin(LiveRoom::load(shared, id, callers)).await?;
        if let Some(told) = told_up_to {
            Box::pin(live.recover(told)).await;
        }
        let outcome = live.work(&mut told_up_to).await;
        drop(live);
        match outcome {
            Err(HostError::Unavailable) => callers.fail_writers(&HostError::Unavailable),
            outcome => return outcome,
        }
        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    }
}

async fn give_up(shared: &Shared, id: &RoomId, callers: Callers, error: HostError) {
    shared.mailboxes.remove_after(id, &error);
    callers.fail_all(id, &error).await;
    if let HostError::Stopped(cause) = error {
        tracing::error!(room = %id, cause, "a room has stopped");
        if let Err(error) = Removal(shared.archive.directory.clone()).unlist(id).await {
            tracing::warn!(room = %id, %error, "a stopped room is still listed");
        }
    }
}

impl LiveRoom<'_> {
    /// After a failed write. Reads are answered before the next write is tried, so they work while the store is full.
    async fn recover(&mut self, told_up_to: Seq) {
        // A write that seemed to fail may have been stored. Subscribers then resume, and miss nothing.
        if told_up_to != self.room.seq() {
            self.callers.subscribers.dismiss(self.id, &HostError::Unavailable);
        }
        self.callers.take_queued();
        if ignore_refusal(self.asker.catch_up(&mut self.room).await).is_ok() {
            self.answer_queries().await;
        }
    }

    async fn work(&mut self, told_up_to: &mut Option<Seq>) -> Result<(), HostError> {
        let mut alarm = std::pin::pin!(tokio::time::sleep(Duration::ZERO));
        let mut bot_move = None;
        loop {
            self.shared.mailboxes.check_not_evicted(&self.callers.mailbox)?;
            *told_up_to = Some(self.room.seq());
            // Large futures are boxed, so that they cost no memory while the room waits.
            Box::pin(self.write(bot_move.take())).await?;
            *told_up_to = Some(self.room.seq());
            if !self.callers.queries.is_empty() {
                Box::pin(self.answer_queries()).await;
            }
            if self.presence_is_stale || self.names_are_stale {
                continue;
            }
            if self.is_idle() && Box::pin(self.fall_asleep()).await? {
                return Ok(());
            }
            // An alarm that rings too early does no harm, and moving it later at every move would cost time.
            let next = Instant::now() + self.time_to_next_duty();
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
            self.callers.free_buffers();
            tokio::select! {
                biased;
                chosen = self.bots.next_move() => bot_move = Some(chosen),
                Some(request) = self.callers.mailbox.requests.recv() => {
                    self.callers.take(*request);
                    self.last_used = Instant::now();
                    // The other sockets are read first, so that moves which came together share their updates.
                    if pace::is_busy() {
                        tokio::task::yield_now().await;
                    }
                    self.callers.take_queued();
                }
                () = &mut alarm => {}
            }
        }
    }
}
