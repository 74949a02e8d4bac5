mod functions;
mod marks;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use functions::FUNCTIONS;
use parking_lot::Mutex;
use parlor_core::{Seq, Timestamp};
use parlor_redis::Redis;
use redis::{Cmd, Value, cmd};
use tokio::sync::{mpsc, oneshot};
use writer::{Job, Reply, Writer};

use crate::{
    Append, Claim, Cursor, Edit, FeedContent, FeedStretch, Lease, LogError, Stored, Streams, Values,
};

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

pub enum Heartbeat {
    /// Every living node, with its description.
    Renewed(Vec<(String, String)>),
    /// The lease is gone.
    Expired,
    /// Redis has been emptied, or is another one.
    OtherStore,
}

impl RedisLog {
    /// Refuses data from a newer release, and leaves it untouched.
    pub async fn open(redis: Redis) -> Result<Self, LogError> {
        let redis = redis.with_functions(&FUNCTIONS);
        marks::check_format(&redis).await?;
        let (jobs, queue) = mpsc::unbounded_channel();
        tokio::spawn(Writer::new(redis.clone()).run(queue));
        let first_token = getrandom::u32().map_err(|error| LogError::Store(error.to_string()))?;
        Ok(Self {
            redis,
            jobs,
            node: Mutex::default(),
            next_token: u64::from(first_token).into(),
            feed_length: 0,
        })
    }

    /// For a server, before it reads anything. Gives the store's id, for [`renew_lease`](Self::renew_lease).
    pub async fn prepare_to_serve(&self) -> Result<String, LogError> {
        marks::raise_format(&self.redis).await?;
        marks::store_id(&self.redis).await
    }

    /// The feed is trimmed to about this many entries. With 0, the default, it is not written.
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
        self.query(FUNCTIONS.call("owners").arg(streams)).await
    }

    /// How many nodes hold a lease.
    pub async fn living_nodes(&self) -> Result<u64, LogError> {
        marks::living_nodes(&self.redis).await
    }

    /// Begins or renews a node's lease, which must not have run out unless the node is new.
    pub async fn renew_lease(
        &self,
        store_id: &str,
        node: &str,
        lease: Duration,
        description: &str,
        is_new: bool,
    ) -> Result<Heartbeat, LogError> {
        let mut beat = FUNCTIONS.call("beat");
        beat.arg(store_id).arg(node).arg(lease.as_millis() as u64).arg(description);
        Ok(match self.query(beat.arg(u8::from(is_new))).await? {
            Value::Nil => Heartbeat::Expired,
            Value::Int(_) => Heartbeat::OtherStore,
            roster => Heartbeat::Renewed(redis::from_redis_value(roster).map_err(writer::unreadable)?),
        })
    }

    pub async fn end_lease(&self, node: &str) -> Result<(), LogError> {
        self.query(FUNCTIONS.call("leave").arg(node)).await
    }

    async fn query<T: redis::FromRedisValue>(&self, command: &Cmd) -> Result<T, LogError> {
        Ok(self.redis.query(command).await?)
    }

    async fn write<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, LogError> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).ok();
        answer.await.unwrap_or_else(|_| Err(LogError::Store("the log has closed".to_owned())))
    }

    async fn names(&self, command: &Cmd) -> Result<Vec<Arc<str>>, LogError> {
        Ok(self.query::<Vec<String>>(command).await?.into_iter().map(Arc::from).collect())
    }
}

#[async_trait]
impl Values for RedisLog {
    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        self.query(cmd("HGET").arg("parlor:values").arg(key)).await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        let only_deletes = edits.iter().all(|edit| matches!(edit, Edit::Delete(_) | Edit::Expect(..)));
        let mut call = FUNCTIONS.call(if only_deletes { "erase" } else { "edit" });
        for edit in &edits {
            let (key, value) = edit.parts();
            let verb = match edit {
                Edit::Put(..) | Edit::PutErasable(..) => "put",
                Edit::Create(..) => "create",
                Edit::Expect(..) => "expect",
                Edit::Delete(_) => "delete",
            };
            call.arg(verb).arg(key).arg(value.unwrap_or_default());
        }
        self.query(&call).await
    }

    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.query(FUNCTIONS.call("last").arg(prefix).arg(count(limit))).await
    }

    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.query(FUNCTIONS.call("values").arg(after).arg(count(limit))).await
    }
}

#[async_trait]
impl Streams for RedisLog {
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
        let entries: Vec<(String, Vec<Vec<u8>>)> = self.query(range.arg("COUNT").arg(count(limit))).await?;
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
        let found = self.query::<Vec<Vec<u8>>>(&newest).await?.pop();
        Ok(found.and_then(|member| {
            let (seq, body) = str::from_utf8(&member).ok()?.split_once(' ')?;
            Some(Stored { seq: Seq(seq.parse().ok()?), body: body.to_owned() })
        }))
    }

    async fn replace_snapshots(
        &self,
        stream: Arc<str>,
        after: Seq,
        snapshot: Stored,
    ) -> Result<(), LogError> {
        self.query(
            FUNCTIONS.call("snapshot").arg(&*stream).arg(after.0).arg(snapshot.seq.0).arg(snapshot.body),
        )
        .await
    }

    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError> {
        self.names(cmd("ZRANGEBYSCORE").arg("parlor:due").arg(from.0).arg(to.0)).await
    }

    async fn streams(&self, after: String, limit: usize) -> Result<Vec<Arc<str>>, LogError> {
        let mut range = cmd("ZRANGEBYLEX");
        range.arg("parlor:streams").arg(format!("({after}")).arg("+").arg("LIMIT").arg(0).arg(count(limit));
        self.names(&range).await
    }

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError> {
        let moment: Option<f64> = self.query(cmd("ZSCORE").arg("parlor:due").arg(&*stream)).await?;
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
        let entries: Vec<(String, Vec<String>)> = self.query(&range).await?;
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
