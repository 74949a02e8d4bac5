//! The tables, the settings and the pace of `crates/log/src/sqlite`.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use rusqlite::{Connection, params};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::recording::Commit;

const COMMIT_INTERVAL: Duration = Duration::from_millis(5);
const BUSY_JOBS: usize = 6;
const SET_UP: &str = "
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -1024; PRAGMA wal_autocheckpoint = 4000;
    CREATE TABLE records (id INTEGER PRIMARY KEY, stream INTEGER, seq INTEGER, previous INTEGER, body TEXT);
    CREATE UNIQUE INDEX landmarks ON records (stream, seq) WHERE seq % 64 = 0;
    CREATE TABLE heads (stream INTEGER PRIMARY KEY, record INTEGER);";

/// A room's number, and what to store for it.
pub type Job = (usize, &'static Commit);

/// Gives the way to the writing thread, and the batches that it has stored.
pub fn start(path: &str) -> rusqlite::Result<(Sender<Job>, UnboundedReceiver<Vec<Job>>)> {
    let connection = Connection::open(path)?;
    connection.execute_batch(SET_UP)?;
    let ((jobs, queue), (done, stored)) = (channel(), unbounded_channel());
    std::thread::spawn(move || write(connection, &queue, &done).inspect_err(|error| eprintln!("{error}")));
    Ok((jobs, stored))
}

fn write(
    mut connection: Connection,
    queue: &Receiver<Job>,
    done: &UnboundedSender<Vec<Job>>,
) -> rusqlite::Result<()> {
    let mut heads = HashMap::new();
    while let Ok(first) = queue.recv() {
        let batch = Vec::from_iter(std::iter::once(first).chain(queue.try_iter()));
        let transaction = connection.transaction()?;
        {
            let mut insert = transaction.prepare_cached("INSERT INTO records VALUES (NULL, ?, ?, ?, ?)")?;
            let mut advance = transaction
                .prepare_cached("INSERT INTO heads VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2")?;
            for (room, commit) in &batch {
                let (room, head) = (*room as i64, heads.entry(*room).or_insert(0));
                for (seq, record) in (commit.seq + 1 - commit.records.len() as i64..).zip(&commit.records) {
                    *head = insert.insert(params![room, seq, *head, record])?;
                }
                advance.execute([room, *head])?;
            }
        }
        transaction.commit()?;
        let is_busy = batch.len() >= BUSY_JOBS;
        done.send(batch).ok();
        if is_busy {
            std::thread::sleep(COMMIT_INTERVAL);
        }
    }
    Ok(())
}
