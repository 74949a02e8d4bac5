//! The host as one node of many. Any node may ask; a games node answers for the rooms that it owns, and a
//! lobby node for the directory.

mod asking;
mod following;
mod letter;
mod roster;
mod serving;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use asking::Pending;
use following::Follows;
use letter::Head;
use parking_lot::Mutex;
use parlor_bus::{Bus, Listener, Membership, NodeId};
use parlor_lobby::{RoomId, UserId};
use parlor_log::{LogError, RedisLog};
pub use roster::Roles;
use roster::{Description, Roster};
pub(crate) use serving::Asker;
use serving::Relays;

use crate::registry::Registry;
use crate::wire::{GameSummary, to_text};
use crate::{Archive, Catalog, Host, HostConfig};

/// How long rooms get to finish the commit that they are in, when the node drains.
const DRAIN_GRACE: Duration = Duration::from_millis(150);
const LEAVE_GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Cluster {
    pub roles: Roles,
    bus: Arc<Bus>,
    log: Arc<RedisLog>,
    archive: Archive,
    roster: Mutex<Roster>,
    /// Where each room was last found. A wrong entry costs a second try.
    places: Mutex<HashMap<RoomId, NodeId>>,
    next_ticket: AtomicU64,
    pending: Pending,
    follows: Follows,
    relays: Relays,
}

/// A host's place in a cluster.
pub struct Node {
    host: Host,
    membership: Membership,
}

struct Dispatcher {
    host: Host,
    cluster: Arc<Cluster>,
}

impl Node {
    pub async fn join(
        log: Arc<RedisLog>,
        catalog: Catalog,
        config: HostConfig,
        roles: Roles,
    ) -> Result<Self, LogError> {
        log.mark_format().await?;
        let archive = Archive::new(log.clone(), catalog);
        let cluster = Arc::new(Cluster {
            roles,
            bus: Arc::default(),
            log: log.clone(),
            archive: archive.clone(),
            roster: Mutex::default(),
            places: Mutex::default(),
            next_ticket: AtomicU64::new(0),
            pending: Pending::default(),
            follows: Follows::default(),
            relays: Relays::default(),
        });
        let host = Host(Registry::start(archive, config, Some(cluster.clone())));
        let membership = cluster.bus.clone().join(log, Dispatcher { host: host.clone(), cluster }).await?;
        Ok(Self { host, membership })
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Hands this node's rooms to the others.
    pub async fn drain(self) {
        tokio::time::timeout(DRAIN_GRACE, self.host.0.close()).await.ok();
        tokio::time::timeout(LEAVE_GRACE, self.membership.leave()).await.ok();
    }
}

impl Cluster {
    pub fn games(&self) -> Vec<GameSummary> {
        self.roster.lock().games()
    }

    pub fn is_joined(&self) -> bool {
        self.roster.lock().me.is_some()
    }

    pub fn tell_gateways(&self, news: &str) {
        let gateways = self.roster.lock().gateways();
        gateways.iter().for_each(|gateway| _ = self.post(gateway, &Head::News, news));
    }

    pub fn forget_name(&self, user: &UserId) {
        let nodes = self.roster.lock().ids();
        nodes.iter().for_each(|node| _ = self.post(node, &Head::ForgetName, &user.0));
    }

    pub fn forget_name_in(&self, rooms: &[RoomId], user: &UserId) {
        let (nodes, body) = (self.roster.lock().ids(), to_text(&(rooms, user)));
        nodes.iter().for_each(|node| _ = self.post(node, &Head::Renamed, &body));
    }

    fn post(&self, to: &NodeId, head: &Head, body: &str) -> bool {
        self.bus.post(to, &to_text(head), body)
    }
}

impl Dispatcher {
    /// Ends whatever was under way with nodes that are not on the roster.
    fn adopt(&self, roster: Roster) {
        let cluster = &self.cluster;
        let living = roster.ids();
        let changed = std::mem::replace(&mut *cluster.roster.lock(), roster).ids() != living;
        if changed {
            cluster.places.lock().retain(|_, node| living.contains(node));
            self.host.0.sweep.notify_one();
        }
        cluster.fail_calls_unless(&living);
        cluster.follows.break_unless(&living);
        cluster.relays.end_unless(&living, &self.host);
    }
}

impl Listener for Dispatcher {
    fn describe(&self) -> String {
        to_text(&Description::new(&self.cluster.roles, self.cluster.archive.catalog.summaries()))
    }

    fn roster(&self, me: &NodeId, nodes: Vec<(NodeId, String)>) {
        let was_away = !self.cluster.is_joined();
        self.adopt(Roster::new(me.clone(), nodes));
        if was_away && self.cluster.roles.gateway {
            self.cluster.tell_gateways("");
        }
    }

    fn letter(&self, from: &NodeId, head: &str, body: &str) {
        let (host, cluster) = (&self.host, &self.cluster);
        let asker = |ticket| Asker::new(cluster.bus.clone(), from.clone(), ticket);
        match serde_json::from_str(head) {
            Ok(Head::Call(ticket)) => serving::answer(host, asker(ticket), body),
            Ok(Head::Follow(ticket)) => cluster.relays.begin(host, asker(ticket), body),
            Ok(Head::Unfollow(ticket)) => cluster.relays.end(host, from, ticket),
            Ok(Head::Answer(ticket)) => cluster.settle(ticket, Ok(body)),
            Ok(Head::Refusal(ticket)) => cluster.settle(ticket, Err(letter::error_in(body))),
            Ok(Head::Update(ticket, seq)) => cluster.follows.update(ticket, seq, body),
            Ok(Head::Ended(ticket)) => cluster.follows.ended(ticket, letter::error_in(body)),
            Ok(Head::News) => _ = host.0.news.send(body.to_owned()),
            Ok(Head::ForgetName) => {
                let (registry, user) = (host.0.clone(), UserId(body.into()));
                tokio::spawn(async move { registry.forget_name(user).await });
            }
            Ok(Head::Renamed) => {
                if let Ok((rooms, user)) = serde_json::from_str(body) {
                    let registry = host.0.clone();
                    tokio::spawn(async move { registry.forget_name_in(rooms, &user).await });
                }
            }
            Err(_) => tracing::warn!(node = %from, "ignored a letter of an unknown kind"),
        }
    }

    fn lost(&self) {
        self.host.0.evict_all();
        self.adopt(Roster::default());
    }
}
