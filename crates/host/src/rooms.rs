//! The rooms of this process. A request wakes its room.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_trait::async_trait;
use parlor_core::Seq;
use parlor_lobby::{Invitation, RoomId, UserId};
use parlor_room::Reader;
use parlor_room::wire::{RoomLobby, RoomState};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::oneshot;

use crate::api::{Counts, Rooms, Submission, Subscriber, Subscription, Wish, Writer, Written};
use crate::error::HostError;
use crate::live;
use crate::mailboxes::Sender;
use crate::request::{Query, Reply, Request};
use crate::shared::Shared;

#[derive(Clone)]
pub struct LocalRooms(pub(crate) Arc<Shared>);

#[async_trait]
impl Rooms for LocalRooms {
    async fn submit(&self, id: &RoomId, user: &UserId, submission: Submission) -> Result<Written, HostError> {
        self.request(id, |reply| Request::Write(user.clone(), submission, Box::new(Some(reply)))).await
    }

    async fn queue(&self, id: &RoomId, user: &UserId, submission: Submission, writer: Box<dyn Writer>) {
        self.send(id, Request::Write(user.clone(), submission, writer)).await;
    }

    async fn subscribe(
        &self,
        id: &RoomId,
        user: &UserId,
        wish: Wish,
        subscriber: &Arc<dyn Subscriber>,
    ) -> Result<Subscription, HostError> {
        if self.ask(id, |reply| Query::Subscribe(user.clone(), wish, subscriber.clone(), reply)).await? {
            return Ok(Subscription::Live);
        }
        let (reader, head) = self.access(id, user).await?;
        self.0.archive.backlog_page(id, &reader, wish.after.unwrap_or_default(), head).await
    }

    async fn unsubscribe(&self, id: &RoomId, subscriber: &Arc<dyn Subscriber>) {
        self.tell_if_awake(id, Query::Unsubscribe(subscriber.clone())).await;
    }

    async fn state(&self, id: &RoomId, user: &UserId) -> Result<RoomState, HostError> {
        self.ask(id, |reply| Query::State(user.clone(), reply)).await
    }

    async fn preview(
        &self,
        id: &RoomId,
        user: Option<UserId>,
        invite: Option<String>,
    ) -> Result<RoomLobby, HostError> {
        self.ask(id, |reply| Query::Preview(user, invite, reply)).await
    }

    async fn admits(&self, Invitation { id, invite }: &Invitation) -> Result<bool, HostError> {
        self.ask(id, |reply| Query::CheckInvite(invite.clone(), reply)).await
    }

    async fn forget_name(&self, user: &UserId, rooms: Option<Vec<RoomId>>) {
        for id in rooms.unwrap_or_else(|| self.0.mailboxes.ids()) {
            self.tell_if_awake(&id, Query::ForgetName(user.clone())).await;
        }
    }
}

impl LocalRooms {
    /// Like [`Rooms::queue`], for a sender that must not wait. A full mailbox is an error to try again after.
    pub fn queue_now(&self, id: &RoomId, user: UserId, submission: Submission, writer: Box<dyn Writer>) {
        let request = Request::Write(user, submission, writer);
        match self.wake(id) {
            Ok(mailbox) => mailbox.try_send(Box::new(request)).unwrap_or_else(|refused| match refused {
                TrySendError::Full(request) => request.fail(HostError::Unavailable),
                TrySendError::Closed(request) => request.fail(HostError::Moved),
            }),
            Err(error) => request.fail(error),
        }
    }

    /// Each room finishes the commit that it is in, and ends.
    pub fn evict_all(&self) {
        self.0.mailboxes.evict_all(false);
    }

    /// Evicts every room, waits for them, and wakes no more.
    pub async fn close(&self) {
        self.0.mailboxes.evict_all(true);
        while self.counts().rooms_awake > 0 {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }

    pub fn counts(&self) -> Counts {
        let (rooms_awake, rooms_stopped) = self.0.mailboxes.count();
        Counts { rooms_awake, rooms_stopped, records_stored: self.0.records_stored.load(Ordering::Relaxed) }
    }

    pub(crate) fn wake(&self, id: &RoomId) -> Result<Sender, HostError> {
        self.0
            .mailboxes
            .open(id, |mailbox| drop(tokio::spawn(live::run(self.0.clone(), id.clone(), mailbox))))
    }

    /// What the user may read, and the room's last record.
    pub(crate) async fn access(&self, id: &RoomId, user: &UserId) -> Result<(Reader, Seq), HostError> {
        self.ask(id, |reply| Query::Access(user.clone(), reply)).await
    }

    pub(crate) async fn ask<T>(
        &self,
        id: &RoomId,
        query: impl FnOnce(Reply<T>) -> Query,
    ) -> Result<T, HostError> {
        self.request(id, |reply| Request::Read(query(reply))).await
    }

    async fn request<T>(
        &self,
        id: &RoomId,
        request: impl FnOnce(Reply<T>) -> Request,
    ) -> Result<T, HostError> {
        let (reply, answer) = oneshot::channel();
        self.send(id, request(reply)).await;
        answer.await.unwrap_or(Err(HostError::Unavailable))
    }

    async fn send(&self, id: &RoomId, request: Request) {
        match self.wake(id) {
            Ok(mailbox) => {
                mailbox
                    .send(Box::new(request))
                    .await
                    .unwrap_or_else(|closed| closed.0.fail(HostError::Moved));
            }
            Err(error) => request.fail(error),
        }
    }

    /// A room that is asleep has nothing to be told, and in a cluster may be another node's to wake.
    async fn tell_if_awake(&self, id: &RoomId, query: Query) {
        if let Some(mailbox) = self.0.mailboxes.if_awake(id) {
            mailbox.send(Box::new(Request::Read(query))).await.ok();
        }
    }
}
