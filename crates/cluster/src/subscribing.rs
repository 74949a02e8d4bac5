//! When a room changes owner its subscriptions resume there, and a socket sees only a pause.

use std::sync::Arc;
use std::time::Duration;

use parlor_host::{HostError, Subscriber, Subscription, Wish};
use parlor_lobby::{RoomId, UserId};
use tokio::sync::{Notify, oneshot};

use crate::cluster::Cluster;
use crate::follows::{Follower, LocalFollow};
use crate::letter::{Follow, Head, Ticket};
use crate::routing::Route;

const PAUSE_WHILE_UNAVAILABLE: Duration = Duration::from_millis(200);

/// A follower's tie to one node, which ends when this is dropped.
struct Attachment {
    cluster: Cluster,
    route: Route,
    ticket: Ticket,
}

impl Cluster {
    pub(crate) async fn follow(
        &self,
        room: &RoomId,
        user: &UserId,
        Wish { after, patches }: Wish,
        subscriber: &Arc<dyn Subscriber>,
    ) -> Result<Subscription, HostError> {
        let follower = Arc::new(Follower {
            room: room.clone(),
            user: user.clone(),
            subscriber: subscriber.clone(),
            patches,
            seen: after.into(),
            detached: Notify::new(),
        });
        let (attachment, subscription) = self.attach(&follower).await?;
        if matches!(subscription, Subscription::Live) {
            self.keepers
                .lock()
                .insert(key(room, subscriber), tokio::spawn(keep_attached(follower, attachment)));
        }
        Ok(subscription)
    }

    pub(crate) async fn unfollow(&self, room: &RoomId, subscriber: &Arc<dyn Subscriber>) {
        let Some(keeper) = self.keepers.lock().remove(&key(room, subscriber)) else { return };
        keeper.abort();
        keeper.await.ok();
    }

    async fn attach(&self, follower: &Arc<Follower>) -> Result<(Attachment, Subscription), HostError> {
        let mut attempts = self.router.attempts(Some(&follower.room));
        loop {
            if let Some(outcome) = attempts.settle(self.attach_once(follower).await).await {
                return outcome;
            }
        }
    }

    async fn attach_once(&self, follower: &Arc<Follower>) -> Result<(Attachment, Subscription), HostError> {
        let (route, ticket) = (self.router.route_to(&follower.room).await?, self.router.ticket());
        let attachment = Attachment { cluster: self.clone(), route, ticket };
        let (Route::Here(node) | Route::There(node)) = &attachment.route;
        self.follows.add(ticket, node.clone(), follower.clone());
        let wish = Wish { after: *follower.seen.lock(), patches: follower.patches };
        let follow = Follow { room: follower.room.clone(), user: follower.user.clone(), wish };
        let subscription = match attachment.route {
            Route::Here(_) => {
                let (subscriber, (reply, answer)) =
                    (LocalFollow(self.follows.clone(), ticket), oneshot::channel());
                self.relays
                    .begin((node.clone(), ticket), follow, Arc::new(subscriber), |it| drop(reply.send(it)));
                answer.await.unwrap_or(Err(HostError::Unavailable))?
            }
            Route::There(_) => {
                self.ask_and_wait(node, ticket, (Head::Follow(ticket, follow), ""), true).await?.try_into()?
            }
        };
        Ok((attachment, subscription))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.cluster.follows.remove(self.ticket);
        match &self.route {
            Route::Here(me) => self.cluster.relays.end(&(me.clone(), self.ticket)),
            Route::There(node) => _ = self.cluster.post(node, &Head::Unfollow(self.ticket), ""),
        }
    }
}

async fn keep_attached(follower: Arc<Follower>, mut attachment: Attachment) {
    let cluster = attachment.cluster.clone();
    loop {
        follower.detached.notified().await;
        // The notification may be left from an earlier attempt.
        if cluster.follows.has(attachment.ticket) {
            continue;
        }
        drop(attachment);
        attachment = loop {
            match Box::pin(cluster.attach(&follower)).await {
                Ok((attachment, Subscription::Live)) => break attachment,
                Ok((_, Subscription::Behind { update, through })) => follower.update(through, update),
                Err(error) if error.is_retryable() => tokio::time::sleep(PAUSE_WHILE_UNAVAILABLE).await,
                Err(error) => return follower.subscriber.end(&follower.room, &error),
            }
        };
    }
}

fn key(room: &RoomId, subscriber: &Arc<dyn Subscriber>) -> (RoomId, usize) {
    (room.clone(), Arc::as_ptr(subscriber).addr())
}
