//! One node's traffic with every service, on two connections: one sends, and one listens.

mod roster;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use parlor_redis::{Redis, RedisError};
use parlor_room::ServiceQuestion;
use roster::{HEARTBEAT_TIMEOUT, Roster};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::exchange::Exchange;
use crate::protocol::Manifest;

const HEARTBEATS: &str = "parlor:services:heartbeats";
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
const LONGEST_BLOCK: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);
/// The stream of replies expires, so that a dead node leaves nothing behind.
const REPLIES_LAST_SECONDS: u32 = 60;
const ENTRIES_PER_READ: usize = 256;

type Entries = Vec<(String, HashMap<Vec<u8>, Vec<u8>>)>;

pub struct RedisExchange {
    redis: Redis,
    replies: String,
    roster: Mutex<Roster>,
    /// By the request's id, which is random so that one service cannot answer for another.
    waiting: Mutex<HashMap<Vec<u8>, oneshot::Sender<Vec<u8>>>>,
    /// Redis's clock when last seen, by which entries are numbered.
    redis_now_ms: AtomicU64,
}

/// The last entry read of each stream.
#[derive(Default)]
struct Position {
    heartbeat: String,
    reply: String,
    /// `None` at first and after a failure, when reading starts afresh.
    last_upkeep: Option<Instant>,
}

#[async_trait]
impl Exchange for RedisExchange {
    fn manifests(&self) -> Vec<Arc<Manifest>> {
        self.roster.lock().running().into_values().cloned().collect()
    }

    fn manifest(&self, game: &str) -> Option<Arc<Manifest>> {
        self.roster.lock().newest(game).cloned()
    }

    /// Each version of the rules has its own stream, so a state goes only to the code that wrote it.
    async fn ask(&self, ServiceQuestion { game, rules_version, body }: &ServiceQuestion) -> Option<Vec<u8>> {
        let (id, (sender, reply)) = (random_id(), oneshot::channel());
        self.waiting.lock().insert(id.clone().into_bytes(), sender);
        let stale_before = self.redis_now_ms.load(Ordering::Relaxed).saturating_sub(whole_ms(ANSWER_TIMEOUT));
        let mut send = redis::cmd("XADD");
        send.arg(format!("parlor:services:requests:{game}:{rules_version}"));
        send.arg("NOMKSTREAM").arg("MINID").arg(stale_before).arg("*");
        send.arg("id").arg(&id).arg("reply_to").arg(&self.replies).arg("body").arg(body);
        let exchange = async {
            self.redis.query::<Option<String>>(&send).await.ok()??;
            reply.await.ok()
        };
        tokio::time::timeout(ANSWER_TIMEOUT, exchange).await.ok().flatten()
    }
}

impl RedisExchange {
    /// Returns once it knows the services that are running. None can take one of the `reserved` ids.
    pub async fn start(redis: &Redis, reserved: Vec<String>) -> Arc<Self> {
        let services = Arc::new(Self {
            // An error ends a connection, and one that a service causes must not end the log's.
            redis: redis.for_blocking_reads(Duration::ZERO),
            replies: format!("parlor:services:replies:{}", random_id()),
            roster: Mutex::new(Roster::new(reserved)),
            waiting: Mutex::default(),
            redis_now_ms: AtomicU64::new(0),
        });
        let (reader, mut position) = (redis.for_blocking_reads(LONGEST_BLOCK), Position::default());
        // This read does not block, because the upkeep before it adds an entry. A failure is met again in `listen`.
        if services.read(&reader, &mut position).await.is_err() {
            position = Position::default();
        }
        tokio::spawn(listen(Arc::downgrade(&services), reader, position));
        services
    }

    /// Waits for heartbeats and replies, and passes them on.
    async fn read(&self, redis: &Redis, position: &mut Position) -> Result<(), RedisError> {
        if position.last_upkeep.is_none_or(|when| when.elapsed() >= LONGEST_BLOCK) {
            self.do_upkeep(redis, position).await?;
        }
        let mut read = redis::cmd("XREAD");
        read.arg("COUNT").arg(ENTRIES_PER_READ).arg("BLOCK").arg(whole_ms(LONGEST_BLOCK));
        read.arg("STREAMS").arg(HEARTBEATS).arg(&self.replies).arg(&position.heartbeat).arg(&position.reply);
        let streams: Option<Vec<(String, Entries)>> = redis.query(&read).await?;
        for (stream, entries) in streams.into_iter().flatten() {
            for (entry, mut fields) in entries {
                let body = fields.remove(&b"body"[..]).unwrap_or_default();
                if stream == HEARTBEATS {
                    self.roster.lock().hear(&body);
                    position.heartbeat = entry;
                } else {
                    let caller = fields.get(&b"id"[..]).and_then(|id| self.waiting.lock().remove(id));
                    caller.map(|caller| caller.send(body));
                    position.reply = entry;
                }
            }
        }
        Ok(())
    }

    /// Keeps the stream of replies from expiring, trims both streams, and forgets callers who have given up.
    async fn do_upkeep(&self, redis: &Redis, position: &mut Position) -> Result<(), RedisError> {
        self.waiting.lock().retain(|_, caller| !caller.is_closed());
        let (seconds, microseconds): (u64, u64) = redis.query(&redis::cmd("TIME")).await?;
        let now_ms = seconds * 1000 + microseconds / 1000;
        self.redis_now_ms.store(now_ms, Ordering::Relaxed);
        let recent = now_ms.saturating_sub(whole_ms(HEARTBEAT_TIMEOUT) / 2).to_string();
        let mut upkeep = redis::pipe();
        if position.last_upkeep.is_none() {
            // A reply may have been the failure, by being too large to read in time.
            upkeep.cmd("UNLINK").arg(&self.replies);
            (position.heartbeat, position.reply) = (recent.clone(), "0".to_owned());
        }
        upkeep.cmd("XADD").arg(&self.replies).arg("MINID").arg(&position.reply).arg("*").arg("id").arg("");
        upkeep.cmd("EXPIRE").arg(&self.replies).arg(REPLIES_LAST_SECONDS);
        upkeep.cmd("XTRIM").arg(HEARTBEATS).arg("MINID").arg(recent);
        redis.pipeline::<()>(&upkeep).await?;
        position.last_upkeep = Some(Instant::now());
        Ok(())
    }
}

async fn listen(services: Weak<RedisExchange>, redis: Redis, mut position: Position) {
    while let Some(services) = services.upgrade() {
        if let Err(error) = services.read(&redis, &mut position).await {
            if position.last_upkeep.take().is_some() {
                tracing::warn!(%error, "cannot listen to the services");
            }
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
        }
    }
}

fn whole_ms(span: Duration) -> u64 {
    span.as_millis() as u64
}

fn random_id() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    hex::encode(bytes)
}
