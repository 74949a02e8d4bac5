//! One node under one name: its heartbeat, its inbox and its sending.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_log::{Heartbeat, LogError, pace};
use parlor_redis::RedisError;
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::outgoing::Bus;
use super::parcel::letters_in;
use crate::network::{Listener, NodeId};

const LEASE: Duration = Duration::from_secs(2);
const BEAT: Duration = Duration::from_millis(250);
const LONGEST_BLOCK: Duration = Duration::from_secs(1);
const PARCELS_PER_READ: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Redis(#[from] RedisError),
    #[error("Redis has been emptied, or is another one")]
    OtherStore,
    #[error("its lease ran out, or its inbox was deleted")]
    Expired,
    #[error("letters from {0} went missing")]
    Gap(NodeId),
}

pub(crate) struct Session {
    me: NodeId,
    bus: Arc<Bus>,
    store_id: String,
    listener: Arc<dyn Listener>,
    beat_now: Notify,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    peers: Vec<NodeId>,
    /// The last entry read from the inbox. `None` until the inbox has been made.
    read_to: Option<String>,
    /// How many parcels have gone to each node, and come from each.
    sent: HashMap<NodeId, u64>,
    received: HashMap<NodeId, u64>,
}

/// An entry's id, and its fields with their names: the sender, the parcel's number and its letters.
type Entry = (String, Vec<String>);

impl Session {
    pub async fn begin(bus: Arc<Bus>, store_id: String, listener: Arc<dyn Listener>) -> Result<Self, Fault> {
        let number = getrandom::u64().map_err(|error| LogError::Store(error.to_string()))?;
        let me: NodeId = format!("{number:016x}").into();
        let session = Self { me, store_id, bus, listener, beat_now: Notify::new(), state: Mutex::default() };
        let roster = session.renew().await?;
        session.state.lock().read_to = Some("0-0".to_owned());
        session.bus.log.claim_as(session.me.clone());
        session.notify_peers().await?;
        *session.bus.unsent.lock() = Some(HashMap::new());
        session.listener.roster(&session.me, roster);
        tracing::info!(node = %session.me, "joined the cluster");
        Ok(session)
    }

    /// Returns `Ok` once asked to leave.
    pub async fn run(&self, leaving: &mut oneshot::Receiver<()>) -> Result<(), Fault> {
        tokio::select! {
            Err(fault) = self.keep_lease() => Err(fault),
            Err(fault) = self.read_inbox() => Err(fault),
            Err(fault) = self.send_letters() => Err(fault),
            _ = leaving => {
                self.flush().await.ok();
                Ok(())
            }
        }
    }

    pub async fn leave(&self) -> Result<(), Fault> {
        self.bus.log.end_lease(&self.me).await?;
        self.notify_peers().await
    }

    async fn keep_lease(&self) -> Result<Infallible, Fault> {
        loop {
            timeout(BEAT, self.beat_now.notified()).await.ok();
            self.listener.roster(&self.me, self.renew().await?);
        }
    }

    async fn renew(&self) -> Result<Vec<(NodeId, String)>, Fault> {
        let (began, description, read_to) =
            (Instant::now(), self.listener.describe(), self.state.lock().read_to.clone());
        let roster = match self
            .bus
            .log
            .renew_lease(&self.store_id, &self.me, LEASE, &description, read_to.as_deref())
            .await?
        {
            Heartbeat::Renewed(roster) => roster,
            Heartbeat::Expired => return Err(Fault::Expired),
            Heartbeat::OtherStore => return Err(Fault::OtherStore),
        };
        *self.bus.lease_ends.lock() = began + LEASE;
        let roster = Vec::from_iter(roster.into_iter().map(|(node, about)| (NodeId::from(node), about)));
        let mut state = self.state.lock();
        let before =
            std::mem::replace(&mut state.peers, roster.iter().map(|(node, _)| node.clone()).collect());
        for gone in before.iter().filter(|node| roster.iter().all(|(living, _)| living != *node)) {
            state.sent.remove(gone);
            state.received.remove(gone);
        }
        Ok(roster)
    }

    /// A parcel with the number 0 makes a node read the roster now, and not at its next heartbeat.
    async fn notify_peers(&self) -> Result<(), Fault> {
        let peers = self.state.lock().peers.clone();
        let notices = peers.into_iter().filter(|peer| *peer != self.me).map(|peer| (peer, 0, String::new()));
        Ok(self.bus.log.post(&self.me, &Vec::from_iter(notices)).await?)
    }

    async fn read_inbox(&self) -> Result<Infallible, Fault> {
        let reader = self.bus.log.redis().for_blocking_reads(LONGEST_BLOCK);
        loop {
            let mut read = redis::cmd("XREAD");
            read.arg("COUNT").arg(PARCELS_PER_READ).arg("BLOCK").arg(LONGEST_BLOCK.as_millis() as u64);
            read.arg("STREAMS").arg(inbox_of(&self.me)).arg(&self.state.lock().read_to);
            let streams: Option<Vec<(String, Vec<Entry>)>> = reader.query(&read).await?;
            for (id, fields) in streams.into_iter().flatten().flat_map(|(_, entries)| entries) {
                self.state.lock().read_to = Some(id);
                match fields.as_slice() {
                    [_, from, _, number, _, text] if number != "0" => {
                        self.open(from.as_str().into(), number, text)?
                    }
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
            // A late letter from a node that has gone does not matter.
            return if is_known { Err(Fault::Gap(from)) } else { Ok(()) };
        }
        drop(state);
        letters_in(text).for_each(|(head, body)| self.listener.letter(&from, head, body));
        Ok(())
    }

    async fn send_letters(&self) -> Result<Infallible, Fault> {
        loop {
            self.bus.has_unsent.notified().await;
            // The rooms that one commit has released get to add their letters first.
            tokio::task::yield_now().await;
            let began = Instant::now();
            // A lone room's round is up to six letters.
            if pace::note_batch(self.flush().await? / 2) {
                sleep_until(began + pace::COMMIT_INTERVAL).await;
            }
        }
    }

    /// Gives the number of letters.
    async fn flush(&self) -> Result<usize, LogError> {
        let parcels = self.bus.unsent.lock().as_mut().map(std::mem::take);
        let (mut entries, mut letters) = (Vec::new(), 0);
        for (to, parcel) in parcels.into_iter().flatten() {
            let number =
                *self.state.lock().sent.entry(to.clone()).and_modify(|count| *count += 1).or_insert(1);
            letters += parcel.letters;
            entries.push((to, number, parcel.text));
        }
        if letters > 0 {
            self.bus.log.post(&self.me, &entries).await?;
        }
        Ok(letters)
    }
}

fn inbox_of(node: &str) -> String {
    format!("parlor:inbox:{node}")
}
