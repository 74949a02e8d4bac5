use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::erasable;

const FORMAT_VERSION: i64 = 2;

/// "PRLR", which tells our file from another program's.
const APPLICATION_ID: i64 = 0x5052_4c52;

const SCHEMA: &str = "
    CREATE TABLE streams (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, wake_at INTEGER) STRICT;
    CREATE INDEX streams_by_wake ON streams (wake_at) WHERE wake_at IS NOT NULL;
    CREATE TABLE records (id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, seq INTEGER NOT NULL, previous INTEGER, body TEXT NOT NULL) STRICT;
    CREATE UNIQUE INDEX landmarks ON records (stream, seq) WHERE seq % 64 = 0;
    CREATE TABLE heads (stream INTEGER PRIMARY KEY, record INTEGER NOT NULL) STRICT;
    CREATE TABLE snapshots (stream INTEGER NOT NULL, seq INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (stream, seq)) STRICT;
    CREATE TABLE keyed (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another Parlor server is using the data folder {0}; stop it, or choose another folder")]
    InUse(PathBuf),
    #[error("there is no Parlor data in {0}")]
    Missing(PathBuf),
    #[error("{0} is not a Parlor database")]
    Foreign(PathBuf),
    #[error("{0} has format {1}, and this Parlor reads up to {FORMAT_VERSION}; use a newer Parlor")]
    Newer(PathBuf, i64),
    #[error("{0} is damaged")]
    Damaged(PathBuf),
    #[error("{0} exists already; move it away, or choose another place")]
    Exists(PathBuf),
    #[error("cannot write {0}: {1}")]
    Copy(PathBuf, String),
    #[error("cannot use the data folder {0}: {1}")]
    Folder(PathBuf, io::Error),
    #[error("cannot open {0}: {1}")]
    Database(PathBuf, rusqlite::Error),
}

pub(super) fn database_in(folder: &Path) -> PathBuf {
    folder.join("parlor.db")
}

/// The system drops the lock when the process ends, however it ends.
pub(super) fn lock(folder: &Path) -> Result<File, OpenError> {
    let failed = |error| OpenError::Folder(folder.to_owned(), error);
    let mut builder = DirBuilder::new();
    // The log holds every secret of every room.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(failed)?;
    let file = File::create(folder.join("parlor.lock")).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

/// The folder may be one that others can read. SQLite gives its side files the database's permissions.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn for_writing(path: &Path) -> Result<Connection, OpenError> {
    let failed = |error| OpenError::Database(path.to_owned(), error);
    let connection =
        connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE).map_err(failed)?;
    let has_schema = check_format(&connection, path)?;
    // In WAL mode only FULL syncs at each commit, and on macOS only `fullfsync` reaches the disk.
    let durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;";
    connection.execute_batch(durable).map_err(failed)?;
    // The write-ahead log grows while a reader holds it, and without a limit would never shrink again.
    let sizes =
        "PRAGMA cache_size = -1024; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432;";
    connection.execute_batch(&format!("{sizes} PRAGMA secure_delete = ON;")).map_err(failed)?;
    if !has_schema {
        let marks =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};");
        connection.execute_batch(&format!("BEGIN IMMEDIATE; {SCHEMA} {marks} COMMIT;")).map_err(failed)?;
    }
    // The new mark keeps an older release away from what is written from now on.
    if connection.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0)).map_err(failed)?
        < FORMAT_VERSION
    {
        connection.pragma_update(None, "user_version", FORMAT_VERSION).map_err(failed)?;
    }
    connection.execute_batch(erasable::SCHEMA).map_err(failed)?;
    Ok(connection)
}

/// A database of format 1 that no server has opened since has all its values in `keyed`.
pub(super) fn for_queries(path: &Path) -> rusqlite::Result<Connection> {
    let connection = for_reading(path)?;
    if !connection.table_exists(None, "erasable_keys")? {
        connection.execute_batch("CREATE TEMP VIEW all_values AS SELECT key, value FROM keyed")?;
    }
    Ok(connection)
}

pub(super) fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Every commit empties a reader's cache, so a large one would only hold memory.
    connection.execute_batch("PRAGMA cache_size = -128").map(|()| connection)
}

/// Refuses what this release must not touch, and says whether the tables exist.
pub(super) fn check_format(connection: &Connection, path: &Path) -> Result<bool, OpenError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let marks = connection.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row));
    match marks.map_err(|error| OpenError::Database(path.to_owned(), error))? {
        (0, 0, 0) => Ok(false),
        (APPLICATION_ID, 1..=FORMAT_VERSION, _) => Ok(true),
        (APPLICATION_ID, version, _) if version > FORMAT_VERSION => {
            Err(OpenError::Newer(path.to_owned(), version))
        }
        _ => Err(OpenError::Foreign(path.to_owned())),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    Ok(connection)
}
