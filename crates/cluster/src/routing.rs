//! Choosing the node for a call, and trying again when that node has gone.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use parlor_host::{Archive, HostError, Placement};
use parlor_lobby::RoomId;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::call::Call;
use crate::letter::Ticket;
use crate::network::{Network, NodeId};
use crate::roster::Roster;

/// Longer than a lease, so that a caller sees a failover only as a delay.
const KEEP_TRYING: Duration = Duration::from_secs(4);
const FIRST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
const MOST_OWNERS_KEPT: usize = 200_000;
const ROOMS_PER_LOOKUP: usize = 500;

pub(crate) struct Router {
    pub network: Arc<dyn Network>,
    pub archive: Archive,
    pub roster: Mutex<Roster>,
    /// Where each room was last found. A wrong owner costs a second try.
    owners: Mutex<HashMap<RoomId, NodeId>>,
    next_ticket: AtomicU64,
    roster_changed: Notify,
}

pub(crate) enum Route {
    Here(NodeId),
    There(NodeId),
}

/// The attempts at one call.
pub(crate) struct Attempts<'a> {
    router: &'a Router,
    room: Option<&'a RoomId>,
    began: Instant,
    pause: Duration,
}

impl Router {
    pub fn new(network: Arc<dyn Network>, archive: Archive) -> Self {
        let (roster, owners) = Default::default();
        Self {
            network,
            archive,
            roster,
            owners,
            next_ticket: AtomicU64::new(0),
            roster_changed: Notify::new(),
        }
    }

    pub fn is_joined(&self) -> bool {
        self.roster.lock().me.is_some()
    }

    pub fn ticket(&self) -> Ticket {
        self.next_ticket.fetch_add(1, Ordering::Relaxed)
    }

    /// Gives the living nodes.
    pub fn adopt(&self, roster: Roster) -> Vec<NodeId> {
        let living = roster.ids();
        if std::mem::replace(&mut *self.roster.lock(), roster).ids() != living {
            self.owners.lock().retain(|_, node| living.contains(node));
            self.roster_changed.notify_one();
        }
        living
    }

    pub async fn route(&self, call: &Call) -> Result<Route, HostError> {
        let node = match call {
            Call::Room(id, _) => return self.route_to(id).await,
            Call::Open(_, blueprint) => {
                self.roster.lock().games_node(&blueprint.game, &self.ticket().to_string())
            }
            // One node matches all of a game's players, or those who arrive together would each open a room.
            Call::Match(_, game) => self.roster.lock().lobby_node(game),
        };
        self.here_or_there(node.ok_or(HostError::Moved)?)
    }

    /// To the room's owner, or else to the node that should become it.
    pub async fn route_to(&self, id: &RoomId) -> Result<Route, HostError> {
        let known = self.owners.lock().get(id).cloned();
        self.here_or_there(match known {
            Some(node) => node,
            None => Box::pin(self.find_owner(id)).await?,
        })
    }

    pub fn forget_owner(&self, id: &RoomId) {
        self.owners.lock().remove(id);
    }

    pub fn attempts<'a>(&'a self, room: Option<&'a RoomId>) -> Attempts<'a> {
        Attempts { router: self, room, began: Instant::now(), pause: FIRST_PAUSE }
    }

    /// A node whose lease has run out must not answer from its rooms, which others may have taken over.
    fn here_or_there(&self, node: NodeId) -> Result<Route, HostError> {
        match self.roster.lock().me.as_ref() == Some(&node) {
            true if self.network.has_lease() => Ok(Route::Here(node)),
            true => Err(HostError::Moved),
            false => Ok(Route::There(node)),
        }
    }

    async fn find_owner(&self, id: &RoomId) -> Result<NodeId, HostError> {
        if !self.is_joined() {
            return Err(HostError::Unavailable);
        }
        let node = match self.network.owners(std::slice::from_ref(id)).await?.pop().flatten() {
            Some(owner) => owner,
            None => self.choose_owner(id).await?,
        };
        let mut owners = self.owners.lock();
        if owners.len() >= MOST_OWNERS_KEPT {
            owners.clear();
        }
        owners.insert(id.clone(), node.clone());
        Ok(node)
    }

    async fn choose_owner(&self, id: &RoomId) -> Result<NodeId, HostError> {
        let game = self.archive.game_of(id).await?;
        self.roster.lock().games_node(&game, &id.0).ok_or(HostError::Moved)
    }
}

#[async_trait]
impl Placement for Router {
    async fn mine(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, HostError> {
        let (me, mut mine) = (self.roster.lock().me.clone().ok_or(HostError::Unavailable)?, Vec::new());
        for rooms in rooms.chunks(ROOMS_PER_LOOKUP) {
            let owners = rooms.iter().zip(self.network.owners(rooms).await?).map(|(id, owner)| async move {
                // This node may own a room that is not awake, if the store failed when it let the room go.
                if owner.is_some() { owner } else { self.choose_owner(id).await.ok() }
            });
            let owners = futures_util::future::join_all(Vec::from_iter(owners)).await;
            let own = rooms.iter().zip(owners).filter(|(_, owner)| owner.as_ref() == Some(&me));
            mine.extend(own.map(|(id, _)| id.clone()));
        }
        Ok(mine)
    }

    async fn changed(&self) {
        self.roster_changed.notified().await;
    }
}

impl Attempts<'_> {
    /// `None`, after a pause, when another node should be tried.
    pub async fn settle<T>(&mut self, answer: Result<T, HostError>) -> Option<Result<T, HostError>> {
        if !matches!(answer, Err(HostError::Moved)) {
            return Some(answer);
        }
        self.room.inspect(|room| self.router.forget_owner(room));
        if !self.router.is_joined() || self.began.elapsed() > KEEP_TRYING {
            return Some(Err(HostError::Unavailable));
        }
        tokio::time::sleep(self.pause).await;
        self.pause = LONGEST_PAUSE.min(self.pause * 3 / 2);
        None
    }
}
