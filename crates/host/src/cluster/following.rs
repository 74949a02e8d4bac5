//! A gateway's subscriptions. When a room changes owner they resume there, and the socket sees only a pause.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_bus::NodeId;
use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};
use tokio::sync::Notify;
use tokio::task::JoinHandle;

use super::Cluster;
use super::asking::Tries;
use super::letter::{Follow, Head, Ticket};
use crate::wire::to_text;
use crate::{Outbox, RoomError, Subscription};

const PAUSE_WHILE_UNAVAILABLE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Follows {
    attached: Mutex<HashMap<Ticket, (NodeId, Arc<Follower>)>>,
    /// By room and the outbox's address.
    keepers: Mutex<HashMap<(RoomId, usize), JoinHandle<()>>>,
}

struct Follower {
    room: RoomId,
    user: UserId,
    outbox: Arc<Outbox>,
    /// The last record that the socket was given.
    seen: Mutex<Option<Seq>>,
    broken: Notify,
}

/// A follower's tie to one node. Once it is dropped, nothing more from there reaches the socket.
struct Attachment {
    cluster: Arc<Cluster>,
    node: NodeId,
    ticket: Ticket,
}

impl Cluster {
    pub async fn subscribe(
        self: &Arc<Self>,
        room: &RoomId,
        user: &UserId,
        after: Option<Seq>,
        outbox: &Arc<Outbox>,
    ) -> Result<Subscription, RoomError> {
        let follower = Arc::new(Follower {
            room: room.clone(),
            user: user.clone(),
            outbox: outbox.clone(),
            seen: Mutex::new(after),
            broken: Notify::new(),
        });
        let (attachment, subscription) = self.attach(&follower).await?;
        if matches!(subscription, Subscription::Live) {
            let keeper = tokio::spawn(keep_attached(follower, attachment));
            self.follows.keepers.lock().insert(key(room, outbox), keeper);
        }
        Ok(subscription)
    }

    pub async fn unsubscribe(&self, room: &RoomId, outbox: &Arc<Outbox>) {
        let keeper = self.follows.keepers.lock().remove(&key(room, outbox));
        if let Some(keeper) = keeper {
            keeper.abort();
            keeper.await.ok();
        }
    }

    async fn attach(
        self: &Arc<Self>,
        follower: &Arc<Follower>,
    ) -> Result<(Attachment, Subscription), RoomError> {
        let mut tries = Tries::new(self, Some(&follower.room));
        loop {
            if let Some(outcome) = tries.settle(self.attach_once(follower).await).await {
                return outcome;
            }
        }
    }

    async fn attach_once(
        self: &Arc<Self>,
        follower: &Arc<Follower>,
    ) -> Result<(Attachment, Subscription), RoomError> {
        let (node, ticket) = (self.locate(&follower.room).await?, self.ticket());
        self.follows.attached.lock().insert(ticket, (node.clone(), follower.clone()));
        let attachment = Attachment { cluster: self.clone(), node: node.clone(), ticket };
        let (room, user, after) = (follower.room.clone(), follower.user.clone(), *follower.seen.lock());
        let answer =
            self.ask(node, ticket, Head::Follow, &to_text(&Follow { room, user, after }), true).await?;
        Ok((attachment, serde_json::from_str(&answer).map_err(|_| RoomError::Unavailable)?))
    }
}

impl Follows {
    pub fn update(&self, ticket: Ticket, seq: Seq, frame: &str) {
        if let Some((_, follower)) = self.attached.lock().get(&ticket) {
            *follower.seen.lock() = Some(seq);
            follower.outbox.send(frame.to_owned());
        }
    }

    pub fn ended(&self, ticket: Ticket, error: RoomError) {
        match self.attached.lock().remove(&ticket) {
            Some((_, follower)) if error.is_passing() => follower.broken.notify_one(),
            Some((_, follower)) => follower.outbox.end(&follower.room, &error),
            None => {}
        }
    }

    pub fn break_unless(&self, living: &[NodeId]) {
        let mut attached = self.attached.lock();
        let broken = attached.extract_if(|_, (node, _)| !living.contains(node));
        broken.for_each(|(_, (_, follower))| follower.broken.notify_one());
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.cluster.follows.attached.lock().remove(&self.ticket);
        self.cluster.post(&self.node, &Head::Unfollow(self.ticket), "");
    }
}

async fn keep_attached(follower: Arc<Follower>, mut attachment: Attachment) {
    let cluster = attachment.cluster.clone();
    loop {
        follower.broken.notified().await;
        // The sign may be left from an earlier attempt.
        if cluster.follows.attached.lock().contains_key(&attachment.ticket) {
            continue;
        }
        drop(attachment);
        attachment = loop {
            match Box::pin(cluster.attach(&follower)).await {
                Ok((attachment, Subscription::Live)) => break attachment,
                Ok((_, Subscription::Behind { update, through })) => {
                    *follower.seen.lock() = Some(through);
                    follower.outbox.send(update);
                }
                Err(error) if error.is_passing() => tokio::time::sleep(PAUSE_WHILE_UNAVAILABLE).await,
                Err(error) => return follower.outbox.end(&follower.room, &error),
            }
        };
    }
}

fn key(room: &RoomId, outbox: &Arc<Outbox>) -> (RoomId, usize) {
    (room.clone(), Arc::as_ptr(outbox).addr())
}
