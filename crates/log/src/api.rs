//! What every store offers.

use std::sync::Arc;

use async_trait::async_trait;
use parlor_core::{Seq, Timestamp};

use crate::feed::{Cursor, FeedStretch, Stored};

/// A write has reached the disk when its call returns `Ok`, and every later read sees it.
/// After an error it may or may not have: claim the stream again to find out.
pub trait Log: Streams + Values {}

impl<T: Streams + Values> Log for T {}

#[async_trait]
pub trait Streams: Send + Sync {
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

    /// Stores a snapshot of an earlier record, in place of any from after `after` up to it. It needs no lease,
    /// and does nothing for a stream that does not exist.
    async fn replace_snapshots(&self, stream: Arc<str>, after: Seq, snapshot: Stored)
    -> Result<(), LogError>;

    /// The streams whose wake time is in `from..=to`.
    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError>;

    /// Names in order, from the one after `after`.
    async fn streams(&self, after: String, limit: usize) -> Result<Vec<Arc<str>>, LogError>;

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError>;

    /// Whether [`Append::feed`] is stored. If not, a writer need not fill it.
    fn keeps_feed(&self) -> bool {
        false
    }

    async fn feed(&self, after: Cursor, limit: usize) -> Result<FeedStretch, LogError>;
}

#[async_trait]
pub trait Values: Send + Sync {
    async fn get(&self, key: String) -> Result<Option<String>, LogError>;

    /// Makes all the changes, unless an [`Edit::Create`] finds its key taken, or an [`Edit::Expect`] finds
    /// another value: then none, and `false`.
    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError>;

    /// The values with the greatest keys that start with `prefix`, greatest first.
    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError>;

    /// Values in the order of their keys, from the one after `after`.
    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError>;

    /// Removes what deleted values have left in the store's files, where that is in its power.
    async fn scrub(&self) -> Result<(), LogError> {
        Ok(())
    }
}

/// The right to append to one stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lease {
    pub stream: Arc<str>,
    pub(crate) token: Arc<str>,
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
    /// Changes to values, in the same write. Here [`Edit::Create`] and [`Edit::Expect`] count as [`Edit::Put`].
    pub values: Vec<Edit>,
    /// Entries for the feed, in the same write.
    pub feed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Put(String, String),
    /// Puts a value where deleting it also overwrites its bytes, so that [`Values::scrub`] need not read it.
    /// Its key gets no such care.
    PutErasable(String, String),
    Create(String, String),
    /// The key must have this value. It goes before any other edit of the same key.
    Expect(String, String),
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

impl Edit {
    /// The key, and the new value unless it is deleted.
    pub fn parts(&self) -> (&str, Option<&str>) {
        match self {
            Self::Put(key, value)
            | Self::PutErasable(key, value)
            | Self::Create(key, value)
            | Self::Expect(key, value) => (key, Some(value)),
            Self::Delete(key) => (key, None),
        }
    }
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
