//! One node's way to the others. It keeps the contract of [`Network`], with leases and inboxes as Redis has them.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parlor_cluster::{Inbox, Listener, Network, NodeId};
use parlor_lobby::RoomId;
use parlor_log::LogError;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use crate::link::Link;
use crate::outcome::Counted;
use crate::store::{Letter, Member};

pub(crate) const LEASE: Duration = Duration::from_secs(2);
const HEARTBEAT: Duration = Duration::from_millis(250);

#[async_trait]
impl Network for Link {
    fn post(&self, to: &NodeId, head: &str, body: &str) -> bool {
        let Some(from) = self.health.name().filter(|_| !self.health.is_dead()) else { return false };
        self.world.count(Counted::Letters, 1);
        if let Some(member) = self.world.state().store.members.get(to) {
            member.inbox.send(Letter { from, head: head.to_owned(), body: body.to_owned() }).ok();
        }
        true
    }

    fn has_lease(&self) -> bool {
        self.health.name().is_some_and(|name| self.world.state().store.is_alive(&name))
    }

    async fn owners(&self, rooms: &[RoomId]) -> Result<Vec<Option<NodeId>>, LogError> {
        self.ask(|store| rooms.iter().map(|room| store.living_owner(&room.0)).collect()).await
    }
}

impl Link {
    /// Joins the cluster, and joins again under a new name whenever the lease is lost, until the node dies.
    pub async fn take_part(self: Arc<Self>, inbox: Inbox) {
        while !self.health.is_dead() {
            let name: NodeId = format!("node{}", self.world.below(u32::MAX)).into();
            let (sender, letters) = mpsc::unbounded_channel();
            let member =
                Member { description: inbox.describe(), lease_ends: Instant::now() + LEASE, inbox: sender };
            self.world.state().store.members.insert(name.clone(), member);
            self.health.set_name(Some(name.clone()));
            self.world.trace(format_args!("{name} joins"));
            self.run_session(&name, &inbox, letters).await;
            if self.health.is_dead() {
                return;
            }
            self.world.fault(Counted::LostLeases);
            self.health.set_name(None);
            inbox.lost();
            self.world.pause(200).await;
            self.world.state().store.members.remove(&name);
        }
    }

    async fn run_session(&self, name: &NodeId, inbox: &Inbox, mut letters: mpsc::UnboundedReceiver<Letter>) {
        let mut next_heartbeat = Instant::now();
        loop {
            let letter = tokio::select! {
                biased;
                () = sleep_until(next_heartbeat) => None,
                letter = letters.recv() => letter,
            };
            if self.world.strikes(5) {
                self.world.pause(60).await;
            }
            while self.health.is_cut_off() {
                sleep(HEARTBEAT).await;
            }
            // A node that meets an error of the store gives up its lease, even if that is still good.
            let has_failed = letter.is_none() && self.world.strikes(1) && self.world.strikes(20);
            if self.health.is_dead() || !self.has_lease() || has_failed {
                return;
            }
            match letter {
                Some(Letter { from, head, body }) => inbox.letter(&from, &head, &body),
                None => {
                    next_heartbeat = Instant::now() + HEARTBEAT;
                    let roster = self.world.state().store.renew(name, Instant::now() + LEASE);
                    inbox.roster(name, roster);
                }
            }
        }
    }
}
