//! Durable streams of records, with keyed values beside them. It knows nothing of games.
//!
//! Internal to Parlor: only what it stores is stable.

mod commits;
mod feed;
pub mod pace;
mod redis;
mod scan;
mod sqlite;
pub mod testing;

use std::sync::Arc;

use async_trait::async_trait;
pub use commits::{Commits, Histogram};
pub use feed::{Cursor, FeedContent, FeedStretch};
use parlor_core::{Seq, Timestamp};
pub use scan::Scan;
pub use sqlite::{OpenError, SqliteLog};

pub use self::redis::{Redis, RedisLog};

/// A write has reached the disk when its call returns `Ok`, and every later read sees it.
/// After an error it may or may not have: claim the stream again to find out.
#[async_trait]
pub trait Log: Send + Sync {
    /// Becomes the one writer of a stream, which need not exist yet. Earlier leases stop working.
    async fn claim(&self, stream: Arc<str>) -> Result<Claim, LogError>;

    fn release(&self, lease: Lease);

    /// All of it is stored, or none.
    async fn append(&self, append: Append) -> Result<(), LogError>;

    /// Removes a stream with its snapshots and its wake time, and ends the lease.
    async fn delete(&self, lease: Lease) -> Result<(), LogError>;

    async fn read(&self, stream: Arc<str>, after: Seq, limit: usize) -> Result<Vec<Stored>, LogError>;

    /// The newest snapshot that is not past `latest`.
    async fn snapshot(&self, stream: Arc<str>, latest: Seq) -> Result<Option<Stored>, LogError>;

    /// The streams whose wake time is in `from..=to`.
    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError>;

    /// Names in order, from the one after `after`.
    async fn streams(&self, after: String, limit: usize) -> Result<Vec<Arc<str>>, LogError>;

    async fn get(&self, key: String) -> Result<Option<String>, LogError>;

    /// Makes all the changes, unless an [`Edit::Create`] finds its key taken: then none, and `false`.
    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError>;

    /// The entries with the greatest keys that start with `prefix`, greatest first.
    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError>;

    /// Entries in the order of their keys, from the one after `after`.
    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError>;

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError>;

    /// Removes what deleted values have left in the store's files, where that is in its power.
    async fn scrub(&self) -> Result<(), LogError> {
        Ok(())
    }

    /// Whether [`Append::feed`] is stored. If not, a writer need not fill it.
    fn keeps_feed(&self) -> bool {
        false
    }

    async fn feed(&self, after: Cursor, limit: usize) -> Result<FeedStretch, LogError>;
}

/// The right to append to one stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lease {
    pub stream: Arc<str>,
    token: Arc<str>,
}

#[derive(Debug)]
pub struct Claim {
    pub lease: Lease,
    /// 0 for a stream that does not exist.
    pub head: Seq,
    pub wake_at: Option<Timestamp>,
}

#[derive(Debug)]
pub struct Append {
    pub lease: Lease,
    /// The head that the writer expects.
    pub after: Seq,
    pub records: Vec<String>,
    /// The state after the last record.
    pub snapshot: Option<String>,
    pub wake_at: Option<Timestamp>,
    /// Values to put, or with `None` to delete, in the same write.
    pub values: Vec<(String, Option<String>)>,
    /// Entries for the feed, in the same write.
    pub feed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    pub seq: Seq,
    pub body: String,
}

#[derive(Debug)]
pub enum Edit {
    Put(String, String),
    Create(String, String),
    Delete(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LogError {
    #[error("another writer has taken over the stream")]
    Fenced,
    #[error("a living node owns the stream")]
    Held,
    #[error("the stream's records have been deleted")]
    Lost,
    #[error("the store failed: {0}")]
    Store(String),
}

impl Lease {
    /// For a store, which gives no two leases the same token.
    pub fn new(stream: Arc<str>, token: Arc<str>) -> Self {
        Self { stream, token }
    }
}

impl Append {
    pub fn new(lease: Lease, after: Seq, records: Vec<String>) -> Self {
        Self { lease, after, records, snapshot: None, wake_at: None, values: Vec::new(), feed: Vec::new() }
    }
}
