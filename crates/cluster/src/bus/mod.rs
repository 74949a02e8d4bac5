//! The network over Redis Streams: each node has a lease and an inbox.

mod membership;
mod outgoing;
mod parcel;
mod session;

pub use membership::Membership;
pub use outgoing::Bus;
