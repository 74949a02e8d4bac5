//! Which rooms are awake.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_core::Timestamp;
use parlor_lobby::{RoomId, UserId};
use parlor_log::Edit;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, broadcast, mpsc};

use crate::cluster::Cluster;
use crate::live::{self, Query, Request};
use crate::locks::NamedLocks;
use crate::{Archive, HostConfig, RoomError, keys, retention, waking};

/// Senders wait when a room has this many requests queued.
const MAILBOX: usize = 256;
const NEWS_KEPT: usize = 256;
/// The era of a node that is draining.
const CLOSED: u64 = u64::MAX;

pub(crate) struct Registry {
    pub archive: Archive,
    pub config: HostConfig,
    pub records_stored: AtomicU64,
    /// One for each game, so that a slow service holds up only its own players.
    pub matchmaking_locks: NamedLocks,
    /// One for each finished room.
    pub rematch_locks: NamedLocks,
    pub cluster: Option<Arc<Cluster>>,
    /// Asks for a look at all the rooms that are due, as when a node has gone.
    pub sweep: Arc<Notify>,
    pub news: broadcast::Sender<String>,
    /// It changes when every room must be given up.
    era: AtomicU64,
    rooms: Mutex<HashMap<RoomId, Slot>>,
}

/// Requests are boxed because a channel keeps room for 32 of them even when it is empty.
type Mailbox = mpsc::Sender<Box<Request>>;

enum Slot {
    Awake(Mailbox),
    /// Until the server restarts, so that a faulty room does not fail in a loop.
    Stopped(RoomError),
}

impl Registry {
    pub fn start(archive: Archive, config: HostConfig, cluster: Option<Arc<Cluster>>) -> Arc<Self> {
        let registry = Arc::new(Self {
            archive,
            config,
            records_stored: AtomicU64::new(0),
            matchmaking_locks: NamedLocks::default(),
            rematch_locks: NamedLocks::default(),
            cluster,
            sweep: Arc::default(),
            news: broadcast::Sender::new(NEWS_KEPT),
            era: AtomicU64::new(0),
            rooms: Mutex::default(),
        });
        let roles = registry.cluster.as_ref().map(|cluster| &cluster.roles);
        if roles.is_none_or(|roles| roles.games) {
            tokio::spawn(waking::wake_due_rooms(Arc::downgrade(&registry)));
        }
        if let Some(keep) = registry.config.keep_finished.filter(|_| roles.is_none_or(|roles| roles.lobby)) {
            tokio::spawn(retention::delete_old_rooms(Arc::downgrade(&registry), keep));
        }
        registry
    }

    pub fn now(&self) -> Timestamp {
        (self.config.clock)()
    }

    pub fn awake(&self) -> usize {
        self.rooms.lock().values().filter(|slot| matches!(slot, Slot::Awake(_))).count()
    }

    pub fn stopped(&self) -> usize {
        self.rooms.lock().values().filter(|slot| matches!(slot, Slot::Stopped(_))).count()
    }

    /// Rooms that are awake keep their members' names in memory.
    pub async fn forget_name(&self, user: UserId) {
        let rooms = Vec::from_iter(self.rooms.lock().keys().cloned());
        self.forget_name_in(rooms, &user).await;
    }

    pub async fn forget_name_in(&self, rooms: Vec<RoomId>, user: &UserId) {
        for id in rooms {
            self.send_if_awake(&id, Request::Read(Query::ForgetName(user.clone()))).await;
        }
    }

    pub async fn send(self: &Arc<Self>, id: &RoomId, request: Request) {
        match self.mailbox(id) {
            Ok(mailbox) => mailbox
                .send(Box::new(request))
                .await
                .unwrap_or_else(|closed| closed.0.fail(id, &RoomError::Unavailable)),
            Err(error) => request.fail(id, &error),
        }
    }

    /// For a sender that must not wait: a full mailbox is a passing fault.
    pub fn send_now(self: &Arc<Self>, id: &RoomId, request: Request) {
        match self.mailbox(id) {
            Ok(mailbox) => mailbox.try_send(Box::new(request)).unwrap_or_else(|refused| match refused {
                TrySendError::Full(request) => request.fail(id, &RoomError::Unavailable),
                TrySendError::Closed(request) => request.fail(id, &RoomError::Moved),
            }),
            Err(error) => request.fail(id, &error),
        }
    }

