//! What the parts of a run share: chance, the clock, the store, the nodes, and the evidence.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use parlor_core::{Random, Seed, Timestamp};
use parlor_host::{Catalog, Closed, Host, HostConfig, Outbox};
use tokio::time::Instant;

use crate::judge::Evidence;
use crate::store::{Link, Store};
use crate::{Promise, Run, Violation};

/// Noon, so that only a long jump of the clock reaches midnight.
const DAWN_MS: u64 = 20_000 * 86_400_000 + 43_200_000;

pub(crate) struct World {
    pub catalog: Catalog,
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
    /// The living ones. The last is in charge, and the others have lost their leases to it.
    pub nodes: Vec<Arc<Node>>,
    pub evidence: Evidence,
    pub tally: Tally,
    violation: Option<Violation>,
    trace: Option<Vec<String>>,
}

pub(crate) struct Node {
    pub host: Host,
    pub health: Arc<Health>,
    pub sockets: Mutex<Vec<Arc<Outbox>>>,
}

/// A task of the host cannot be killed. A dead node is one that nobody hears, and whose store never answers.
#[derive(Default)]
pub(crate) struct Health {
    dead: AtomicBool,
    deposed: AtomicBool,
}

/// What happened in a run, to show that the faults were really there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counted {
    Records,
    Snapshots,
    Acknowledgements,
    Sightings,
    Crashes,
    CrashesBeforeAcknowledgement,
    FailedWrites,
    FailedWritesThatWereStored,
    SlowWrites,
    FencedWrites,
    Takeovers,
    DuplicatedInputs,
    DelayedInputs,
    ClockJumps,
    ReconnectStorms,
}

#[derive(Default)]
pub struct Tally(pub BTreeMap<Counted, u64>);

impl World {
    pub fn new(seed: u64, catalog: Catalog, traced: bool) -> Arc<Self> {
        let mut random = Random::from_number(seed);
        let state = State {
            severity: 1 + random.below(3),
            random,
            clock_skew_ms: 0,
            store: Store::default(),
            nodes: Vec::new(),
            evidence: Evidence::default(),
            tally: Tally::default(),
            violation: None,
            trace: traced.then(Vec::new),
        };
        Arc::new(Self { catalog, started: Instant::now(), state: Mutex::new(state) })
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

    /// Starts a node, which takes charge.
    pub fn start_node(self: &Arc<Self>) {
        let (timekeeper, gambler, health) = (self.clone(), self.clone(), Arc::<Health>::default());
        let config = HostConfig {
            clock: Arc::new(move || timekeeper.now()),
            entropy: Arc::new(move || Seed(gambler.state().random.bytes())),
            bots_think_inline: true,
            records_per_snapshot: 4 + u64::from(self.below(24)),
            sleep_after: self.up_to_ms(2000) + Duration::from_millis(100),
            absence_grace: self.up_to_ms(1500),
            ..HostConfig::default()
        };
        let link = Arc::new(Link { world: self.clone(), health: health.clone() });
        let host = Host::start(link, self.catalog.clone(), config);
        let nodes = &mut self.state().nodes;
        nodes.iter().for_each(|node| node.health.deposed.store(true, Relaxed));
        nodes.push(Arc::new(Node { host, health, sockets: Mutex::default() }));
    }

    pub fn kill(&self, health: &Arc<Health>) {
        health.dead.store(true, Relaxed);
        let nodes = &mut self.state().nodes;
        nodes.extract_if(.., |node| Arc::ptr_eq(&node.health, health)).for_each(|node| node.cut_sockets());
    }

    pub fn crash(self: &Arc<Self>, health: &Arc<Health>) {
        self.fault(Counted::Crashes);
        self.kill(health);
        if !health.is_deposed() {
            self.start_node();
        }
    }

    /// Any node that is alive, as a balancer would choose.
    pub fn any_node(&self) -> Arc<Node> {
        let State { random, nodes, .. } = &mut *self.state();
        random.pick(nodes).expect("a node is replaced as it dies").clone()
    }

    pub fn nodes(&self) -> Vec<Arc<Node>> {
        self.state().nodes.clone()
    }

    /// The nodes are let go, since each holds the world.
    pub fn conclude(&self, violation: Option<Violation>) -> Run {
        drop(std::mem::take(&mut self.state().nodes));
        let mut state = self.state();
        Run {
            violation: state.violation.take().or(violation),
            tally: std::mem::take(&mut state.tally),
            trace: state.trace.take().unwrap_or_default(),
        }
    }

    fn now(&self) -> Timestamp {
        Timestamp(DAWN_MS.saturating_add_signed(self.state().clock_skew_ms)).plus(self.started.elapsed())
    }
}

impl Node {
    /// What was queued for them is lost.
    pub fn cut_sockets(&self) {
        self.sockets.lock().drain(..).for_each(|socket| socket.close(Closed::Unavailable));
    }
}

impl Health {
    pub fn is_dead(&self) -> bool {
        self.dead.load(Relaxed)
    }

    pub fn is_deposed(&self) -> bool {
        self.deposed.load(Relaxed)
    }
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(what, number)| *self.0.entry(*what).or_default() += number);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(what, number)| writeln!(formatter, "{number:>10} {what:?}"))
    }
}
