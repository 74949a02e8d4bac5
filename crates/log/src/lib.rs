//! Durable streams of records, with keyed values beside them. It knows nothing of games.
//!
//! Internal to Parlor: only what it stores is stable.

mod api;
#[cfg(any(feature = "redis", feature = "sqlite"))]
mod commits;
mod feed;
pub mod pace;
#[cfg(feature = "redis")]
mod redis;
mod scan;
#[cfg(feature = "sqlite")]
mod sqlite;

pub use api::{Append, Claim, Edit, Lease, Log, LogError, Streams, Values};
pub use feed::{Cursor, FeedContent, FeedStretch, Stored};
pub use scan::Scan;
#[cfg(feature = "sqlite")]
pub use sqlite::{OpenError, SqliteLog};

#[cfg(feature = "redis")]
pub use self::redis::{Heartbeat, RedisLog};
