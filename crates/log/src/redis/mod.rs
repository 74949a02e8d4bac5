mod connection;
mod settings;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use async_trait::async_trait;
pub use connection::Redis;
use parking_lot::Mutex;
use parlor_core::{Seq, Timestamp};
use redis::cmd;
use tokio::sync::{mpsc, oneshot};
use writer::{Job, Reply, Writer};

use crate::{Append, Claim, Cursor, Edit, FeedContent, FeedStretch, Lease, Log, LogError, Stored};

const FORMAT_KEY: &str = "parlor:format";
const FORMAT_VERSION: &str = "2";
const READABLE_FORMATS: [&str; 2] = ["1", FORMAT_VERSION];

/// The log in Redis. Any number of processes may share it.
pub struct RedisLog {
    redis: Redis,
    /// The queue has no bound of its own: each caller waits for its one job.
    jobs: mpsc::UnboundedSender<Job>,
    node: Mutex<Arc<str>>,
    /// It starts at a random number, which keeps apart the tokens of tools, as they have no node.
    next_token: AtomicU64,
    feed_length: u32,
}

impl RedisLog {
    pub const FEED_LENGTH: u32 = 1_000_000;

    /// Refuses data from a newer release, and leaves it untouched.
    pub async fn open(redis: Redis) -> Result<Self, LogError> {
        let mut mark = cmd("SET");
        mark.arg(FORMAT_KEY).arg(FORMAT_VERSION).arg("NX").arg("GET");
        let found = redis.query::<Option<String>>(&mark).await?;
        if let Some(found) = found.filter(|found| !READABLE_FORMATS.contains(&found.as_str())) {
            return Err(LogError::Store(format!(
                "its data has format {found:?}, and this Parlor reads up to {FORMAT_VERSION}; use a newer Parlor"
            )));
        }
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(Writer::new(redis.clone()).run(queue));
        let first_token = getrandom::u32().map_err(|error| LogError::Store(error.to_string()))?;
        Ok(Self {
            redis,
            jobs,
            node: Mutex::default(),
            next_token: u64::from(first_token).into(),
            feed_length: Self::FEED_LENGTH,
        })
    }

    /// For a server. Older data needs no change, and the mark keeps an older release away from the records that follow.
    pub async fn mark_format(&self) -> Result<(), LogError> {
        self.redis.query(cmd("SET").arg(FORMAT_KEY).arg(FORMAT_VERSION)).await
    }

    /// The feed is trimmed to about this many entries. With 0 it is not written.
    pub fn with_feed(self, length: u32) -> Self {
        Self { feed_length: length, ..self }
    }

    pub fn redis(&self) -> &Redis {
        &self.redis
    }

    /// Later claims belong to this node: nobody can take them while its lease lasts, and they end with it.
    pub fn claim_as(&self, node: Arc<str>) {
        *self.node.lock() = node;
    }

    /// For each stream, the living node that has claimed it.
    pub async fn owners(&self, streams: &[&str]) -> Result<Vec<Option<String>>, LogError> {
        self.redis.query(Redis::function("owners").arg(streams)).await
    }

    /// How many nodes hold a lease.
    pub async fn living_nodes(&self) -> Result<u64, LogError> {
        self.redis.query(&Redis::function("living")).await
    }

    async fn write<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, LogError> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).ok();
        answer.await.unwrap_or_else(|_| Err(LogError::Store("the log has closed".to_owned())))
    }

    async fn names(&self, command: &redis::Cmd) -> Result<Vec<Arc<str>>, LogError> {
        Ok(self.redis.query::<Vec<String>>(command).await?.into_iter().map(Arc::from).collect())
    }
}

#[async_trait]
impl Log for RedisLog {
    async fn claim(&self, stream: Arc<str>) -> Result<Claim, LogError> {
        let token = format!("{}/{}", self.node.lock(), self.next_token.fetch_add(1, Ordering::Relaxed));
        self.write(|reply| Job::Claim(Lease { stream, token: token.into() }, reply)).await
    }

    fn release(&self, lease: Lease) {
        self.jobs.send(Job::Release(lease)).ok();
    }

    async fn append(&self, append: Append) -> Result<(), LogError> {
        self.write(|reply| Job::Append(append, self.feed_length, reply)).await
    }

