//! What is read back: the records of one stream, or of all streams in the order in which they were written.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use parlor_core::Seq;

/// A record or a snapshot, as the store has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    pub seq: Seq,
    pub body: String,
}

/// A place in the feed, written like the id of a Redis stream's entry. The default is before everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor(pub(crate) u64, pub(crate) u64);

#[derive(Debug)]
pub struct FeedStretch {
    pub items: Vec<(Cursor, FeedContent)>,
    /// The cursor is not in this feed, so items that followed it may be gone.
    pub gap: bool,
}

#[derive(Debug)]
pub enum FeedContent {
    /// From a log that [keeps a feed](crate::Streams::keeps_feed).
    Entry(String),
    /// From any other log: a stream's record with all its secrets, for the caller to make an entry of.
    Record(Arc<str>, Stored),
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.0, self.1)
    }
}

impl FromStr for Cursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (major, minor) = text.split_once('-').unwrap_or((text, "0"));
        Ok(Self(major.parse()?, minor.parse()?))
    }
}
