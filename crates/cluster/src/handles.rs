//! The host's handles, for rooms anywhere in the cluster.

use std::sync::Arc;

use async_trait::async_trait;
use parlor_core::Seq;
use parlor_directory::TokenHash;
use parlor_directory::wire::ChatMessage;
use parlor_host::{
    Anywhere, Blueprint, Counts, ForkPage, Handles, History, HostError, NewRooms, Node, ReportPart,
    ReportWish, Rooms, Submission, Subscriber, Subscription, Wish, Writer, Written,
};
use parlor_lobby::{Invitation, RoomId, UserId};
use parlor_room::json::to_text;
use parlor_room::wire::{EventPage, GameSummary, RoomLobby, RoomState};
use tokio::sync::broadcast;

use crate::call::{Answer, Call, RoomCall};
use crate::cluster::Cluster;
use crate::letter::Head;
use crate::pending::Waiter;
use crate::routing::Route;

/// If the room has moved, this sends a queued submission on, and answers its writer later.
struct Forwarder {
    cluster: Cluster,
    call: Call,
    writer: Option<Box<dyn Writer>>,
}

impl Cluster {
    pub fn handles(&self) -> Handles {
        let shared = Arc::new(self.clone());
        Handles { rooms: shared.clone(), history: shared.clone(), new_rooms: shared.clone(), node: shared }
    }

    pub(crate) async fn perform(&self, call: Call) -> Result<Answer, HostError> {
        call.perform(&self.host, Anywhere { rooms: self, new_rooms: self }).await
    }

    async fn call<T: TryFrom<Answer, Error = HostError>>(&self, call: Call) -> Result<T, HostError> {
        Box::pin(self.call_until_settled(&call)).await?.try_into()
    }

    async fn call_in<T: TryFrom<Answer, Error = HostError>>(
        &self,
        id: &RoomId,
        call: RoomCall,
    ) -> Result<T, HostError> {
        self.call(Call::Room(id.clone(), call)).await
    }

    async fn call_until_settled(&self, call: &Call) -> Result<Answer, HostError> {
        let mut attempts = self.router.attempts(call.room());
        loop {
            let answer = match self.router.route(call).await {
                Ok(Route::Here(_)) => self.perform(call.clone()).await,
                Ok(Route::There(node)) => {
                    let ticket = self.router.ticket();
                    self.ask_and_wait(
                        &node,
                        ticket,
                        (Head::Call(ticket), &to_text(call)),
                        call.is_repeatable(),
                    )
                    .await
                }
                Err(error) => Err(error),
            };
            if let Some(outcome) = attempts.settle(answer).await {
                return outcome;
            }
        }
    }
}

#[async_trait]
impl Rooms for Cluster {
    async fn submit(&self, id: &RoomId, user: &UserId, submission: Submission) -> Result<Written, HostError> {
        self.call_in(id, RoomCall::Submit(user.clone(), submission)).await
    }

    async fn queue(&self, id: &RoomId, user: &UserId, submission: Submission, writer: Box<dyn Writer>) {
        let forwarder = |submission| {
            let call = Call::Room(id.clone(), RoomCall::Submit(user.clone(), submission));
            Box::new(Forwarder { cluster: self.clone(), call, writer: Some(writer) })
        };
        match self.router.route_to(id).await {
            Ok(Route::Here(_)) => {
                self.host.rooms.queue(id, user, submission.clone(), forwarder(submission)).await
            }
            Ok(Route::There(node)) => {
                let (forwarder, ticket) = (forwarder(submission), self.router.ticket());
                let (body, is_repeatable) = (to_text(&forwarder.call), forwarder.call.is_repeatable());
                self.ask(
                    &node,
                    ticket,
                    (Head::Call(ticket), &body),
                    is_repeatable,
                    Waiter::Writer(forwarder),
                );
            }
            Err(error) => {
                let mut forwarder = forwarder(submission);
                forwarder.answer(Err(error));
                forwarder.flush();
            }
        }
    }

    async fn subscribe(
        &self,
        id: &RoomId,
        user: &UserId,
        wish: Wish,
        subscriber: &Arc<dyn Subscriber>,
    ) -> Result<Subscription, HostError> {
        self.follow(id, user, wish, subscriber).await
    }

    async fn unsubscribe(&self, id: &RoomId, subscriber: &Arc<dyn Subscriber>) {
        self.unfollow(id, subscriber).await;
    }

