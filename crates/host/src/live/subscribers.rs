use std::collections::HashSet;
use std::sync::Arc;

use parlor_lobby::{RoomId, UserId};

use crate::{Closed, Outbox, RoomError};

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
    pub fn broadcast(&mut self, room: &RoomId, frame_for: impl Fn(&UserId) -> Result<String, RoomError>) {
        self.0.retain(|(user, outbox)| {
            let frame = frame_for(user);
            let allowed = frame.is_ok();
            outbox.send(frame.unwrap_or_else(|error| error.frame(None, room)));
            allowed
        });
    }

    /// After a passing fault the sockets close, since every client knows to reconnect and resume.
    pub fn dismiss(&mut self, room: &RoomId, error: &RoomError) {
        for (_, outbox) in self.0.drain(..) {
            match error {
                RoomError::Unavailable => outbox.close(Closed::Unavailable),
                _ => outbox.send(error.frame(None, room)),
            }
        }
    }
}
