mod backup;
mod chain;
mod erasable;
mod open;
mod rows;
mod scrub;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use async_trait::async_trait;
pub use open::OpenError;
use parking_lot::Mutex;
use parlor_core::{Seq, Timestamp};
use rows::{integer, stored};
use rusqlite::{Connection, OptionalExtension, Row, params};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};
use writer::{Job, Order, Reply, Writer};

use crate::{
    Append, Claim, Cursor, Edit, FeedContent, FeedStretch, Lease, LogError, Stored, Streams, Values,
};

const MOST_READERS: usize = 4;

/// The log in one SQLite file. Dropping it finishes its writes and frees the folder.
pub struct SqliteLog {
    path: Arc<PathBuf>,
    readers: Arc<Mutex<Vec<Connection>>>,
    reader_permits: Arc<Semaphore>,
    /// The queue has no bound of its own: each caller waits for its one job.
    writer: Option<(mpsc::Sender<Order>, JoinHandle<()>)>,
    /// Held by a reader that keeps servers out. A writer's thread holds its own.
    lock: Option<std::fs::File>,
}

impl SqliteLog {
    /// Makes the folder and the database if need be, and keeps other servers out.
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let lock = open::lock(folder)?;
        let path = open::database_in(folder);
        open::create_private(&path).map_err(|error| OpenError::Folder(folder.to_owned(), error))?;
        let writer = Writer::new(open::for_writing(&path)?);
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("log-writer".to_owned()).spawn(move || {
            writer.run(&queue);
            drop(lock);
        });
        let mut log = Self::reading(path);
        log.writer = Some((jobs, thread.map_err(|error| OpenError::Folder(folder.to_owned(), error))?));
        Ok(log)
    }

    /// Works beside a running server. Every write fails.
    pub fn open_read_only(folder: &Path) -> Result<Self, OpenError> {
        let path = open::database_in(folder);
        let connect = || open::for_reading(&path).map_err(|error| OpenError::Database(path.clone(), error));
        if !path.is_file() || !open::check_format(&connect()?, &path)? {
            return Err(OpenError::Missing(folder.to_owned()));
        }
        Ok(Self::reading(path))
    }

    /// Keeps servers out, and leaves the data in the format that it has.
    pub fn open_read_only_alone(folder: &Path) -> Result<Self, OpenError> {
        let mut log = Self::open_read_only(folder)?;
        log.lock = Some(open::lock(folder)?);
        Ok(log)
    }

    /// Works beside a running server. The copy is checked by opening it.
    pub fn back_up(folder: &Path, file: &Path) -> Result<(), OpenError> {
        drop(Self::open_read_only(folder)?);
        backup::copy(&open::database_in(folder), file)?;
        backup::check(file)
    }

    /// Fills a data folder that has no database yet.
    pub fn restore(file: &Path, folder: &Path) -> Result<(), OpenError> {
        backup::restore(file, folder)
    }

    fn reading(path: PathBuf) -> Self {
        let reader_permits = Arc::new(Semaphore::new(MOST_READERS));
        Self { path: Arc::new(path), readers: Arc::default(), reader_permits, writer: None, lock: None }
    }

    async fn write<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, LogError> {
        let (reply, answer) = oneshot::channel();
        self.send(job(reply));
        answer.await.unwrap_or_else(|_| Err(LogError::Store("the log is not open for writing".to_owned())))
    }

    fn send(&self, job: Job) {
        if let Some((jobs, _)) = &self.writer {
            jobs.send((job, Handle::try_current().ok())).ok();
        }
    }

    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, LogError> {
        let permit = self.reader_permits.clone().acquire_owned().await;
        let (path, readers) = (self.path.clone(), self.readers.clone());
        let task = tokio::task::spawn_blocking(move || {
            let idle = readers.lock().pop();
            let connection = idle.map_or_else(|| open::for_queries(&path), Ok)?;
            let result = query(&connection);
            readers.lock().push(connection);
            drop(permit);
            result
        });
        Ok(task.await.map_err(|error| LogError::Store(error.to_string()))??)
    }
}

