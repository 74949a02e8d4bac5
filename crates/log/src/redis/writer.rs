//! The one task that changes streams. Whatever has queued up meanwhile shares its next call, in order.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_core::{Seq, Timestamp};
use parlor_redis::{Redis, RedisError};
use redis::{Cmd, Value};
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::functions::FUNCTIONS;
use crate::{Append, Claim, Edit, Lease, LogError, commits, pace};

/// Redis does nothing else during a call.
const MOST_JOBS: usize = 1024;

pub(super) type Reply<T> = oneshot::Sender<Result<T, LogError>>;

pub(super) enum Job {
    Claim(Lease, Reply<Claim>),
    Release(Lease),
    /// With the length to which the feed is trimmed.
    Append(Append, u32, Reply<()>),
    Delete(Lease, Reply<()>),
}

pub(super) struct Writer {
    redis: Redis,
    /// What each lease last stored, so that an append need not store it again.
    wake_times: HashMap<Arc<str>, Option<Timestamp>>,
}

impl Writer {
    pub fn new(redis: Redis) -> Self {
        Self { redis, wake_times: HashMap::new() }
    }

    pub async fn run(mut self, mut jobs: mpsc::UnboundedReceiver<Job>) {
        let mut batch = Vec::new();
        while jobs.recv_many(&mut batch, MOST_JOBS).await > 0 {
            let (began, busy) = (Instant::now(), pace::note_batch(batch.len()) && batch.len() < MOST_JOBS);
            let jobs = batch.len();
            let is_stored = self.commit(std::mem::take(&mut batch)).await;
            commits::note(began.elapsed(), jobs, !is_stored);
            if busy {
                tokio::time::sleep_until(began + pace::COMMIT_INTERVAL).await;
            }
        }
    }

    /// When Redis is full, the jobs that add no data still go through, so that rooms can be read and deleted.
    async fn commit(&mut self, mut batch: Vec<Job>) -> bool {
        let mut answers = self.call(&batch).await;
        let is_stored = answers.is_ok();
        if let Err(error @ RedisError { is_out_of_memory: true, .. }) = &answers {
            let appends = Vec::from_iter(batch.extract_if(.., |job| matches!(job, Job::Append(..))));
            appends.into_iter().for_each(|job| self.answer(job, Err(error.clone().into())));
            answers = self.call(&batch).await;
        }
        let mut answers = answers.map(Vec::into_iter).map_err(LogError::from);
        for job in batch {
            let answer = answers.as_mut().map(|answers| answers.next().unwrap_or_default());
            self.answer(job, answer.map_err(|error| error.clone()).and_then(checked));
        }
        is_stored
    }

    async fn call(&self, batch: &[Job]) -> Result<Vec<Vec<Value>>, RedisError> {
        let adds_data = batch.iter().any(|job| matches!(job, Job::Append(..)));
        let mut call = FUNCTIONS.call(if adds_data { "write" } else { "tidy" });
        let feed_length = |job: &Job| if let Job::Append(_, length, _) = job { *length } else { 0 };
        call.arg(batch.iter().map(feed_length).max().unwrap_or(0));
        batch.iter().for_each(|job| self.add_to(&mut call, job));
        self.redis.query(&call).await
    }

    fn add_to(&self, call: &mut Cmd, job: &Job) {
        let (name, lease) = match job {
            Job::Claim(lease, _) => ("claim", lease),
            Job::Release(lease) => ("release", lease),
            Job::Append(append, ..) => ("append", &append.lease),
            Job::Delete(lease, _) => ("delete", lease),
        };
        call.arg(name).arg(&*lease.stream).arg(&*lease.token);
        let Job::Append(Append { after, records, snapshot, wake_at, values, feed, .. }, ..) = job else {
            return;
        };
        call.arg(after.0);
        match wake_at {
            _ if self.wake_times.get(&lease.token) == Some(wake_at) => call.arg("same"),
            Some(moment) => call.arg(moment.0),
            None => call.arg("never"),
        };
        call.arg(snapshot.as_deref().unwrap_or_default()).arg(records.len()).arg(records).arg(values.len());
        for (key, value) in values.iter().map(Edit::parts) {
            call.arg(key).arg(u8::from(value.is_some())).arg(value.unwrap_or_default());
        }
        call.arg(feed.len()).arg(feed);
    }

    fn answer(&mut self, job: Job, answer: Result<Vec<Value>, LogError>) {
        match job {
            Job::Claim(lease, reply) => drop(reply.send(answer.and_then(|answer| claim(lease, answer)))),
            Job::Append(Append { lease, wake_at, .. }, _, reply) => {
                match answer {
                    Ok(_) => self.wake_times.insert(lease.token, wake_at),
                    Err(_) => self.wake_times.remove(&lease.token),
                };
                reply.send(answer.map(drop)).ok();
            }
            Job::Release(lease) => drop(self.wake_times.remove(&lease.token)),
            Job::Delete(_, reply) => drop(reply.send(answer.map(drop))),
        }
    }
}

fn checked(answer: Vec<Value>) -> Result<Vec<Value>, LogError> {
    match answer.first() {
        Some(Value::BulkString(status)) => match status.as_slice() {
            b"ok" => Ok(answer),
            b"held" => Err(LogError::Held),
            b"lost" => Err(LogError::Lost),
            _ => Err(LogError::Fenced),
        },
        _ => Err(LogError::Store("Redis gave no answer to a write".to_owned())),
    }
}

fn claim(lease: Lease, answer: Vec<Value>) -> Result<Claim, LogError> {
    let (_, head, wake_at): (Value, u64, Option<f64>) =
        redis::from_redis_value(Value::Array(answer)).map_err(unreadable)?;
    Ok(Claim { lease, head: Seq(head), wake_at: wake_at.map(|moment| Timestamp(moment as u64)) })
}

pub(super) fn unreadable(error: redis::ParsingError) -> LogError {
    LogError::Store(error.to_string())
}
