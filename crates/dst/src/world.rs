//! What the parts of a run share: chance, the clock, the store, the nodes, and the evidence.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use parlor_cluster::{Cluster, Inbox, Listener, NodeId, Roles};
use parlor_core::{Random, Timestamp};
use parlor_host::{Catalog, Handles};
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::judge::Evidence;
use crate::outcome::{Counted, Promise, Run, Tally, Violation};
use crate::socket::Socket;
use crate::store::Store;

/// Noon, so that only a long jump of the clock reaches midnight.
const START_MS: u64 = 20_000 * 86_400_000 + 43_200_000;

pub(crate) struct World {
    pub catalog: Catalog,
    pub is_cluster: bool,
    /// Notified when there are vacancies.
    pub death: Notify,
    started: Instant,
    state: Mutex<State>,
}

/// One thread uses it, and never across an `await`.
pub(crate) struct State {
    pub random: Random,
    /// How many times likelier than usual each fault is. 0 is calm.
    pub severity: u32,
    pub clock_skew_ms: i64,
    pub store: Store,
    /// The living ones. Outside a cluster the last is in charge, and the others have lost their leases to it.
    pub nodes: Vec<Arc<Node>>,
    /// The roles of the nodes that must be replaced.
    pub vacancies: Vec<Option<Roles>>,
    pub evidence: Evidence,
    pub tally: Tally,
    violation: Option<Violation>,
    trace: Option<Vec<String>>,
}

pub(crate) struct Node {
    pub handles: Handles,
    pub cluster: Option<(Cluster, Roles)>,
    pub health: Arc<Health>,
    pub sockets: Mutex<Vec<Arc<Socket>>>,
}

/// A task of the host cannot be killed. A dead node is one that nobody hears, and whose store never answers.
#[derive(Default)]
pub(crate) struct Health {
    dead: AtomicBool,
    deposed: AtomicBool,
    /// It can neither renew its lease nor read its inbox.
    cut_off: AtomicBool,
    /// While it is in a cluster.
    name: Mutex<Option<NodeId>>,
}

impl World {
    pub fn new(seed: u64, catalog: Catalog, traced: bool) -> Arc<Self> {
        let mut random = Random::from_number(seed);
        let state = State {
            severity: 1 + random.below(3),
            random,
            clock_skew_ms: 0,
            store: Store::default(),
            nodes: Vec::new(),
            vacancies: Vec::new(),
            evidence: Evidence::default(),
            tally: Tally::default(),
            violation: None,
            trace: traced.then(Vec::new),
        };
        // The seed modulo 4 picks the game.
        let is_cluster = seed / 4 % 2 == 1;
        Arc::new(Self {
            catalog,
            is_cluster,
            death: Notify::new(),
            started: Instant::now(),
            state: Mutex::new(state),
        })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn below(&self, bound: u32) -> u32 {
        self.state().random.below(bound)
    }

    /// Whether a fault with this chance strikes now.
    pub fn strikes(&self, percent: u32) -> bool {
        let mut state = self.state();
        state.severity > 0 && state.random.below(100) < percent * state.severity
    }

    pub fn up_to_ms(&self, longest: u32) -> Duration {
        Duration::from_millis(self.below(longest + 1).into())
    }

    pub async fn pause(&self, longest_ms: u32) {
        tokio::time::sleep(self.up_to_ms(longest_ms)).await;
    }

    pub fn count(&self, what: Counted, number: usize) {
        *self.state().tally.0.entry(what).or_default() += number as u64;
    }

    pub fn fault(&self, what: Counted) {
        self.count(what, 1);
        self.trace(format_args!("fault: {what:?}"));
    }

    pub fn trace(&self, line: fmt::Arguments<'_>) {
        if let Some(trace) = &mut self.state().trace {
            trace.push(format!("{:>6} {line}", self.started.elapsed().as_millis()));
        }
    }

    pub fn violate(&self, promise: Promise, how: String) {
        self.trace(format_args!("violation: {how}"));
        self.state().violation.get_or_insert(Violation(promise, how));
    }

    /// Gives the node, unless it was dead already.
    pub fn kill(&self, health: &Arc<Health>) -> Option<Arc<Node>> {
        health.dead.store(true, Relaxed);
        let node = self.state().nodes.extract_if(.., |node| Arc::ptr_eq(&node.health, health)).next()?;
        node.cut_sockets();
        // This frees its pending calls, which refer to the node itself. Nobody hears what it says from now on.
        node.cluster.iter().for_each(|(cluster, _)| Inbox(cluster.clone()).lost());
        Some(node)
    }

    pub fn end_and_replace(&self, health: &Arc<Health>) {
        if let Some(node) = self.kill(health).filter(|_| !health.is_deposed()) {
            self.state().vacancies.push(node.cluster.as_ref().map(|(_, roles)| roles.clone()));
            self.death.notify_one();
        }
    }

    /// Any gateway that is alive, as a balancer would choose.
    pub async fn any_gateway(&self) -> Arc<Node> {
        loop {
            let mut gateways = self.nodes();
            gateways.retain(|node| node.cluster.as_ref().is_none_or(|(_, roles)| roles.gateway));
            if let Some(node) = self.state().random.pick(&gateways) {
                return node.clone();
            }
            self.pause(20).await;
        }
    }

    pub fn nodes(&self) -> Vec<Arc<Node>> {
        self.state().nodes.clone()
    }

    /// The nodes are let go, since each holds the world.
    pub fn conclude(&self, violation: Option<Violation>) -> Run {
        self.nodes().iter().for_each(|node| drop(self.kill(&node.health)));
        let mut state = self.state();
        Run {
            violation: state.violation.take().or(violation),
            tally: std::mem::take(&mut state.tally),
            trace: state.trace.take().unwrap_or_default(),
        }
    }

    pub fn now(&self) -> Timestamp {
        Timestamp(START_MS.saturating_add_signed(self.state().clock_skew_ms)).plus(self.started.elapsed())
    }
}

impl Node {
    /// What was queued for them is lost.
    pub fn cut_sockets(&self) {
        self.sockets.lock().drain(..).for_each(|socket| socket.cut());
    }
}

impl Health {
    pub fn is_dead(&self) -> bool {
        self.dead.load(Relaxed)
    }

    pub fn is_deposed(&self) -> bool {
        self.deposed.load(Relaxed)
    }

    pub fn depose(&self) {
        self.deposed.store(true, Relaxed);
    }

    pub fn is_cut_off(&self) -> bool {
        self.cut_off.load(Relaxed)
    }

    pub fn set_cut_off(&self, is_cut_off: bool) {
        self.cut_off.store(is_cut_off, Relaxed);
    }

    pub fn name(&self) -> Option<NodeId> {
        self.name.lock().clone()
    }

    pub fn set_name(&self, name: Option<NodeId>) {
        *self.name.lock() = name;
    }
}