    async fn state(&self, id: &RoomId, user: &UserId) -> Result<RoomState, HostError> {
        Ok(*self.call_in::<Box<_>>(id, RoomCall::State(user.clone())).await?)
    }

    async fn preview(
        &self,
        id: &RoomId,
        user: Option<UserId>,
        invite: Option<String>,
    ) -> Result<RoomLobby, HostError> {
        Ok(*self.call_in::<Box<_>>(id, RoomCall::Preview { user, invite }).await?)
    }

    async fn admits(&self, Invitation { id, invite }: &Invitation) -> Result<bool, HostError> {
        self.call_in(id, RoomCall::Admits { invite: invite.clone() }).await
    }

    async fn forget_name(&self, user: &UserId, rooms: Option<Vec<RoomId>>) {
        let (head, others) =
            (Head::ForgetName(user.clone(), rooms.clone()), self.router.roster.lock().others());
        others.iter().for_each(|node| _ = self.post(node, &head, ""));
        self.host.rooms.forget_name(user, rooms).await;
    }
}

#[async_trait]
impl History for Cluster {
    async fn state_at(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<RoomState, HostError> {
        Ok(*self.call_in::<Box<_>>(id, RoomCall::StateAt(user.clone(), at)).await?)
    }

    async fn events(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<EventPage, HostError> {
        self.call_in(id, RoomCall::Events { user: user.clone(), after }).await
    }

    async fn report(&self, id: &RoomId, user: &UserId, wish: ReportWish) -> Result<ReportPart, HostError> {
        self.call_in(id, RoomCall::Report(user.clone(), wish)).await
    }

    async fn chat(&self, id: &RoomId, user: &UserId) -> Result<Vec<ChatMessage>, HostError> {
        self.call_in(id, RoomCall::Chat(user.clone())).await
    }

    async fn forks(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<ForkPage, HostError> {
        self.call_in(id, RoomCall::Forks { user: user.clone(), after }).await
    }

    async fn team_replay(&self, id: &RoomId, game: String) -> Result<String, HostError> {
        self.call_in(id, RoomCall::TeamReplay { game }).await
    }
}

#[async_trait]
impl NewRooms for Cluster {
    async fn open(&self, maker: &UserId, blueprint: Blueprint) -> Result<Invitation, HostError> {
        self.call(Call::Open(maker.clone(), blueprint)).await
    }

    async fn find_match(&self, user: &UserId, game: String) -> Result<Invitation, HostError> {
        self.call(Call::Match(user.clone(), game)).await
    }

    async fn play_again(&self, id: &RoomId, user: &UserId, together: bool) -> Result<Invitation, HostError> {
        self.call_in(id, RoomCall::PlayAgain { user: user.clone(), together }).await
    }

    async fn fork(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<Invitation, HostError> {
        self.call_in(id, RoomCall::Fork { user: user.clone(), at }).await
    }
}

impl Node for Cluster {
    fn games(&self) -> Vec<GameSummary> {
        self.router.roster.lock().games()
    }

    fn is_ready(&self) -> bool {
        self.router.is_joined()
    }

    fn counts(&self) -> Counts {
        self.host.counts()
    }

    fn stopped_rooms(&self) -> Vec<(RoomId, String)> {
        self.host.stopped_rooms()
    }

    fn announce_logout(&self, token: TokenHash) {
        let gateways = self.router.roster.lock().other_gateways();
        gateways.iter().for_each(|gateway| _ = self.post(gateway, &Head::Logout(token), ""));
    }

    fn logouts(&self) -> broadcast::Receiver<Option<TokenHash>> {
        self.host.logouts()
    }
}

impl Writer for Forwarder {
    fn answer(&mut self, result: Result<Written, HostError>) {
        let Some(mut writer) = self.writer.take_if(|_| matches!(result, Err(HostError::Moved))) else {
            return self.writer.iter_mut().zip([result]).for_each(|(writer, result)| writer.answer(result));
        };
        let (cluster, call) = (self.cluster.clone(), self.call.clone());
        call.room().inspect(|room| cluster.router.forget_owner(room));
        tokio::spawn(async move {
            writer.answer(cluster.call(call).await);
            writer.flush();
        });
    }

    fn flush(&self) {
        self.writer.as_ref().inspect(|writer| writer.flush());
    }
}
