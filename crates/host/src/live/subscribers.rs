use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};
use parlor_room::{Broadcast, Reader, Room, Shown};
use tokio::time::Instant;

use crate::api::Subscriber;
use crate::error::HostError;

/// So many frames are made before they are sent, since each write pushes the game out of the processor's caches.
const FRAMES_AT_ONCE: usize = 16;
/// A room with more to do than this lets the others run first.
pub(super) const LONGEST_TURN: Duration = Duration::from_millis(2);

/// The sockets that follow a room. A user is present while they have at least one.
#[derive(Default)]
pub(super) struct Subscribers(Vec<Following>);

struct Following {
    user: UserId,
    reader: Reader,
    /// For one who has asked for patches.
    shown: Option<Box<Shown>>,
    subscriber: Arc<dyn Subscriber>,
}

impl Subscribers {
    pub fn add(
        &mut self,
        user: UserId,
        reader: Reader,
        shown: Option<Box<Shown>>,
        subscriber: Arc<dyn Subscriber>,
    ) {
        self.remove(&subscriber);
        self.0.push(Following { user, reader, shown, subscriber });
    }

    pub fn remove(&mut self, subscriber: &Arc<dyn Subscriber>) {
        self.0.retain(|following| !Arc::ptr_eq(&following.subscriber, subscriber));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn users(&self) -> HashSet<UserId> {
        self.0.iter().map(|following| following.user.clone()).collect()
    }

    /// After a change of membership. One who may no longer read the room is told why, and dropped.
    pub fn check_access(&mut self, id: &RoomId, room: &Room) {
        self.0.retain_mut(|Following { user, reader, subscriber, .. }| {
            let access = room.reader(user).map(|now| *reader = now);
            access.map_err(|refusal| subscriber.end(id, &refusal.into())).is_ok()
        });
    }

    /// Begins with the subscriber at `first`. If it takes too long, it stops and says how many have been told.
    pub fn broadcast(&mut self, first: usize, seq: Seq, mut frames: Broadcast<'_>) -> Option<usize> {
        let mut told = first;
        let began = (self.0.len() > FRAMES_AT_ONCE).then(Instant::now);
        let mut ready = Vec::with_capacity(self.0.len().min(FRAMES_AT_ONCE));
        for group in self.0[first..].chunks_mut(FRAMES_AT_ONCE) {
            if began.is_some_and(|began| began.elapsed() > LONGEST_TURN) && told > first {
                return Some(told);
            }
            told += group.len();
            ready.extend(group.iter_mut().map(|Following { reader, shown, .. }| match shown {
                _ if frames.is_hidden_from(reader) => None,
                Some(shown) => frames.patch(reader, shown),
                None => Some(frames.update(reader)),
            }));
            for (following, frame) in group.iter().zip(ready.drain(..)) {
                frame.into_iter().for_each(|frame| following.subscriber.update(seq, frame));
            }
        }
        None
    }

    pub fn dismiss(&mut self, room: &RoomId, error: &HostError) {
        self.0.drain(..).for_each(|following| following.subscriber.end(room, error));
    }
}
