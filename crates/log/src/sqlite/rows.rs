//! Conversions to and from SQLite's types.

use parlor_core::Seq;
use rusqlite::Row;

use crate::{LogError, Stored};

impl From<rusqlite::Error> for LogError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Store(error.to_string())
    }
}

/// A body that damage has left as invalid text is passed on, for its reader to find and report.
pub(super) fn stored(row: &Row<'_>) -> rusqlite::Result<Stored> {
    let body = String::from_utf8_lossy(row.get_ref(1)?.as_bytes().unwrap_or_default()).into_owned();
    Ok(Stored { seq: Seq(row.get::<_, i64>(0)?.unsigned_abs()), body })
}

/// SQLite's integers are signed. Anything larger is past every stored number, as is the largest.
pub(super) fn integer(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
