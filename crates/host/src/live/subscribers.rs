use std::collections::HashSet;
use std::sync::Arc;

use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};

use crate::{Outbox, RoomError};

/// The sockets that follow a room. A user is present while they have at least one.
#[derive(Default)]
pub(super) struct Subscribers(Vec<(UserId, Arc<Outbox>)>);

impl Subscribers {
    pub fn add(&mut self, user: UserId, outbox: Arc<Outbox>) {
        self.remove(&outbox);
        self.0.push((user, outbox));
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.0.retain(|(_, other)| !Arc::ptr_eq(other, outbox));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn users(&self) -> HashSet<UserId> {
        self.0.iter().map(|(user, _)| user.clone()).collect()
    }

    /// Sends each their own frame. One who may no longer read the room is told why, and dropped.
    pub fn broadcast(
        &mut self,
        room: &RoomId,
        seq: Seq,
        frame_for: impl Fn(&UserId) -> Result<String, RoomError>,
    ) {
        self.0.retain(|(user, outbox)| {
            frame_for(user)
                .map(|frame| outbox.update(seq, frame))
                .inspect_err(|error| outbox.end(room, error))
                .is_ok()
        });
    }

    pub fn dismiss(&mut self, room: &RoomId, error: &RoomError) {
        self.0.drain(..).for_each(|(_, outbox)| outbox.end(room, error));
    }
}
