//! One node's state, and asking another node.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_host::{Archive, Host, HostConfig, HostError};
use parlor_lobby::RoomId;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::call::Answer;
use crate::follows::Follows;
use crate::letter::{Head, Ticket};
use crate::network::{Network, NodeId};
use crate::pending::{Pending, Waiter};
use crate::relays::Relays;
use crate::roster::Roles;
use crate::routing::Router;

/// How long rooms get to finish the commit that they are in, when the node stops.
const DRAIN_GRACE: Duration = Duration::from_millis(150);

/// This process as a node. It takes part once the network calls its [`Inbox`](crate::Inbox).
#[derive(Clone)]
pub struct Cluster(Arc<Parts>);

pub struct Parts {
    pub(crate) roles: Roles,
    pub(crate) host: Host,
    pub(crate) router: Arc<Router>,
    pub(crate) pending: Pending,
    pub(crate) follows: Arc<Follows>,
    pub(crate) relays: Relays,
    /// The task that keeps each subscription attached, by room and the subscriber's address.
    pub(crate) keepers: Mutex<HashMap<(RoomId, usize), JoinHandle<()>>>,
}

impl Cluster {
    pub fn start(network: Arc<dyn Network>, archive: Archive, config: HostConfig, roles: Roles) -> Self {
        let (router, host) = (Arc::new(Router::new(network, archive.clone())), Host::new(archive, config));
        if roles.games {
            host.start_waking(router.clone());
        }
        if roles.lobby {
            host.start_retention();
        }
        let (pending, follows, keepers) = Default::default();
        Self(Arc::new(Parts {
            roles,
            relays: Relays::new(host.rooms.clone()),
            host,
            router,
            pending,
            follows,
            keepers,
        }))
    }

    /// Gives up this node's rooms, so that the others can take them as soon as it leaves.
    pub async fn drain(&self) {
        tokio::time::timeout(DRAIN_GRACE, self.host.rooms.close()).await.ok();
    }

    pub(crate) fn post(&self, to: &NodeId, head: &Head, body: &str) -> bool {
        head.post(&*self.router.network, to, body)
    }

    /// The waiter is told the answer to the letter, whose head must hold the ticket.
    pub(crate) fn ask(
        &self,
        to: &NodeId,
        ticket: Ticket,
        (head, body): (Head, &str),
        is_repeatable: bool,
        waiter: Waiter,
    ) {
        self.pending.add(ticket, to.clone(), is_repeatable, waiter);
        if !self.post(to, &head, body) {
            self.pending.settle(ticket, Err(HostError::Unavailable));
        }
    }

    pub(crate) async fn ask_and_wait(
        &self,
        to: &NodeId,
        ticket: Ticket,
        letter: (Head, &str),
        is_repeatable: bool,
    ) -> Result<Answer, HostError> {
        let (reply, answer) = oneshot::channel();
        self.ask(to, ticket, letter, is_repeatable, Waiter::Task(reply));
        answer.await.unwrap_or(Err(HostError::Unavailable))
    }
}

impl Deref for Cluster {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
