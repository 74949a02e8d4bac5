//! The one thread that writes. Whatever has queued up meanwhile shares its next commit and its one sync.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use parlor_core::{Seq, Timestamp};
use rusqlite::{Connection, OptionalExtension, params};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::rows::integer;
use super::{chain, erasable, scrub};
use crate::{Append, Claim, Edit, Lease, LogError, Stored, commits, pace};

const MOST_JOBS: usize = 8192;

pub(super) type Reply<T> = oneshot::Sender<Result<T, LogError>>;

/// A job, and the runtime of whoever waits for it.
pub(super) type Order = (Job, Option<Handle>);

pub(super) enum Job {
    Claim(Arc<str>, Reply<Claim>),
    Release(Lease),
    Append(Append, Reply<()>),
    Delete(Lease, Reply<()>),
    Edit(Vec<Edit>, Reply<bool>),
    Snapshot(Arc<str>, Seq, Stored, Reply<()>),
    Scrub(Reply<()>),
}

/// Tells a caller how their job went, once the commit has succeeded or failed.
type Answer = Box<dyn FnOnce(Option<&LogError>) + Send>;

pub(super) struct Writer {
    connection: Connection,
    leases: HashMap<Arc<str>, Leased>,
    last_token: u64,
}

struct Leased {
    token: Arc<str>,
    /// `None` until the stream's first write.
    row: Option<i64>,
    head: Seq,
    head_row: Option<i64>,
    wake_at: Option<Timestamp>,
}

impl Writer {
    pub fn new(connection: Connection) -> Self {
        connection.set_prepared_statement_cache_capacity(64);
        Self { connection, leases: HashMap::new(), last_token: 0 }
    }

    pub fn run(mut self, jobs: &Receiver<Order>) {
        let mut gather_until = None::<Instant>;
        while let Ok((first, runtime)) = jobs.recv() {
            if let Some(moment) = gather_until {
                std::thread::sleep(moment.saturating_duration_since(Instant::now()));
            }
            let others = jobs.try_iter().take(MOST_JOBS).map(|(job, _)| job);
            let batch: Vec<Job> = std::iter::once(first).chain(others).collect();
            let busy = pace::note_batch(batch.len());
            let answer_all = self.commit(batch);
            // Each task that is woken from outside its runtime costs a system call.
            match runtime.filter(|_| busy) {
                Some(runtime) => drop(runtime.spawn(async { answer_all() })),
                None => answer_all(),
            }
            gather_until = busy.then(|| Instant::now() + pace::COMMIT_INTERVAL);
        }
    }

    fn commit(&mut self, batch: Vec<Job>) -> impl FnOnce() + Send + use<> {
        let (began, jobs, mut scrubs) = (Instant::now(), batch.len(), Vec::new());
        // A deferred transaction that has read cannot wait for another program's write lock, and would fail at once.
        let mut outcome = self.execute("BEGIN IMMEDIATE", []);
        let mut touched = Vec::new();
        let mut answers = Vec::with_capacity(batch.len());
        for job in batch {
            answers.extend(match job {
                Job::Claim(stream, reply) => {
                    touched.push(stream.clone());
                    Some(attempt(&mut outcome, reply, || self.claim(stream).map(Ok)))
                }
                Job::Append(append, reply) => {
                    touched.push(append.lease.stream.clone());
                    Some(attempt(&mut outcome, reply, || self.append(append)))
                }
                Job::Delete(lease, reply) => Some(attempt(&mut outcome, reply, || self.delete(&lease))),
                Job::Edit(edits, reply) => Some(attempt(&mut outcome, reply, || self.edit(edits).map(Ok))),
                Job::Snapshot(stream, after, snapshot, reply) => Some(attempt(&mut outcome, reply, || {
                    self.replace_snapshots(&stream, after, &snapshot).map(Ok)
                })),
                Job::Scrub(reply) => {
                    scrubs.push(reply);
                    None
                }
                Job::Release(lease) => {
                    self.release(&lease);
                    None
                }
            });
        }
        let failure = outcome.and_then(|()| self.execute("COMMIT", [])).err().map(|error| {
            tracing::error!(%error, "a write to SQLite failed");
            // SQLite may have rolled back already, and then this fails harmlessly.
            self.execute("ROLLBACK", []).ok();
            for stream in &touched {
                self.leases.remove(stream);
            }
            LogError::from(error)
        });
        commits::note(began.elapsed(), jobs, failure.is_some());
        scrubs.into_iter().for_each(|reply| drop(reply.send(scrub::run(&mut self.connection))));
        move || answers.into_iter().for_each(|answer| answer(failure.as_ref()))
    }

