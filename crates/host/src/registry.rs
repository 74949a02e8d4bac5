//! Which rooms are awake, and waking the others.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_core::Timestamp;
use parlor_lobby::RoomId;
use tokio::sync::mpsc;

use crate::live::{self, Request};
use crate::{Archive, HostConfig, RoomError};

/// Senders wait when a room has this many requests queued.
const MAILBOX: usize = 256;
const DUE_POLL: Duration = Duration::from_millis(500);
/// Every so many polls, look at all past wake times and not only the new ones, to find rooms that failed to load.
const POLLS_PER_SWEEP: u32 = 20;

pub(crate) struct Registry {
    pub archive: Archive,
    pub config: HostConfig,
    pub records_stored: AtomicU64,
    pub matchmaking: tokio::sync::Mutex<()>,
    rooms: Mutex<HashMap<RoomId, Slot>>,
}

enum Slot {
    Awake(mpsc::Sender<Request>),
    /// Until the server restarts, so that a faulty room does not fail in a loop.
    Stopped(RoomError),
}

impl Registry {
    pub fn start(archive: Archive, config: HostConfig) -> Arc<Self> {
        let registry = Arc::new(Self {
            archive,
            config,
            records_stored: AtomicU64::new(0),
            matchmaking: Default::default(),
            rooms: Mutex::default(),
        });
        tokio::spawn(wake_due_rooms(Arc::downgrade(&registry)));
        registry
    }

    pub fn now(&self) -> Timestamp {
        (self.config.clock)()
    }

    pub fn awake(&self) -> usize {
        self.rooms.lock().values().filter(|slot| matches!(slot, Slot::Awake(_))).count()
    }

    pub async fn send(self: &Arc<Self>, id: &RoomId, request: Request) {
        match self.mailbox(id) {
            Ok(mailbox) => mailbox
                .send(request)
                .await
                .unwrap_or_else(|closed| closed.0.fail(id, &RoomError::Unavailable)),
            Err(error) => request.fail(id, &error),
        }
    }

    /// Forgets a room, unless someone is about to send to it. Senders are cloned under the same lock.
    pub fn retire_if_unused(&self, id: &RoomId, mailbox: &mpsc::Receiver<Request>) -> bool {
        let mut rooms = self.rooms.lock();
        let unused = mailbox.sender_strong_count() == 1 && mailbox.is_empty();
        if unused {
            rooms.remove(id);
        }
        unused
    }

    pub fn retire_after(&self, id: &RoomId, error: &RoomError) {
        match error {
            RoomError::Stopped(cause) => {
                tracing::error!(room = %id, cause, "a room has stopped");
                self.rooms.lock().insert(id.clone(), Slot::Stopped(error.clone()))
            }
            _ => self.rooms.lock().remove(id),
        };
    }

    fn mailbox(self: &Arc<Self>, id: &RoomId) -> Result<mpsc::Sender<Request>, RoomError> {
        let mut rooms = self.rooms.lock();
        match rooms.get(id) {
            Some(Slot::Awake(mailbox)) => Ok(mailbox.clone()),
            Some(Slot::Stopped(error)) => Err(error.clone()),
            None => {
                let (sender, mailbox) = mpsc::channel(MAILBOX);
                rooms.insert(id.clone(), Slot::Awake(sender.clone()));
                tokio::spawn(live::run(self.clone(), id.clone(), mailbox));
                Ok(sender)
            }
        }
    }
}

async fn wake_due_rooms(registry: Weak<Registry>) {
    let mut polled_to = Timestamp(0);
    for poll in (0..POLLS_PER_SWEEP).cycle() {
        let Some(registry) = registry.upgrade() else { return };
        let (from, to) = (if poll == 0 { Timestamp(0) } else { polled_to }, registry.now());
        match registry.archive.log.due(from, to).await {
            Ok(due) => {
                due.into_iter().for_each(|id| drop(registry.mailbox(&RoomId(id))));
                polled_to = to;
            }
            Err(error) => tracing::warn!(%error, "cannot look for due timers"),
        }
        drop(registry);
        tokio::time::sleep(DUE_POLL).await;
    }
}
