use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use parlor_core::{Seq, Timestamp};
use parlor_lobby::{Invitation, PRESENCE_GRACE, RoomId, UserId};
use parlor_log::Log;
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, oneshot};

use crate::history::{PAGE, check_reached};
use crate::live::{Query, Reply, Request, Submission, Writer, Written};
use crate::opening::{self, Blueprint};
use crate::registry::Registry;
use crate::room::{Reader, no_actions};
use crate::secret::{self, Entropy};
use crate::wire::{ChatMessage, EventPage, GameSummary, RoomLobby, RoomState, Update, to_text};
use crate::{Archive, Catalog, Outbox, RoomError, Tables, keys};

const CHAT_SHOWN: usize = 100;

/// The way in to every room. Each call checks what the user may do there.
///
/// [`Host::call`], subscriptions and [`Host::submit_from`] find a room anywhere in a cluster. The other
/// methods do the work on this node.
#[derive(Clone)]
pub struct Host(pub(crate) Arc<Registry>);

#[derive(Clone)]
pub struct HostConfig {
    pub clock: Arc<dyn Fn() -> Timestamp + Send + Sync>,
    pub entropy: Entropy,
    /// A room that nobody follows, and that has no span running, leaves memory after this long.
    pub sleep_after: Duration,
    /// How long after their last socket closes someone is marked as away.
    pub absence_grace: Duration,
    pub bot_pause: Duration,
    /// On the runtime's own threads, so that a simulation decides when they finish.
    pub bots_think_inline: bool,
    pub records_per_snapshot: u64,
    /// Everyone who was ever admitted to a room stays in its state.
    pub most_members: usize,
    /// Finished rooms are deleted after this long.
    pub keep_finished: Option<Duration>,
    /// Whoever makes a room may see all that is in it.
    pub development: bool,
    pub tables: Tables,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subscription {
    /// The first update is in the outbox, and the rest will follow.
    Live,
    /// The backlog is long. Send this update, at the socket's own pace, and ask again from `through`.
    Behind { update: String, through: Seq },
}

impl Default for HostConfig {
    fn default() -> Self {
        Self {
            clock: Arc::new(|| Timestamp(0).plus(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())),
            entropy: Arc::new(secret::seed),
            // A room that sleeps forgets who has lately made a request.
            sleep_after: PRESENCE_GRACE,
            absence_grace: Duration::from_secs(3),
            bot_pause: Duration::from_millis(900),
            bots_think_inline: false,
            records_per_snapshot: 1000,
            most_members: 2000,
            keep_finished: None,
            development: false,
            tables: Tables::default(),
        }
    }
}

impl Host {
    /// Wakes the rooms that have timers running, from now on.
    pub fn start(log: Arc<dyn Log>, catalog: Catalog, config: HostConfig) -> Self {
        Self(Registry::start(Archive::new(log, catalog), config, None))
    }

    pub fn games(&self) -> Vec<GameSummary> {
        self.0.cluster.as_ref().map_or_else(|| self.0.archive.catalog.summaries(), |cluster| cluster.games())
    }

    pub fn tables(&self) -> &Tables {
        &self.0.config.tables
    }

    /// `false` while a node is cut off from its cluster.
    pub fn is_ready(&self) -> bool {
        self.0.cluster.as_ref().is_none_or(|cluster| cluster.is_joined())
    }

    /// What the gateways of a cluster tell each other. An empty item means that some may have been lost.
    pub fn news(&self) -> broadcast::Receiver<String> {
        self.0.news.subscribe()
    }

    pub fn tell_gateways(&self, news: &str) {
        self.0.cluster.iter().for_each(|cluster| cluster.tell_gateways(news));
    }

    pub fn rooms_awake(&self) -> usize {
        self.0.awake()
    }

    pub fn rooms_stopped(&self) -> usize {
        self.0.stopped()
    }

    pub fn records_stored(&self) -> u64 {
        self.0.records_stored.load(Ordering::Relaxed)
    }

    pub async fn open(&self, maker: &UserId, blueprint: Blueprint) -> Result<Invitation, RoomError> {
        opening::open(&self.0, maker, blueprint, None).await
    }

    /// Returns once the outcome is stored.
    pub async fn submit(
        &self,
        id: &RoomId,
        user: &UserId,
        submission: Submission,
    ) -> Result<Written, RoomError> {
        self.request(id, |reply| Request::Write(user.clone(), submission, Writer::Call(reply))).await
    }

    /// Returns once it is queued. The outbox gets the acknowledgement or the error for `label`.
    pub async fn submit_from(
        &self,
        id: &RoomId,
        user: &UserId,
        submission: Submission,
        outbox: Arc<Outbox>,
        label: String,
    ) {
        let writer = Writer::Socket(outbox, label);
        match &self.0.cluster {
            Some(cluster) => Box::pin(cluster.submit_from(id, user, submission, writer)).await,
            None => self.0.send(id, Request::Write(user.clone(), submission, writer)).await,
        }
    }

