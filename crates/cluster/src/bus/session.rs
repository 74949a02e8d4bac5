//! One node under one name: its heartbeat, its inbox and its sending. Letters go over channels, which Redis
//! neither stores nor syncs.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use parking_lot::Mutex;
use parlor_log::{Heartbeat, LogError, pace};
use parlor_redis::{Redis, RedisError};
use redis::aio::{PubSubSink, PubSubStream};
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::outgoing::Bus;
use super::parcel::letters_in;
use crate::network::{Listener, NodeId};

const LEASE: Duration = Duration::from_secs(2);
const BEAT: Duration = Duration::from_millis(250);
const BETWEEN_PINGS: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Redis(#[from] RedisError),
    #[error("Redis has been emptied, or is another one")]
    OtherStore,
    #[error("its lease ran out")]
    Expired,
    #[error("the connection on which its letters arrive was closed")]
    Deaf,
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
    /// `run` takes it, so that the connection closes when the session fails.
    inbox: Mutex<Option<(PubSubSink, PubSubStream)>>,
}

#[derive(Default)]
struct State {
    peers: Vec<NodeId>,
    has_joined: bool,
    /// How many parcels have gone to each node, and come from each.
    sent: HashMap<NodeId, u64>,
    received: HashMap<NodeId, u64>,
}

impl Session {
    pub async fn begin(bus: Arc<Bus>, store_id: String, listener: Arc<dyn Listener>) -> Result<Self, Fault> {
        let number = getrandom::u64().map_err(|error| LogError::Store(error.to_string()))?;
        let me: NodeId = format!("{number:016x}").into();
        // Before others can know the name, so that no letter is missed.
        let inbox = Mutex::new(Some(bus.log.redis().subscribe(&inbox_of(&me)).await?));
        let session =
            Self { me, store_id, bus, listener, beat_now: Notify::new(), state: Mutex::default(), inbox };
        let roster = session.renew().await?;
        session.state.lock().has_joined = true;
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
        let (began, description, is_new) =
            (Instant::now(), self.listener.describe(), !self.state.lock().has_joined);
        let roster =
            match self.bus.log.renew_lease(&self.store_id, &self.me, LEASE, &description, is_new).await? {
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
        self.publish(Vec::from_iter(notices)).await
    }

    async fn read_inbox(&self) -> Result<Infallible, Fault> {
        let (mut subscription, mut messages) = self.inbox.lock().take().ok_or(Fault::Deaf)?;
        let read = async {
            while let Some(message) = messages.next().await {
                let text = str::from_utf8(message.get_payload_bytes()).unwrap_or_default();
                match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
                    [from, number, text] if number != "0" => self.open(from.into(), number, text)?,
                    _ => self.beat_now.notify_one(),
                }
            }
            Err(Fault::Deaf)
        };
        let watch = async {
            loop {
                sleep(BETWEEN_PINGS).await;
                Redis::ping(&mut subscription).await?;
            }
        };
        tokio::select! {
            fault = read => fault,
            fault = watch => fault,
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
    async fn flush(&self) -> Result<usize, Fault> {
        let parcels = self.bus.unsent.lock().as_mut().map(std::mem::take);
        let (mut entries, mut letters) = (Vec::new(), 0);
        for (to, parcel) in parcels.into_iter().flatten() {
            let number =
                *self.state.lock().sent.entry(to.clone()).and_modify(|count| *count += 1).or_insert(1);
            letters += parcel.letters;
            entries.push((to, number, parcel.text));
        }
        self.publish(entries).await.map(|()| letters)
    }

    /// Each message is the sender, a space, the parcel's number, a space and the letters.
    async fn publish(&self, parcels: Vec<(NodeId, u64, String)>) -> Result<(), Fault> {
        let mut commands = redis::pipe();
        for (to, number, text) in parcels {
            commands.cmd("PUBLISH").arg(inbox_of(&to)).arg(format!("{} {number} {text}", self.me)).ignore();
        }
        if commands.is_empty() { Ok(()) } else { Ok(self.bus.log.redis().pipeline(&commands).await?) }
    }
}

fn inbox_of(node: &str) -> String {
    format!("parlor:inbox:{node}")
}
