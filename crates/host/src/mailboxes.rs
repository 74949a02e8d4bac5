//! Which rooms are awake, and their mailboxes.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use parlor_lobby::RoomId;
use tokio::sync::mpsc;

use crate::error::HostError;
use crate::request::{Query, Request};

/// Senders wait when a room has this many requests queued.
const CAPACITY: usize = 256;
/// The generation of a node that is stopping.
const CLOSED: u64 = u64::MAX;

/// Requests are boxed because a channel keeps room for 32 of them even when it is empty.
pub(crate) type Sender = mpsc::Sender<Box<Request>>;

#[derive(Default)]
pub(crate) struct Mailboxes {
    /// It changes when every room must be given up.
    generation: AtomicU64,
    rooms: Mutex<HashMap<RoomId, Slot>>,
}

/// A room's end of its mailbox.
pub(crate) struct Mailbox {
    pub requests: mpsc::Receiver<Box<Request>>,
    /// The generation in which the room woke. It may not outlast it.
    generation: u64,
}

enum Slot {
    Awake(Sender),
    /// Until the server restarts, so that a faulty room does not fail in a loop.
    Stopped(HostError),
}

impl Mailboxes {
    /// If the room is asleep, `start` is given a new mailbox, and must start the room's task.
    pub fn open(&self, id: &RoomId, start: impl FnOnce(Mailbox)) -> Result<Sender, HostError> {
        let mut rooms = self.rooms.lock();
        let generation = self.generation.load(Ordering::Relaxed);
        match rooms.get(id) {
            _ if generation == CLOSED => Err(HostError::Moved),
            Some(Slot::Awake(sender)) => Ok(sender.clone()),
            Some(Slot::Stopped(error)) => Err(error.clone()),
            None => {
                let (sender, requests) = mpsc::channel(CAPACITY);
                rooms.insert(id.clone(), Slot::Awake(sender.clone()));
                start(Mailbox { requests, generation });
                Ok(sender)
            }
        }
    }

    pub fn if_awake(&self, id: &RoomId) -> Option<Sender> {
        if let Slot::Awake(sender) = self.rooms.lock().get(id)? { Some(sender.clone()) } else { None }
    }

    /// Whether the room is awake or stopped.
    pub fn knows(&self, id: &RoomId) -> bool {
        self.rooms.lock().contains_key(id)
    }

    /// In order, so that a simulation repeats.
    pub fn ids(&self) -> Vec<RoomId> {
        let mut ids = Vec::from_iter(self.rooms.lock().keys().cloned());
        ids.sort();
        ids
    }

    /// How many rooms are awake, and how many have stopped.
    pub fn count(&self) -> (usize, usize) {
        let rooms = self.rooms.lock();
        let awake = rooms.values().filter(|slot| matches!(slot, Slot::Awake(_))).count();
        (awake, rooms.len() - awake)
    }

    pub fn stopped(&self) -> Vec<(RoomId, String)> {
        let cause = |(id, slot): (&RoomId, &Slot)| match slot {
            Slot::Stopped(HostError::Stopped(cause)) => Some((id.clone(), cause.clone())),
            _ => None,
        };
        self.rooms.lock().iter().filter_map(cause).take(100).collect()
    }

    pub fn check_not_evicted(&self, mailbox: &Mailbox) -> Result<(), HostError> {
        if mailbox.generation == self.generation.load(Ordering::Relaxed) {
            Ok(())
        } else {
            Err(HostError::Moved)
        }
    }

    /// Each room finishes the commit that it is in, and ends. With `for_good`, none wakes again.
    pub fn evict_all(&self, for_good: bool) {
        let rooms = self.rooms.lock();
        let next = if for_good { CLOSED } else { self.generation.load(Ordering::Relaxed).saturating_add(1) };
        self.generation.store(next, Ordering::Relaxed);
        drop(rooms);
        for sender in self.ids().iter().filter_map(|id| self.if_awake(id)) {
            sender.try_send(Box::new(Request::Read(Query::CheckEviction))).ok();
        }
    }

    /// Forgets a room, unless someone is about to send to it. Senders are cloned under the same lock.
    pub fn remove_if_unused(&self, id: &RoomId, mailbox: &Mailbox) -> bool {
        let mut rooms = self.rooms.lock();
        let is_unused = mailbox.requests.sender_strong_count() == 1 && mailbox.requests.is_empty();
        if is_unused {
            rooms.remove(id);
        }
        is_unused
    }

    pub fn remove_after(&self, id: &RoomId, error: &HostError) {
        match error {
            HostError::Stopped(_) => self.rooms.lock().insert(id.clone(), Slot::Stopped(error.clone())),
            _ => self.rooms.lock().remove(id),
        };
    }
}