    fn claim(&mut self, stream: Arc<str>) -> rusqlite::Result<Claim> {
        let query = "SELECT streams.id, wake_at, seq, record FROM streams LEFT JOIN heads ON heads.stream = streams.id
                     LEFT JOIN records ON records.id = record WHERE name = ?";
        let mut statement = self.connection.prepare_cached(query)?;
        let found = statement.query_row([&*stream], |row| <(_, Option<i64>, Option<i64>, _)>::try_from(row));
        let (row, wake_at, head, head_row) = found.optional()?.unwrap_or_default();
        let head = Seq(head.unwrap_or(0).unsigned_abs());
        let wake_at = wake_at.map(|moment| Timestamp(moment.unsigned_abs()));
        self.last_token += 1;
        let token: Arc<str> = self.last_token.to_string().into();
        self.leases.insert(stream.clone(), Leased { token: token.clone(), row, head, head_row, wake_at });
        Ok(Claim { lease: Lease { stream, token }, head, wake_at })
    }

    fn release(&mut self, lease: &Lease) {
        if self.leases.get(&lease.stream).is_some_and(|leased| leased.token == lease.token) {
            self.leases.remove(&lease.stream);
        }
    }

    fn append(&mut self, append: Append) -> rusqlite::Result<Result<(), LogError>> {
        let Append { lease, after, records, snapshot, wake_at, values, feed: _ } = append;
        let current = self.leases.get_mut(&lease.stream);
        let Some(leased) = current.filter(|leased| leased.token == lease.token && leased.head == after)
        else {
            return Ok(Err(LogError::Fenced));
        };
        let row = match leased.row {
            Some(row) => row,
            None => self
                .connection
                .prepare_cached("INSERT INTO streams (name) VALUES (?)")?
                .insert([&*lease.stream])?,
        };
        leased.row = Some(row);
        let mut insert = self
            .connection
            .prepare_cached("INSERT INTO records (stream, seq, previous, body) VALUES (?, ?, ?, ?)")?;
        for record in records {
            leased.head = leased.head.next();
            leased.head_row =
                Some(insert.insert(params![row, integer(leased.head.0), leased.head_row, record])?);
        }
        if let Some(record) = leased.head_row {
            let advance = "INSERT INTO heads VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2";
            self.connection.prepare_cached(advance)?.execute([row, record])?;
        }
        let head = integer(leased.head.0);
        if std::mem::replace(&mut leased.wake_at, wake_at) != wake_at {
            let moment = wake_at.map(|moment| integer(moment.0));
            self.execute("UPDATE streams SET wake_at = ? WHERE id = ?", params![moment, row])?;
        }
        if let Some(snapshot) = snapshot {
            self.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", params![row, head, snapshot])?;
        }
        values.iter().try_for_each(|edit| self.apply(edit))?;
        Ok(Ok(()))
    }