#[async_trait]
impl Values for SqliteLog {
    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        let query = "SELECT value FROM all_values WHERE key = ?";
        self.query(move |connection| {
            connection.prepare_cached(query)?.query_row([key], |row| row.get(0)).optional()
        })
        .await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        self.write(|reply| Job::Edit(edits, reply)).await
    }

    async fn scrub(&self) -> Result<(), LogError> {
        self.write(Job::Scrub).await
    }

    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        let query = "SELECT key, value FROM all_values WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT ?";
        self.query(move |connection| {
            let parameters = params![prefix, format!("{prefix}{}", char::MAX), integer(limit)];
            connection.prepare_cached(query)?.query_map(parameters, |row| row.try_into())?.collect()
        })
        .await
    }

    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        let query = "SELECT key, value FROM all_values WHERE key > ? ORDER BY key LIMIT ?";
        self.query(move |connection| {
            let parameters = params![after, integer(limit)];
            connection.prepare_cached(query)?.query_map(parameters, |row| row.try_into())?.collect()
        })
        .await
    }
}

#[async_trait]
impl Streams for SqliteLog {
    async fn claim(&self, stream: Arc<str>) -> Result<Claim, LogError> {
        self.write(|reply| Job::Claim(stream, reply)).await
    }

    fn release(&self, lease: Lease) {
        self.send(Job::Release(lease));
    }

    async fn append(&self, append: Append) -> Result<(), LogError> {
        self.write(|reply| Job::Append(append, reply)).await
    }

    async fn delete(&self, lease: Lease) -> Result<(), LogError> {
        self.write(|reply| Job::Delete(lease, reply)).await
    }

    async fn read(&self, stream: Arc<str>, after: Seq, limit: usize) -> Result<Vec<Stored>, LogError> {
        self.query(move |connection| chain::read(connection, &stream, after, limit)).await
    }

    async fn snapshot(&self, stream: Arc<str>, latest: Seq) -> Result<Option<Stored>, LogError> {
        let query = "SELECT seq, body FROM snapshots WHERE stream = (SELECT id FROM streams WHERE name = ?)
                     AND seq <= ? ORDER BY seq DESC LIMIT 1";
        self.query(move |connection| {
            connection
                .prepare_cached(query)?
                .query_row(params![&*stream, integer(latest.0)], stored)
                .optional()
        })
        .await
    }

    async fn replace_snapshots(
        &self,
        stream: Arc<str>,
        after: Seq,
        snapshot: Stored,
    ) -> Result<(), LogError> {
        self.write(|reply| Job::Snapshot(stream, after, snapshot, reply)).await
    }

    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError> {
        let query = "SELECT name FROM streams WHERE wake_at BETWEEN ? AND ? ORDER BY wake_at";
        self.query(move |connection| {
            connection
                .prepare_cached(query)?
                .query_map([integer(from.0), integer(to.0)], |row| row.get(0))?
                .collect()
        })
        .await
    }

    async fn streams(&self, after: String, limit: usize) -> Result<Vec<Arc<str>>, LogError> {
        let query = "SELECT name FROM streams WHERE name > ? ORDER BY name LIMIT ?";
        self.query(move |connection| {
            connection
                .prepare_cached(query)?
                .query_map(params![after, integer(limit)], |row| row.get(0))?
                .collect()
        })
        .await
    }

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError> {
        let query = "SELECT wake_at FROM streams WHERE name = ? AND wake_at IS NOT NULL";
        self.query(move |connection| {
            let moment = |row: &Row<'_>| Ok(Timestamp(row.get::<_, i64>(0)?.unsigned_abs()));
            connection.prepare_cached(query)?.query_row([&*stream], moment).optional()
        })
        .await
    }

    /// The one writer numbers rows in the order of its commits, so the records are their own feed.
    async fn feed(&self, after: Cursor, limit: usize) -> Result<FeedStretch, LogError> {
        let query =
            "SELECT seq, body, records.id, name FROM records CROSS JOIN streams ON streams.id = stream
                     WHERE records.id > ? ORDER BY records.id LIMIT ?";
        self.query(move |connection| {
            let newest: i64 =
                connection.query_row("SELECT ifnull(max(id), 0) FROM records", [], |row| row.get(0))?;
            let item = |row: &Row<'_>| {
                let cursor = Cursor(row.get::<_, i64>(2)?.unsigned_abs(), 0);
                Ok((cursor, FeedContent::Record(row.get(3)?, stored(row)?)))
            };
            let mut statement = connection.prepare_cached(query)?;
            let items =
                statement.query_map([integer(after.0), integer(limit)], item)?.collect::<Result<_, _>>()?;
            Ok(FeedStretch { items, gap: integer(after.0) > newest })
        })
        .await
    }
}

impl Drop for SqliteLog {
    fn drop(&mut self) {
        // The writer closes last, since only it can fold the write-ahead log into the database.
        self.readers.lock().clear();
        if let Some((jobs, thread)) = self.writer.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}
