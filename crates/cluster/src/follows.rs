//! The subscriptions of this node's sockets, by the ticket under which each is attached to its room's owner.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_core::Seq;
use parlor_host::{HostError, Subscriber};
use parlor_lobby::{RoomId, UserId};
use tokio::sync::Notify;

use crate::letter::Ticket;
use crate::network::NodeId;

/// Once a ticket is removed, nothing more that was sent under it reaches the socket.
#[derive(Default)]
pub(crate) struct Follows(Mutex<BTreeMap<Ticket, (NodeId, Arc<Follower>)>>);

pub(crate) struct Follower {
    pub room: RoomId,
    pub user: UserId,
    pub subscriber: Arc<dyn Subscriber>,
    pub patches: bool,
    /// The last record that the socket was given.
    pub seen: Mutex<Option<Seq>>,
    pub detached: Notify,
}

/// The subscriber for a room of this very node.
pub(crate) struct LocalFollow(pub Arc<Follows>, pub Ticket);

impl Follows {
    pub fn add(&self, ticket: Ticket, node: NodeId, follower: Arc<Follower>) {
        self.0.lock().insert(ticket, (node, follower));
    }

    pub fn remove(&self, ticket: Ticket) {
        self.0.lock().remove(&ticket);
    }

    pub fn has(&self, ticket: Ticket) -> bool {
        self.0.lock().contains_key(&ticket)
    }

    pub fn update(&self, ticket: Ticket, seq: Seq, frame: String) {
        if let Some((_, follower)) = self.0.lock().get(&ticket) {
            follower.update(seq, frame);
        }
    }

    pub fn end(&self, ticket: Ticket, error: &HostError) {
        match self.0.lock().remove(&ticket) {
            Some((_, follower)) if error.is_retryable() => follower.detached.notify_one(),
            Some((_, follower)) => follower.subscriber.end(&follower.room, error),
            None => {}
        }
    }

    pub fn detach_unless(&self, living: &[NodeId]) {
        let mut follows = self.0.lock();
        let detached = follows.extract_if(.., |_, (node, _)| !living.contains(node));
        detached.for_each(|(_, (_, follower))| follower.detached.notify_one());
    }
}

impl Follower {
    pub fn update(&self, seq: Seq, frame: String) {
        *self.seen.lock() = Some(seq);
        self.subscriber.update(seq, frame);
    }
}

impl Subscriber for LocalFollow {
    fn update(&self, seq: Seq, frame: String) {
        self.0.update(self.1, seq, frame);
    }

    fn end(&self, _: &RoomId, error: &HostError) {
        self.0.end(self.1, error);
    }
}
