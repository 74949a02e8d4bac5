//! One node's traffic with every service, on two connections: one sends, and one listens.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_core::Rejection;
use parlor_log::{LogError, Redis};
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::protocol::{Manifest, Question, Request, VERSION};
use super::roster::{Roster, SILENCE};
use super::{away, checks, wrong};
use crate::random_text;
use crate::wire::{GameSummary, to_text};

const HEARTBEATS: &str = "parlor:services:heartbeats";
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_BLOCK: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);
/// So that a dead node leaves nothing behind.
const REPLIES_LAST_SECONDS: u32 = 60;
const ENTRIES_PER_READ: usize = 256;

type Entries = Vec<(String, HashMap<Vec<u8>, Vec<u8>>)>;

pub(crate) struct Services {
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
struct Place {
    heartbeat: String,
    reply: String,
    /// `None` at first and after a failure, when the places are found afresh.
    tended: Option<Instant>,
}

impl Services {
    pub fn start(redis: &Redis, reserved: Vec<String>) -> Arc<Self> {
        let services = Arc::new(Self {
            // An error ends a connection, and one that a service causes must not end the log's.
            redis: redis.for_blocking_reads(Duration::ZERO),
            replies: format!("parlor:services:replies:{}", random_text(16)),
            roster: Mutex::new(Roster::new(reserved)),
            waiting: Mutex::default(),
            redis_now_ms: AtomicU64::new(0),
        });
        tokio::spawn(listen(Arc::downgrade(&services), redis.for_blocking_reads(LONGEST_BLOCK)));
        services
    }

    pub fn summaries(&self) -> Vec<GameSummary> {
        let summary = |manifest: &Arc<Manifest>| GameSummary {
            id: manifest.id.clone(),
            name: manifest.name.clone(),
            tagline: manifest.tagline.clone(),
            min_players: manifest.min_players,
            max_players: manifest.max_players,
            daily: false,
            bots: vec!["random".to_owned()],
            options: manifest.options.clone().into(),
        };
        self.roster.lock().running().into_values().map(summary).collect()
    }

    pub(super) fn manifest(&self, game: &str) -> Option<Arc<Manifest>> {
        self.roster.lock().running().remove(game).cloned()
    }

    /// Each version of the rules has its own stream, so a state goes only to the code that wrote it.
    pub(super) async fn ask<T: DeserializeOwned>(
        &self,
        game: &str,
        rules_version: u32,
        question: Question<'_>,
    ) -> Result<T, Rejection> {
        let id = random_text(26);
        let (sender, reply) = oneshot::channel();
        self.waiting.lock().insert(id.clone().into_bytes(), sender);
        let stale_before = self.redis_now_ms.load(Ordering::Relaxed).saturating_sub(whole_ms(PATIENCE));
        let mut send = redis::cmd("XADD");
        send.arg(format!("parlor:services:requests:{game}:{rules_version}"));
        send.arg("NOMKSTREAM").arg("MINID").arg(stale_before).arg("*");
        send.arg("id").arg(&id).arg("reply_to").arg(&self.replies);
        send.arg("body").arg(to_text(&Request { v: VERSION, question }));
        let exchange = async {
            self.redis.query::<Option<String>>(&send).await.ok()??;
            reply.await.ok()
        };
        let body = tokio::time::timeout(PATIENCE, exchange).await.ok().flatten().ok_or_else(away)?;
        checks::answer(&body).map_err(|cause| wrong(game, cause))?
    }

    /// Waits for heartbeats and replies, and passes them on.
    async fn read(&self, redis: &Redis, place: &mut Place) -> Result<(), LogError> {
        if place.tended.is_none_or(|when| when.elapsed() >= LONGEST_BLOCK) {
            self.tend(redis, place).await?;
        }
        let mut read = redis::cmd("XREAD");
        read.arg("COUNT").arg(ENTRIES_PER_READ).arg("BLOCK").arg(whole_ms(LONGEST_BLOCK));
        read.arg("STREAMS").arg(HEARTBEATS).arg(&self.replies).arg(&place.heartbeat).arg(&place.reply);
        let streams: Option<Vec<(String, Entries)>> = redis.query(&read).await?;
        for (stream, entries) in streams.into_iter().flatten() {
            for (entry, mut fields) in entries {
                let body = fields.remove(&b"body"[..]).unwrap_or_default();
                if stream == HEARTBEATS {
                    self.roster.lock().hear(&body);
                    place.heartbeat = entry;
                } else {
                    let caller = fields.get(&b"id"[..]).and_then(|id| self.waiting.lock().remove(id));
                    caller.map(|caller| caller.send(body));
                    place.reply = entry;
                }
            }
        }
        Ok(())
    }

    /// Keeps the stream of replies in being, trims both streams, and forgets callers who have given up.
    async fn tend(&self, redis: &Redis, place: &mut Place) -> Result<(), LogError> {
        self.waiting.lock().retain(|_, caller| !caller.is_closed());
        let (seconds, microseconds): (u64, u64) = redis.query(&redis::cmd("TIME")).await?;
        let now_ms = seconds * 1000 + microseconds / 1000;
        self.redis_now_ms.store(now_ms, Ordering::Relaxed);
        let recent = now_ms.saturating_sub(whole_ms(SILENCE) / 2).to_string();
        let mut upkeep = redis::pipe();
        if place.tended.is_none() {
            // A reply may have been the failure, by being too large to read in time.
            upkeep.cmd("UNLINK").arg(&self.replies);
            (place.heartbeat, place.reply) = (recent.clone(), "0".to_owned());
        }
        upkeep.cmd("XADD").arg(&self.replies).arg("MINID").arg(&place.reply).arg("*").arg("id").arg("");
        upkeep.cmd("EXPIRE").arg(&self.replies).arg(REPLIES_LAST_SECONDS);
        upkeep.cmd("XTRIM").arg(HEARTBEATS).arg("MINID").arg(recent);
        redis.pipeline::<()>(&upkeep).await?;
        place.tended = Some(Instant::now());
        Ok(())
    }
}

async fn listen(services: Weak<Services>, redis: Redis) {
    let mut place = Place::default();
    while let Some(services) = services.upgrade() {
        if let Err(error) = services.read(&redis, &mut place).await {
            if place.tended.take().is_some() {
                tracing::warn!(%error, "cannot listen to the services");
            }
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
        }
    }
}

fn whole_ms(span: Duration) -> u64 {
    span.as_millis() as u64
}