    pub async fn state(&self, id: &RoomId, user: &UserId, at: Option<Seq>) -> Result<RoomState, RoomError> {
        let Some(at) = at else { return self.ask(id, |reply| Query::State(user.clone(), reply)).await };
        let (reader, head) = self.access(id, user).await?;
        check_reached(at, head)?;
        self.0.archive.state_at(id, &reader, at).await
    }

    pub async fn events(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<EventPage, RoomError> {
        let (reader, head) = self.access(id, user).await?;
        self.0.archive.events(id, &reader, after, head).await
    }

    pub async fn report(
        &self,
        id: &RoomId,
        user: &UserId,
        name: String,
        at: Option<Seq>,
    ) -> Result<String, RoomError> {
        let (reader, head) = self.access(id, user).await?;
        check_reached(at.unwrap_or(head), head)?;
        self.0.archive.report(id, &reader, at.unwrap_or(head), name).await
    }

    pub async fn chat(&self, id: &RoomId, user: &UserId) -> Result<Vec<ChatMessage>, RoomError> {
        let (reader, _) = self.access(id, user).await?;
        let stored = self.log().last(keys::chat_prefix(id), CHAT_SHOWN).await?;
        let messages =
            stored.iter().rev().filter_map(|(_, message)| serde_json::from_str::<ChatMessage>(message).ok());
        Ok(messages.map(|it| ChatMessage { player: reader.person(it.player, it.seq), ..it }).collect())
    }

    pub async fn preview(
        &self,
        id: &RoomId,
        user: Option<UserId>,
        invite: Option<String>,
    ) -> Result<RoomLobby, RoomError> {
        self.ask(id, |reply| Query::Preview(user, invite, reply)).await
    }

    pub async fn subscribe(
        &self,
        id: &RoomId,
        user: &UserId,
        after: Option<Seq>,
        outbox: &Arc<Outbox>,
    ) -> Result<Subscription, RoomError> {
        match &self.0.cluster {
            Some(cluster) => cluster.subscribe(id, user, after, outbox).await,
            None => self.subscribe_here(id, user, after, outbox).await,
        }
    }

    pub(crate) async fn subscribe_here(
        &self,
        id: &RoomId,
        user: &UserId,
        after: Option<Seq>,
        outbox: &Arc<Outbox>,
    ) -> Result<Subscription, RoomError> {
        if self.ask(id, |reply| Query::Subscribe(user.clone(), after, outbox.clone(), reply)).await? {
            return Ok(Subscription::Live);
        }
        let after = after.unwrap_or_default();
        let through = Seq(after.0 + PAGE as u64);
        let (reader, _) = self.access(id, user).await?;
        let page = self.0.archive.events(id, &reader, after, through).await?;
        let events = page.records.iter().flat_map(|record| &record.events).map(|event| &**event).collect();
        let state = RoomState { legal: no_actions(), ..self.0.archive.state_at(id, &reader, through).await? };
        Ok(Subscription::Behind {
            update: to_text(&Update { r#type: "update", room: id, events, state }),
            through,
        })
    }

    pub async fn unsubscribe(&self, id: &RoomId, outbox: &Arc<Outbox>) {
        match &self.0.cluster {
            Some(cluster) => cluster.unsubscribe(id, outbox).await,
            None => self.unsubscribe_here(id, outbox).await,
        }
    }

    pub(crate) async fn unsubscribe_here(&self, id: &RoomId, outbox: &Arc<Outbox>) {
        self.0.send_if_awake(id, Request::Read(Query::Unsubscribe(outbox.clone()))).await;
    }

    /// Takes a code as people type it: in any case, with spaces or hyphens.
    pub async fn find_code(&self, code: &str) -> Result<Invitation, RoomError> {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        let stored = self.log().get(keys::code(&code.to_ascii_uppercase())).await?;
        stored.and_then(|invitation| serde_json::from_str(&invitation).ok()).ok_or(RoomError::NotFound)
    }

    pub(crate) fn log(&self) -> &dyn Log {
        &*self.0.archive.log
    }

    pub(crate) async fn access(&self, id: &RoomId, user: &UserId) -> Result<(Reader, Seq), RoomError> {
        self.ask(id, |reply| Query::Access(user.clone(), reply)).await
    }

    pub(crate) async fn ask<T>(
        &self,
        id: &RoomId,
        query: impl FnOnce(Reply<T>) -> Query,
    ) -> Result<T, RoomError> {
        self.request(id, |reply| Request::Read(query(reply))).await
    }

    async fn request<T>(
        &self,
        id: &RoomId,
        request: impl FnOnce(Reply<T>) -> Request,
    ) -> Result<T, RoomError> {
        let (reply, answer) = oneshot::channel();
        self.0.send(id, request(reply)).await;
        answer.await.unwrap_or(Err(RoomError::Unavailable))
    }
}