    async fn delete(&self, lease: Lease) -> Result<(), LogError> {
        self.write(|reply| Job::Delete(lease, reply)).await
    }

    async fn read(&self, stream: Arc<str>, after: Seq, limit: usize) -> Result<Vec<Stored>, LogError> {
        let mut range = cmd("XRANGE");
        range.arg(format!("parlor:{{{stream}}}:records")).arg(after.next().0).arg("+");
        let entries: Vec<(String, Vec<Vec<u8>>)> =
            self.redis.query(range.arg("COUNT").arg(count(limit))).await?;
        // Damage is passed on, for the record's reader to find and report.
        let stored = |(id, fields): (String, Vec<Vec<u8>>)| Stored {
            seq: Seq(id.strip_suffix("-0").and_then(|seq| seq.parse().ok()).unwrap_or(0)),
            body: fields.last().map(|body| String::from_utf8_lossy(body).into_owned()).unwrap_or_default(),
        };
        Ok(entries.into_iter().map(stored).collect())
    }

    async fn snapshot(&self, stream: Arc<str>, latest: Seq) -> Result<Option<Stored>, LogError> {
        let mut newest = cmd("ZREVRANGEBYSCORE");
        newest.arg(format!("parlor:{{{stream}}}:snapshots")).arg(latest.0).arg(0).arg("LIMIT").arg(0).arg(1);
        let found = self.redis.query::<Vec<Vec<u8>>>(&newest).await?.pop();
        Ok(found.and_then(|member| {
            let (seq, body) = str::from_utf8(&member).ok()?.split_once(' ')?;
            Some(Stored { seq: Seq(seq.parse().ok()?), body: body.to_owned() })
        }))
    }

    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError> {
        self.names(cmd("ZRANGEBYSCORE").arg("parlor:due").arg(from.0).arg(to.0)).await
    }

    async fn streams(&self, after: String, limit: usize) -> Result<Vec<Arc<str>>, LogError> {
        let mut range = cmd("ZRANGEBYLEX");
        range.arg("parlor:streams").arg(format!("({after}")).arg("+").arg("LIMIT").arg(0).arg(count(limit));
        self.names(&range).await
    }

    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        self.redis.query(cmd("HGET").arg("parlor:values").arg(key)).await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        let only_deletes = edits.iter().all(|edit| matches!(edit, Edit::Delete(_)));
        let mut call = Redis::function(if only_deletes { "erase" } else { "edit" });
        for edit in &edits {
            match edit {
                Edit::Put(key, value) => call.arg("put").arg(key).arg(value),
                Edit::Create(key, value) => call.arg("create").arg(key).arg(value),
                Edit::Delete(key) => call.arg("delete").arg(key).arg(""),
            };
        }
        self.redis.query(&call).await
    }

    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.redis.query(Redis::function("last").arg(prefix).arg(count(limit))).await
    }

    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.redis.query(Redis::function("values").arg(after).arg(count(limit))).await
    }

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError> {
        let moment: Option<f64> = self.redis.query(cmd("ZSCORE").arg("parlor:due").arg(&*stream)).await?;
        Ok(moment.map(|moment| Timestamp(moment as u64)))
    }

    fn keeps_feed(&self) -> bool {
        self.feed_length > 0
    }

    /// It reads from the cursor's own entry, to learn whether that has been trimmed.
    async fn feed(&self, after: Cursor, limit: usize) -> Result<FeedStretch, LogError> {
        let mut range = cmd("XRANGE");
        range
            .arg("parlor:feed")
            .arg(after.to_string())
            .arg("+")
            .arg("COUNT")
            .arg(count(limit.saturating_add(1)));
        let entries: Vec<(String, Vec<String>)> = self.redis.query(&range).await?;
        let gap =
            after != Cursor::default() && entries.first().is_none_or(|(id, _)| *id != after.to_string());
        let items = entries.into_iter().filter_map(|(id, mut fields)| {
            Some((id.parse().ok().filter(|cursor| *cursor > after)?, FeedContent::Entry(fields.pop()?)))
        });
        Ok(FeedStretch { items: items.take(limit).collect(), gap })
    }
}

fn count(limit: usize) -> i64 {
    limit.try_into().unwrap_or(i64::MAX)
}