    /// A room that is asleep has nothing to be told, and in a cluster may be another node's to wake.
    pub async fn send_if_awake(&self, id: &RoomId, request: Request) {
        if let Some(mailbox) = self.open_mailbox(id) {
            mailbox.send(Box::new(request)).await.ok();
        }
    }

    pub fn wake(self: &Arc<Self>, id: &RoomId) {
        self.mailbox(id).ok();
    }

    pub fn is_awake(&self, id: &RoomId) -> bool {
        self.open_mailbox(id).is_some()
    }

    /// Awake or stopped.
    pub fn knows(&self, id: &RoomId) -> bool {
        self.rooms.lock().contains_key(id)
    }

    pub fn check_era(&self, era: u64) -> Result<(), RoomError> {
        if era == self.era.load(Ordering::Relaxed) { Ok(()) } else { Err(RoomError::Moved) }
    }

    /// Each room finishes the commit that it is in, and ends.
    pub fn evict_all(&self) {
        self.begin_era(|era| era.saturating_add(1));
    }

    /// Evicts every room, waits for them, and wakes no more.
    pub async fn close(&self) {
        self.begin_era(|_| CLOSED);
        while self.awake() > 0 {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }

    /// Forgets a room, unless someone is about to send to it. Senders are cloned under the same lock.
    pub fn retire_if_unused(&self, id: &RoomId, mailbox: &mpsc::Receiver<Box<Request>>) -> bool {
        let mut rooms = self.rooms.lock();
        let unused = mailbox.sender_strong_count() == 1 && mailbox.is_empty();
        if unused {
            rooms.remove(id);
        }
        unused
    }

    pub fn retire_after(self: &Arc<Self>, id: &RoomId, error: &RoomError) {
        match error {
            RoomError::Stopped(cause) => {
                tracing::error!(room = %id, cause, "a room has stopped");
                tokio::spawn(self.clone().unlist(id.clone()));
                self.rooms.lock().insert(id.clone(), Slot::Stopped(error.clone()))
            }
            _ => self.rooms.lock().remove(id),
        };
    }

    /// Strangers are no longer sent to the room. Its game may be unknown, as its first record may be the damaged one.
    async fn unlist(self: Arc<Self>, id: RoomId) {
        let games = self.archive.catalog.summaries();
        let vacancies = games.iter().map(|game| keys::vacancy(&game.id, &id));
        let edits = vacancies.chain([keys::listed(&id), keys::summary(&id)]).map(Edit::Delete).collect();
        if let Err(error) = self.archive.log.edit(edits).await {
            tracing::warn!(room = %id, %error, "a stopped room is still listed");
        }
    }

    fn begin_era(&self, next: impl FnOnce(u64) -> u64) {
        let rooms = self.rooms.lock();
        self.era.store(next(self.era.load(Ordering::Relaxed)), Ordering::Relaxed);
        for slot in rooms.values() {
            if let Slot::Awake(mailbox) = slot {
                mailbox.try_send(Box::new(Request::Read(Query::Nudge))).ok();
            }
        }
    }

    fn open_mailbox(&self, id: &RoomId) -> Option<Mailbox> {
        if let Slot::Awake(mailbox) = self.rooms.lock().get(id)? { Some(mailbox.clone()) } else { None }
    }

    fn mailbox(self: &Arc<Self>, id: &RoomId) -> Result<Mailbox, RoomError> {
        let mut rooms = self.rooms.lock();
        let era = self.era.load(Ordering::Relaxed);
        match rooms.get(id) {
            _ if era == CLOSED => Err(RoomError::Moved),
            Some(Slot::Awake(mailbox)) => Ok(mailbox.clone()),
            Some(Slot::Stopped(error)) => Err(error.clone()),
            None => {
                let (sender, mailbox) = mpsc::channel(MAILBOX);
                rooms.insert(id.clone(), Slot::Awake(sender.clone()));
                tokio::spawn(live::run(self.clone(), id.clone(), era, mailbox));
                Ok(sender)
            }
        }
    }
}
