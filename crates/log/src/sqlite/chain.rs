//! Finding a stream's records. An index of all of them would make each commit write a page for each room
//! in it. So each record names the one before it, and only every 64th is indexed.

use parlor_core::Seq;
use rusqlite::{Connection, OptionalExtension, Row};

use super::rows::{integer, stored};
use crate::Stored;

/// The row of the first indexed record from `seq` on, or else of the newest.
const WALK_START: &str = "SELECT coalesce(
    (SELECT id FROM records WHERE stream = ?1 AND seq % 64 = 0 AND seq >= ?2 ORDER BY seq LIMIT 1),
    (SELECT record FROM heads WHERE stream = ?1))";

pub(super) fn read(
    connection: &Connection,
    name: &str,
    after: Seq,
    limit: usize,
) -> rusqlite::Result<Vec<Stored>> {
    let mut find = connection.prepare_cached("SELECT id FROM streams WHERE name = ?")?;
    let Some(stream) = find.query_row([name], |row| row.get(0)).optional()? else { return Ok(Vec::new()) };
    let (last, mut records) = (integer(after.0.saturating_add(limit as u64)), Vec::new());
    walk_back(connection, stream, last, |seq, row| {
        if seq > integer(after.0) && seq <= last {
            records.push(stored(row)?);
        }
        Ok(seq - 1 > integer(after.0))
    })?;
    records.reverse();
    Ok(records)
}

pub(super) fn rows_of(connection: &Connection, stream: i64) -> rusqlite::Result<Vec<i64>> {
    let mut rows = Vec::new();
    walk_back(connection, stream, i64::MAX, |_, row| row.get(2).map(|id| rows.push(id)).map(|()| true))?;
    Ok(rows)
}

/// Goes on while `visit` says so. Damage ends the walk, and the reader then finds a record missing.
fn walk_back(
    connection: &Connection,
    stream: i64,
    from_seq: i64,
    mut visit: impl FnMut(i64, &Row<'_>) -> rusqlite::Result<bool>,
) -> rusqlite::Result<()> {
    // One transaction, or each step would take the database's lock again.
    let _reading = connection.is_autocommit().then(|| connection.unchecked_transaction()).transpose()?;
    let mut next: Option<i64> =
        connection.prepare_cached(WALK_START)?.query_row([stream, from_seq], |row| row.get(0))?;
    let mut step = connection
        .prepare_cached("SELECT seq, body, id, previous FROM records WHERE id = ? AND stream = ?")?;
    while let Some(id) = next {
        let previous = |row: &Row<'_>| if visit(row.get(0)?, row)? { row.get(3) } else { Ok(None) };
        next = step.query_row([id, stream], previous).optional()?.flatten().filter(|previous| *previous < id);
    }
    Ok(())
}
