//! Answering other nodes, and relaying a room's updates to the gateways of its sockets.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_bus::{Bus, NodeId};
use parlor_core::Seq;
use parlor_lobby::RoomId;
use tokio::sync::oneshot;

use super::letter::{Follow, Head, Ticket};
use crate::live::{Request, Writer};
use crate::wire::to_text;
use crate::{Call, Host, Outbox, RoomCall, RoomError};

/// The node, and its ticket, that a call or a subscription came from.
#[derive(Clone)]
pub(crate) struct Asker {
    bus: Arc<Bus>,
    node: NodeId,
    ticket: Ticket,
}

#[derive(Default)]
pub(super) struct Relays(Mutex<HashMap<(NodeId, Ticket), Relay>>);

struct Relay {
    room: RoomId,
    outbox: Arc<Outbox>,
    /// Closes once the subscription has been made or refused.
    settled: oneshot::Receiver<()>,
}

impl Asker {
    pub(super) fn new(bus: Arc<Bus>, node: NodeId, ticket: Ticket) -> Self {
        Self { bus, node, ticket }
    }

    pub fn answer(&self, answer: Result<String, RoomError>) {
        match answer {
            Ok(body) => self.post(&Head::Answer(self.ticket), &body),
            Err(error) => self.post(&Head::Refusal(self.ticket), &to_text(&error)),
        }
    }

    pub fn update(&self, seq: Seq, frame: &str) {
        self.post(&Head::Update(self.ticket, seq), frame);
    }

    pub fn end(&self, error: &RoomError) {
        self.post(&Head::Ended(self.ticket), &to_text(error));
    }

    fn post(&self, head: &Head, body: &str) {
        self.bus.post(&self.node, &to_text(head), body);
    }
}

pub(super) fn answer(host: &Host, asker: Asker, body: &str) {
    match serde_json::from_str(body) {
        // Straight into the mailbox, so that writes keep their order.
        Ok(Call::Room(id, RoomCall::Submit(user, submission))) => {
            host.0.send_now(&id, Request::Write(user, submission, Writer::Node(asker)));
        }
        Ok(call) => {
            let host = host.clone();
            tokio::spawn(async move { asker.answer(host.perform(call).await) });
        }
        Err(_) => asker.answer(Err(RoomError::Unavailable)),
    }
}

impl Relays {
    pub fn begin(&self, host: &Host, asker: Asker, body: &str) {
        let Ok(Follow { room, user, after }) = serde_json::from_str(body) else {
            return asker.answer(Err(RoomError::Unavailable));
        };
        let (host, outbox) = (host.clone(), Arc::new(Outbox::relaying_to(asker.clone())));
        let (settling, settled) = oneshot::channel();
        let relay = Relay { room: room.clone(), outbox: outbox.clone(), settled };
        self.0.lock().insert((asker.node.clone(), asker.ticket), relay);
        tokio::spawn(async move {
            let subscription = host.subscribe_here(&room, &user, after, &outbox).await;
            asker.answer(subscription.map(|subscription| to_text(&subscription)));
            drop(settling);
        });
    }

    pub fn end(&self, host: &Host, node: &NodeId, ticket: Ticket) {
        self.0.lock().remove(&(node.clone(), ticket)).into_iter().for_each(|relay| relay.end(host));
    }

    /// So the players of a gateway that has died are soon marked as away.
    pub fn end_unless(&self, living: &[NodeId], host: &Host) {
        let ended = Vec::from_iter(self.0.lock().extract_if(|(node, _), _| !living.contains(node)));
        for (_, relay) in ended {
            // The gateway may only be newer than the roster.
            relay.outbox.end(&relay.room, &RoomError::Unavailable);
            relay.end(host);
        }
    }
}

impl Relay {
    fn end(self, host: &Host) {
        let host = host.clone();
        tokio::spawn(async move {
            self.settled.await.ok();
            host.unsubscribe_here(&self.room, &self.outbox).await;
        });
    }
}
