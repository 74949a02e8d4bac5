//! One node under one name: its heartbeat, its inbox and its sending.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_log::{LogError, Redis, RedisLog, pace};
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use crate::parcel::{Parcel, letters_in};
use crate::{Bus, Listener, NodeId, Pile};

const LEASE: Duration = Duration::from_secs(2);
const BEAT: Duration = Duration::from_millis(250);
const LONGEST_BLOCK: Duration = Duration::from_secs(1);
/// A reader trims what it has read. This bounds the inbox of one that lags; it then sees the gap.
const MOST_PARCELS_IN_INBOX: usize = 20_000;
const PARCELS_PER_READ: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Redis(#[from] LogError),
    #[error("its lease ran out, or its inbox was deleted")]
    Expired,
    #[error("letters from {0} went missing")]
    Gap(NodeId),
}

pub(crate) struct Session {
    me: NodeId,
    bus: Arc<Bus>,
    log: Arc<RedisLog>,
    listener: Arc<dyn Listener>,
    beat_now: Notify,
    state: Mutex<State>,
}

struct State {
    lease_ends: Instant,
    peers: Vec<NodeId>,
    read_to: String,
    /// How many parcels have gone to each node, and come from each.
    sent: HashMap<NodeId, u64>,
    received: HashMap<NodeId, u64>,
}

/// An entry's id, and its fields with their names: the sender, the parcel's number and its letters.
type Entry = (String, Vec<String>);