    fn delete(&mut self, lease: &Lease) -> rusqlite::Result<Result<(), LogError>> {
        let Some(leased) = self.leases.get(&lease.stream).filter(|leased| leased.token == lease.token) else {
            return Ok(Err(LogError::Fenced));
        };
        // The newest row stays, emptied and in no stream: if its id were used again, readers of the feed would miss a record.
        let keep_newest = "UPDATE records SET stream = 0, seq = id, body = ''
                           WHERE id = (SELECT max(id) FROM records) AND stream = ?";
        let rows = chain::rows_of(&self.connection, leased.row.unwrap_or(-1))?;
        self.execute(keep_newest, [leased.row])?;
        rows.iter()
            .try_for_each(|id| self.execute("DELETE FROM records WHERE id = ? AND stream > 0", [id]))?;
        // Damage has cut the chain. What lies behind it must not pass to the next stream with this id.
        if rows.is_empty() || rows.len() as u64 != leased.head.0 {
            self.execute("DELETE FROM records WHERE stream = ?", [leased.row])?;
        }
        self.execute("DELETE FROM heads WHERE stream = ?", [leased.row])?;
        self.execute("DELETE FROM snapshots WHERE stream = ?", [leased.row])?;
        self.execute("DELETE FROM streams WHERE id = ?", [leased.row])?;
        self.release(lease);
        Ok(Ok(()))
    }

    fn replace_snapshots(
        &self,
        stream: &str,
        after: Seq,
        Stored { seq, body }: &Stored,
    ) -> rusqlite::Result<()> {
        let delete = "DELETE FROM snapshots WHERE stream = (SELECT id FROM streams WHERE name = ?) AND seq > ? AND seq <= ?";
        self.execute(delete, params![stream, integer(after.0), integer(seq.0)])?;
        let insert = "REPLACE INTO snapshots SELECT id, ?, ? FROM streams WHERE name = ?";
        self.execute(insert, params![integer(seq.0), body, stream])
    }

    fn edit(&self, edits: Vec<Edit>) -> rusqlite::Result<bool> {
        let mut taken = self.connection.prepare_cached("SELECT 1 FROM all_values WHERE key = ?")?;
        let mut same =
            self.connection.prepare_cached("SELECT 1 FROM all_values WHERE key = ? AND value = ?")?;
        for edit in &edits {
            let is_allowed = match edit {
                Edit::Create(key, _) => !taken.exists([key])?,
                Edit::Expect(key, value) => same.exists([key, value])?,
                _ => true,
            };
            if !is_allowed {
                return Ok(false);
            }
        }
        edits.iter().try_for_each(|edit| self.apply(edit))?;
        Ok(true)
    }

    /// A key is in one of the two tables at most.
    fn apply(&self, edit: &Edit) -> rusqlite::Result<()> {
        erasable::delete(&self.connection, edit.parts().0)?;
        match edit {
            Edit::Put(key, value) | Edit::Create(key, value) | Edit::Expect(key, value) => {
                self.execute("REPLACE INTO keyed VALUES (?, ?)", [key, value])
            }
            Edit::PutErasable(key, value) => {
                self.execute("DELETE FROM keyed WHERE key = ?", [key])?;
                erasable::insert(&self.connection, key, value)
            }
            Edit::Delete(key) => self.execute("DELETE FROM keyed WHERE key = ?", [key]),
        }
    }

    fn execute(&self, statement: &str, parameters: impl rusqlite::Params) -> rusqlite::Result<()> {
        self.connection.prepare_cached(statement)?.execute(parameters).map(drop)
    }
}

/// Runs a job unless the transaction has already failed. A failure of SQLite fails the whole transaction.
fn attempt<T: Send + 'static>(
    transaction: &mut rusqlite::Result<()>,
    reply: Reply<T>,
    job: impl FnOnce() -> rusqlite::Result<Result<T, LogError>>,
) -> Answer {
    let result = transaction
        .is_ok()
        .then(job)
        .and_then(|result| result.map_err(|error| *transaction = Err(error)).ok());
    Box::new(move |failure| {
        if let Some(answer) = failure.cloned().map(Err).or(result) {
            reply.send(answer).ok();
        }
    })
}
