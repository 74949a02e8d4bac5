//! What is done to the cluster, and how long play waits for it.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::{Duration, Instant};

use parlor_core::Random;

use crate::cluster::{Cluster, signal};
use crate::harness::eventually;
use crate::party::Party;

/// A node's lease is 2 seconds.
const SHORT_FREEZE: Duration = Duration::from_millis(500);
const LONG_FREEZE: Duration = Duration::from_secs(3);
const REDIS_DOWNTIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    Kill,
    Terminate,
    ShortFreeze,
    LongFreeze,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// A role, or `redis`.
    target: &'static str,
    harm: Harm,
}

/// For each kind of fault, the wait that each one caused; `None` when its victim had no work.
#[derive(Default)]
pub struct Waits(BTreeMap<Fault, Vec<Option<Duration>>>);

/// Rounds of all sixteen kinds, each in an order of its own.
pub fn schedule(mut random: Random) -> impl Iterator<Item = Fault> {
    let harms = [Harm::Kill, Harm::Terminate, Harm::ShortFreeze, Harm::LongFreeze];
    let kinds = ["games", "lobby", "gateway", "redis"].map(|target| harms.map(|harm| Fault { target, harm }));
    std::iter::repeat(kinds.concat()).flat_map(move |mut round| {
        random.shuffle(&mut round);
        round
    })
}

impl Fault {
    /// Returns when the cluster is whole again and everyone plays. A node that has ended is started
    /// again only once play has resumed without it.
    pub fn strike(
        self,
        cluster: &mut Cluster,
        party: &Party,
        random: &mut Random,
    ) -> Result<Option<Duration>, String> {
        let victim = match self.target {
            "redis" => None,
            // A node that has just come back owns few rooms, or none.
            "games" => cluster.busiest(),
            role => random.pick(&cluster.in_role(role)).copied(),
        };
        let pid = victim.map_or(cluster.redis.pid(), |node| cluster.nodes[node].process.id());
        let rooms = Vec::from_iter(party.timed_tables().map(|table| table.room.lock().unwrap().clone()));
        let owners = |cluster: &Cluster| Vec::from_iter(rooms.iter().map(|room| cluster.owner(room)));
        let (owners_before, start) = (owners(cluster), Instant::now());

        let mut ended = None;
        match self.harm {
            Harm::ShortFreeze | Harm::LongFreeze => {
                signal("STOP", pid);
                sleep(if self.harm == Harm::LongFreeze { LONG_FREEZE } else { SHORT_FREEZE });
                signal("CONT", pid);
            }
            Harm::Kill | Harm::Terminate => {
                signal(if self.harm == Harm::Kill { "KILL" } else { "TERM" }, pid);
                if let Some(node) = victim {
                    let status = eventually(|| cluster.nodes[node].process.try_wait().unwrap());
                    assert!(self.harm == Harm::Kill || status.success(), "{self:?}: {status}");
                    ended = victim;
                } else {
                    sleep(REDIS_DOWNTIME);
                    cluster.redis.restart();
                }
            }
        }
        party.await_everyone()?;

        let silences = party.timed_tables().map(|table| table.activity.longest_silence(start));
        let wait = match self.target {
            "lobby" => Some(party.visitor.longest_silence(start)),
            "games" if self.harm != Harm::ShortFreeze => {
                let moved = owners(cluster).into_iter().zip(owners_before).map(|(now, before)| now != before);
                silences.zip(moved).filter_map(|(silence, moved)| moved.then_some(silence)).max()
            }
            _ => silences.max(),
        };
        if let Some(node) = ended {
            cluster.nodes[node].revive();
        }
        Ok(wait)
    }
}

impl Waits {
    pub fn add(&mut self, fault: Fault, wait: Option<Duration>) {
        self.0.entry(fault).or_default().push(wait);
    }

    pub fn print(&self) {
        println!(
            "{:8} {:12} {:>6} {:>6} {:>8} {:>8}",
            "target", "harm", "faults", "timed", "p50 ms", "max ms"
        );
        for (Fault { target, harm }, all) in &self.0 {
            let mut waits = Vec::from_iter(all.iter().flatten().map(Duration::as_millis));
            waits.sort_unstable();
            let [median, most] = [waits.get(waits.len() / 2), waits.last()]
                .map(|wait| wait.map_or("-".into(), u128::to_string));
            let harm = format!("{harm:?}");
            println!("{target:8} {harm:12} {:6} {:6} {median:>8} {most:>8}", all.len(), waits.len());
        }
    }
}