impl Session {
    pub async fn begin(
        bus: Arc<Bus>,
        log: Arc<RedisLog>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self, LogError> {
        let number = getrandom::u64().map_err(|error| LogError::Store(error.to_string()))?;
        let me: NodeId = format!("{number:016x}").into();
        let state = State {
            lease_ends: Instant::now(),
            peers: Vec::new(),
            read_to: "0-0".to_owned(),
            sent: HashMap::new(),
            received: HashMap::new(),
        };
        let session = Self { me, bus, log, listener, beat_now: Notify::new(), state: Mutex::new(state) };
        let roster = session.renew(true).await?.unwrap_or_default();
        session.log.claim_as(session.me.clone());
        session.poke_peers().await?;
        let pile = Pile { me: session.me.clone(), own: Parcel::default(), others: HashMap::new() };
        *session.bus.pile.lock() = Some(pile);
        session.listener.roster(&session.me, roster);
        tracing::info!(node = %session.me, "joined the cluster");
        Ok(session)
    }

    /// Returns `Ok` once asked to leave.
    pub async fn run(&self, leaving: &mut oneshot::Receiver<()>) -> Result<(), Fault> {
        tokio::select! {
            Err(fault) = self.keep_lease() => Err(fault),
            Err(fault) = self.read_inbox() => Err(fault),
            Err(fault) = self.send_to_others() => Err(fault),
            Err(fault) = self.send_to_self() => Err(fault),
            _ = leaving => {
                self.flush().await.ok();
                Ok(())
            }
        }
    }

    pub async fn leave(&self) -> Result<(), LogError> {
        self.log.redis().query::<()>(Redis::function("leave").arg(&*self.me)).await?;
        self.poke_peers().await
    }

    async fn keep_lease(&self) -> Result<Infallible, Fault> {
        loop {
            timeout(BEAT, self.beat_now.notified()).await.ok();
            self.listener.roster(&self.me, self.renew(false).await?.ok_or(Fault::Expired)?);
        }
    }

    async fn renew(&self, is_first: bool) -> Result<Option<Vec<(NodeId, String)>>, LogError> {
        let (began, mut beat) = (Instant::now(), Redis::function("beat"));
        beat.arg(&*self.me).arg(LEASE.as_millis() as u64).arg(self.listener.describe());
        beat.arg(u8::from(is_first)).arg(&self.state.lock().read_to);
        let roster: Option<Vec<(String, String)>> = self.log.redis().query(&beat).await?;
        let Some(roster) = roster else { return Ok(None) };
        let roster = Vec::from_iter(roster.into_iter().map(|(node, about)| (NodeId::from(node), about)));
        let mut state = self.state.lock();
        state.lease_ends = began + LEASE;
        let before =
            std::mem::replace(&mut state.peers, roster.iter().map(|(node, _)| node.clone()).collect());
        for gone in before.iter().filter(|node| roster.iter().all(|(living, _)| living != *node)) {
            state.sent.remove(gone);
            state.received.remove(gone);
        }
        Ok(Some(roster))
    }

    /// An empty entry makes a node read the roster now, and not at its next heartbeat.
    async fn poke_peers(&self) -> Result<(), LogError> {
        let mut pokes = redis::pipe();
        for peer in self.state.lock().peers.iter().filter(|peer| **peer != self.me) {
            pokes.cmd("XADD").arg(inbox_of(peer)).arg("NOMKSTREAM").arg("*").arg("from").arg(&*self.me);
        }
        if pokes.is_empty() { Ok(()) } else { self.log.redis().pipeline(&pokes).await }
    }

    async fn read_inbox(&self) -> Result<Infallible, Fault> {
        let reader = self.log.redis().for_blocking_reads(LONGEST_BLOCK);
        loop {
            let mut read = redis::cmd("XREAD");
            read.arg("COUNT").arg(PARCELS_PER_READ).arg("BLOCK").arg(LONGEST_BLOCK.as_millis() as u64);
            read.arg("STREAMS").arg(inbox_of(&self.me)).arg(&self.state.lock().read_to);
            let streams: Option<Vec<(String, Vec<Entry>)>> = reader.query(&read).await?;
            for (id, fields) in streams.into_iter().flatten().flat_map(|(_, entries)| entries) {
                self.state.lock().read_to = id;
                match fields.as_slice() {
                    [_, from, _, number, _, text] => self.open(from.as_str().into(), number, text)?,
                    _ => self.beat_now.notify_one(),
                }
            }
        }
    }

    fn open(&self, from: NodeId, number: &str, text: &str) -> Result<(), Fault> {
        let mut state = self.state.lock();
        let is_known = state.received.contains_key(&from) || state.peers.contains(&from);
        let expected = state.received.entry(from.clone()).or_default();
        *expected += 1;
        if number.parse() != Ok(*expected) {
            state.received.remove(&from);
            // The last words of a node that has gone are no loss.
            return if is_known { Err(Fault::Gap(from)) } else { Ok(()) };
        }
        drop(state);
        letters_in(text).for_each(|(head, body)| self.listener.letter(&from, head, body));
        Ok(())
    }

    async fn send_to_others(&self) -> Result<Infallible, Fault> {
        loop {
            self.bus.for_others.notified().await;
            // The rooms that one commit has released get to add their letters first.
            tokio::task::yield_now().await;
            let began = Instant::now();
            // A lone room's round is up to six letters.
            if pace::note_batch(self.flush().await? / 2) {
                sleep_until(began + pace::GATHER).await;
            }
        }
    }

    async fn flush(&self) -> Result<usize, LogError> {
        let parcels = self.bus.pile.lock().as_mut().map(|pile| std::mem::take(&mut pile.others));
        let (mut posts, mut letters) = (redis::pipe(), 0);
        for (to, parcel) in parcels.into_iter().flatten() {
            posts.cmd("XADD").arg(inbox_of(&to)).arg("NOMKSTREAM").arg("MAXLEN").arg("~");
            let number = *self.state.lock().sent.entry(to).and_modify(|count| *count += 1).or_insert(1);
            posts.arg(MOST_PARCELS_IN_INBOX).arg("*").arg("from").arg(&*self.me);
            posts.arg("number").arg(number).arg("letters").arg(parcel.text);
            letters += parcel.letters;
        }
        if letters > 0 {
            self.log.redis().pipeline::<()>(&posts).await?;
        }
        Ok(letters)
    }

    async fn send_to_self(&self) -> Result<Infallible, Fault> {
        loop {
            self.bus.for_me.notified().await;
            // Redis stops letters to a node that was frozen past its lease. These do not pass through Redis.
            if self.state.lock().lease_ends < Instant::now() {
                return Err(Fault::Expired);
            }
            let parcel = self.bus.pile.lock().as_mut().map(|pile| std::mem::take(&mut pile.own));
            let text = parcel.unwrap_or_default().text;
            letters_in(&text).for_each(|(head, body)| self.listener.letter(&self.me, head, body));
        }
    }
}

fn inbox_of(node: &str) -> String {
    format!("parlor:inbox:{node}")
}
