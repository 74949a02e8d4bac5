//! What a node does with its letters, and with news of the other nodes.

use std::sync::Arc;

use parlor_host::{HostError, Rooms};
use parlor_room::json::to_text;

use crate::call::{Call, RoomCall};
use crate::cluster::Cluster;
use crate::letter::{Head, ReturnAddress};
use crate::network::{Listener, NodeId};
use crate::roster::{Description, Roster};

pub struct Inbox(pub Cluster);

impl Listener for Inbox {
    fn describe(&self) -> String {
        to_text(&Description::new(&self.0.roles, self.0.router.archive.catalog.summaries()))
    }

    fn roster(&self, me: &NodeId, nodes: Vec<(NodeId, String)>) {
        let was_away = !self.0.router.is_joined();
        self.adopt(Roster::new(me.clone(), nodes));
        if was_away && self.0.roles.gateway {
            let gateways = self.0.router.roster.lock().other_gateways();
            gateways.iter().for_each(|gateway| _ = self.0.post(gateway, &Head::LogoutsMissed, ""));
            self.0.host.logouts.send(None).ok();
        }
    }

    fn letter(&self, from: &NodeId, head: &str, body: &str) {
        let cluster = &self.0;
        let sender =
            |ticket| ReturnAddress { network: cluster.router.network.clone(), node: from.clone(), ticket };
        match serde_json::from_str(head) {
            Ok(Head::Call(ticket)) => self.answer(sender(ticket), body),
            Ok(Head::Follow(ticket, follow)) => {
                let (relay, reply) = (Arc::new(sender(ticket)), sender(ticket));
                cluster
                    .relays
                    .begin((from.clone(), ticket), follow, relay, move |answer| reply.reply(answer));
            }
            Ok(Head::Unfollow(ticket)) => cluster.relays.end(&(from.clone(), ticket)),
            Ok(Head::Answer(ticket)) => {
                cluster
                    .pending
                    .settle(ticket, serde_json::from_str(body).map_err(|_| HostError::Unavailable));
            }
            Ok(Head::Refusal(ticket, error)) => cluster.pending.settle(ticket, Err(error)),
            Ok(Head::Update(ticket, seq)) => cluster.follows.update(ticket, seq, body.to_owned()),
            Ok(Head::Ended(ticket, error)) => cluster.follows.end(ticket, &error),
            Ok(Head::Logout(token)) => _ = cluster.host.logouts.send(Some(token)),
            Ok(Head::LogoutsMissed) => _ = cluster.host.logouts.send(None),
            Ok(Head::ForgetName(user, ids)) => {
                let rooms = cluster.host.rooms.clone();
                tokio::spawn(async move { rooms.forget_name(&user, ids).await });
            }
            Err(_) => tracing::warn!(node = %from, "ignored a letter of an unknown kind"),
        }
    }

    fn lost(&self) {
        self.0.host.rooms.evict_all();
        self.adopt(Roster::default());
    }
}

impl Inbox {
    /// Ends whatever was under way with nodes that are not on the roster.
    fn adopt(&self, roster: Roster) {
        let living = self.0.router.adopt(roster);
        self.0.pending.fail_unless(&living);
        self.0.follows.detach_unless(&living);
        self.0.relays.end_unless(&living);
    }

    fn answer(&self, sender: ReturnAddress, body: &str) {
        match serde_json::from_str(body) {
            // A write goes straight into the mailbox, so that writes keep their order.
            Ok(Call::Room(id, RoomCall::Submit(user, submission))) => {
                self.0.host.rooms.queue_now(&id, user, submission, Box::new(sender));
            }
            Ok(call) => {
                let cluster = self.0.clone();
                tokio::spawn(async move { sender.reply(cluster.perform(call).await) });
            }
            Err(_) => sender.reply(Err::<bool, _>(HostError::Unavailable)),
        }
    }
}
