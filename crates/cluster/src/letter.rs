//! What nodes write to each other. Releases of one data format meet during an upgrade, so only add to it.

use std::sync::Arc;

use parlor_core::Seq;
use parlor_directory::TokenHash;
use parlor_host::{HostError, Subscriber, Wish, Writer, Written};
use parlor_lobby::{RoomId, UserId};
use parlor_room::json::to_text;
use serde::{Deserialize, Serialize};

use crate::call::Answer;
use crate::network::{Network, NodeId};

/// The asking node's own number for a call or a subscription.
pub(crate) type Ticket = u64;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Head {
    /// The body is a `Call`.
    Call(Ticket),
    /// It is answered with a `Subscription`.
    Follow(Ticket, Follow),
    Unfollow(Ticket),
    /// The body is an `Answer`.
    Answer(Ticket),
    Refusal(Ticket, HostError),
    /// The body is a frame for the socket.
    Update(Ticket, Seq),
    Ended(Ticket, HostError),
    Logout(TokenHash),
    /// A gateway has joined again, and may have lost logouts on their way to or from it.
    LogoutsMissed,
    ForgetName(UserId, Option<Vec<RoomId>>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Follow {
    pub room: RoomId,
    pub user: UserId,
    pub wish: Wish,
}

/// The node, and its ticket, that a call or a subscription came from.
#[derive(Clone)]
pub(crate) struct ReturnAddress {
    pub network: Arc<dyn Network>,
    pub node: NodeId,
    pub ticket: Ticket,
}

impl Head {
    pub fn post(&self, network: &dyn Network, to: &NodeId, body: &str) -> bool {
        network.post(to, &to_text(self), body)
    }
}

impl ReturnAddress {
    pub fn reply(&self, answer: Result<impl Into<Answer>, HostError>) {
        match answer {
            Ok(answer) => self.post(Head::Answer(self.ticket), &to_text(&answer.into())),
            Err(error) => self.post(Head::Refusal(self.ticket, error), ""),
        }
    }

    fn post(&self, head: Head, body: &str) {
        head.post(&*self.network, &self.node, body);
    }
}

impl Writer for ReturnAddress {
    fn answer(&mut self, result: Result<Written, HostError>) {
        self.reply(result);
    }
}

impl Subscriber for ReturnAddress {
    fn update(&self, seq: Seq, frame: String) {
        self.post(Head::Update(self.ticket, seq), &frame);
    }

    fn end(&self, _: &RoomId, error: &HostError) {
        self.post(Head::Ended(self.ticket, error.clone()), "");
    }
}
