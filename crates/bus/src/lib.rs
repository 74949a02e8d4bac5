//! Nodes, their leases and their inboxes, over Redis Streams. It knows nothing of rooms.
//!
//! Letters from one node to another arrive once and in order, for as long as both are on the roster. A node
//! that cannot be sure of that, for whatever reason, leaves and joins again under a new name. So the
//! rest of Parlor has one failure to handle: a node has gone.

mod parcel;
mod session;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parcel::Parcel;
use parking_lot::Mutex;
use parlor_log::{LogError, RedisLog};
use session::Session;
use tokio::sync::{Notify, oneshot};
use tokio::task::JoinHandle;

const PAUSE_BEFORE_JOINING_AGAIN: Duration = Duration::from_millis(100);

/// A process, from when it joins until it leaves or loses its lease.
pub type NodeId = Arc<str>;

/// Each call comes from the bus's one task, and must not wait.
pub trait Listener: Send + Sync + 'static {
    /// What the others should know of this node. It is asked at every heartbeat.
    fn describe(&self) -> String;
    /// Every living node with its description, at every heartbeat.
    fn roster(&self, me: &NodeId, nodes: Vec<(NodeId, String)>);
    fn letter(&self, from: &NodeId, head: &str, body: &str);
    /// This node's lease is gone, and with it every letter that was under way.
    fn lost(&self);
}

/// Where letters wait to be sent.
#[derive(Default)]
pub struct Bus {
    /// `None` between a loss and the next join.
    pile: Mutex<Option<Pile>>,
    for_others: Notify,
    for_me: Notify,
}

struct Pile {
    me: NodeId,
    own: Parcel,
    others: HashMap<NodeId, Parcel>,
}

/// The running task of a node.
pub struct Membership {
    leave: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Bus {
    /// Fails if the first attempt does. After that the node joins again by itself, for ever.
    pub async fn join(
        self: Arc<Self>,
        log: Arc<RedisLog>,
        listener: impl Listener,
    ) -> Result<Membership, LogError> {
        let listener: Arc<dyn Listener> = Arc::new(listener);
        let mut session = Session::begin(self.clone(), log.clone(), listener.clone()).await?;
        let (leave, mut leaving) = oneshot::channel();
        let task = tokio::spawn(async move {
            while let Err(fault) = session.run(&mut leaving).await {
                tracing::warn!(%fault, "this node has lost its place in the cluster, and will join again");
                *self.pile.lock() = None;
                listener.lost();
                session = loop {
                    // Leaving frees its rooms now, and not when the lease runs out.
                    if session.leave().await.is_ok()
                        && let Ok(next) = Session::begin(self.clone(), log.clone(), listener.clone()).await
                    {
                        break next;
                    }
                    tokio::time::sleep(PAUSE_BEFORE_JOINING_AGAIN).await;
                };
            }
            session.leave().await.ok();
        });
        Ok(Membership { leave, task })
    }

    /// `head` is one line. The answer is `false` when this node is not in the cluster just now.
    pub fn post(&self, to: &NodeId, head: &str, body: &str) -> bool {
        let mut pile = self.pile.lock();
        let Some(pile) = &mut *pile else { return false };
        let (parcel, sender) = match *to == pile.me {
            true => (&mut pile.own, &self.for_me),
            false => (pile.others.entry(to.clone()).or_default(), &self.for_others),
        };
        if parcel.is_empty() {
            sender.notify_one();
        }
        parcel.add(head, body);
        true
    }
}

impl Membership {
    /// Sends the last letters, gives up the lease, and tells the others.
    pub async fn leave(self) {
        self.leave.send(()).ok();
        self.task.await.ok();
    }
}
