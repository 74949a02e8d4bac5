//! What a cluster needs of the network between its nodes. Redis provides it, and so does the simulation.

use std::sync::Arc;

use async_trait::async_trait;
use parlor_lobby::RoomId;
use parlor_log::LogError;

/// A process, from when it joins until it leaves or loses its lease.
pub type NodeId = Arc<str>;

/// Letters from one node to another arrive once and in order, for as long as both are on the roster. A node
/// that cannot be sure of that, for whatever reason, leaves and joins again under a new name. So the
/// rest of the cluster has one failure to handle: a node has gone.
#[async_trait]
pub trait Network: Send + Sync {
    /// `head` is one line. The answer is `false` when this node is not in the cluster just now.
    fn post(&self, to: &NodeId, head: &str, body: &str) -> bool;

    /// A node that was frozen past its lease may not have been told yet.
    fn has_lease(&self) -> bool;

    /// For each room, the living node that has claimed it.
    async fn owners(&self, rooms: &[RoomId]) -> Result<Vec<Option<NodeId>>, LogError>;
}

/// The network calls these one at a time, and none may wait.
pub trait Listener: Send + Sync + 'static {
    /// What the others should know of this node. It is asked at every heartbeat.
    fn describe(&self) -> String;
    /// Every living node with its description, at every heartbeat.
    fn roster(&self, me: &NodeId, nodes: Vec<(NodeId, String)>);
    fn letter(&self, from: &NodeId, head: &str, body: &str);
    /// This node's lease is gone, and with it every letter that was under way.
    fn lost(&self);
}
