//! Values whose bytes are overwritten when they are deleted.
//!
//! SQLite leaves stale copies of a row in a page when it moves the row to rebalance a table. It never moves the
//! rows of `slots`, because they are only appended, and overwritten with text of the same length. A deleted
//! value's slot is blanked, and taken by the next value of that length.

use rusqlite::{Connection, OptionalExtension, params};

pub(super) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS slots (id INTEGER PRIMARY KEY, value TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS erasable_keys (key TEXT PRIMARY KEY, slot INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS free_slots (bytes INTEGER, slot INTEGER, PRIMARY KEY (bytes, slot)) STRICT, WITHOUT ROWID;
    CREATE VIEW IF NOT EXISTS all_values AS SELECT key, value FROM keyed
        UNION ALL SELECT key, value FROM erasable_keys CROSS JOIN slots ON slots.id = slot;
";

/// The key must not be in use.
pub(super) fn insert(connection: &Connection, key: &str, value: &str) -> rusqlite::Result<()> {
    let take = "DELETE FROM free_slots WHERE bytes = ?1 AND slot = (SELECT min(slot) FROM free_slots WHERE bytes = ?1)
                RETURNING slot";
    let free =
        connection.prepare_cached(take)?.query_row([value.len() as i64], |row| row.get(0)).optional()?;
    let slot = match free {
        Some(slot) => overwrite(connection, slot, value).map(|()| slot)?,
        None => connection.prepare_cached("INSERT INTO slots (value) VALUES (?)")?.insert([value])?,
    };
    connection
        .prepare_cached("INSERT INTO erasable_keys VALUES (?, ?)")?
        .execute(params![key, slot])
        .map(drop)
}

pub(super) fn delete(connection: &Connection, key: &str) -> rusqlite::Result<()> {
    let find =
        "SELECT slot, octet_length(value) FROM erasable_keys JOIN slots ON slots.id = slot WHERE key = ?";
    let found = connection.prepare_cached(find)?.query_row([key], |row| <(i64, u32)>::try_from(row));
    let Some((slot, bytes)) = found.optional()? else { return Ok(()) };
    overwrite(connection, slot, &" ".repeat(bytes as usize))?;
    connection.prepare_cached("DELETE FROM erasable_keys WHERE key = ?")?.execute([key])?;
    connection.prepare_cached("INSERT INTO free_slots VALUES (?, ?)")?.execute(params![bytes, slot]).map(drop)
}

fn overwrite(connection: &Connection, slot: i64, value: &str) -> rusqlite::Result<()> {
    connection
        .prepare_cached("UPDATE slots SET value = ? WHERE id = ?")?
        .execute(params![value, slot])
        .map(drop)
}
