//! The host as one node of many. Any node may ask. A games node answers for the rooms that it owns, and a lobby
//! node matches strangers.
//!
//! A call that this node must answer itself is never written as JSON. Internal to Parlor.

#[cfg(feature = "redis")]
mod bus;
mod call;
mod cluster;
mod follows;
mod handles;
mod inbox;
mod letter;
mod network;
mod pending;
mod relays;
mod roster;
mod routing;
mod subscribing;

#[cfg(feature = "redis")]
pub use bus::{Bus, Membership};
pub use cluster::Cluster;
pub use inbox::Inbox;
pub use network::{Listener, Network, NodeId};
pub use roster::Roles;
