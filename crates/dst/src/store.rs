//! A log in memory that keeps the contract of [`Log`], and takes every liberty that the contract leaves.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::Arc;

use async_trait::async_trait;
use parlor_core::{Seq, Timestamp};
use parlor_log::{Append, Claim, Cursor, Edit, FeedStretch, Lease, Log, LogError, Stored};

use crate::world::{Health, World};
use crate::{Counted, Promise};

/// Far more than a run needs. Paused time stands still while a host spins, so only a count can end that.
const MOST_CALLS: u32 = 50_000;

#[derive(Default)]
pub(crate) struct Store {
    pub streams: BTreeMap<Arc<str>, Stream>,
    pub values: BTreeMap<String, String>,
    pub leases: BTreeMap<Arc<str>, Lease>,
    calls: u32,
}

#[derive(Default)]
pub(crate) struct Stream {
    pub records: Vec<String>,
    pub snapshots: Vec<Stored>,
    wake_at: Option<Timestamp>,
}

/// One node's way to the store.
pub(crate) struct Link {
    pub world: Arc<World>,
    pub health: Arc<Health>,
}

impl Store {
    pub fn head(&self, stream: &str) -> Seq {
        Seq(self.streams.get(stream).map_or(0, |stream| stream.records.len() as u64))
    }

    fn holds(&self, lease: &Lease) -> bool {
        self.leases.get(&lease.stream) == Some(lease)
    }

    fn append(&mut self, append: Append) -> Result<(), LogError> {
        if !self.holds(&append.lease) || self.head(&append.lease.stream) != append.after {
            return Err(LogError::Fenced);
        }
        let stream = self.streams.entry(append.lease.stream).or_default();
        stream.records.extend(append.records);
        let seq = Seq(stream.records.len() as u64);
        stream.snapshots.extend(append.snapshot.map(|body| Stored { seq, body }));
        stream.wake_at = append.wake_at;
        append.values.into_iter().for_each(|(key, value)| self.set(key, value));
        Ok(())
    }

    fn set(&mut self, key: String, value: Option<String>) {
        match value {
            Some(value) => self.values.insert(key, value),
            None => self.values.remove(&key),
        };
    }
}

impl Link {
    /// The way to the store, or back.
    async fn travel(&self) {
        if self.world.strikes(30) {
            self.world.pause(20).await;
        }
        let calls = {
            let store = &mut self.world.state().store;
            store.calls += 1;
            store.calls
        };
        if calls == MOST_CALLS {
            self.world.violate(Promise::Progress, "a host keeps calling the store".to_owned());
        }
        if self.health.is_dead() || calls >= MOST_CALLS {
            pending().await
        }
    }

    /// A request that may fail, before or after it has had its effect.
    async fn ask<T>(&self, request: impl FnOnce(&mut Store) -> T) -> Result<T, LogError> {
        self.travel().await;
        self.maybe_fail()?;
        let answer = request(&mut self.world.state().store);
        self.travel().await;
        self.maybe_fail().map(|()| answer)
    }

    fn maybe_fail(&self) -> Result<(), LogError> {
        if self.world.strikes(1) && self.world.strikes(15) { Err(failure()) } else { Ok(()) }
    }

    async fn maybe_dawdle(&self) {
        if self.world.strikes(2) {
            self.world.fault(Counted::SlowWrites);
            self.world.pause(1500).await;
        }
    }
}

fn commit(world: &World, append: Append) -> Result<(), LogError> {
    world.trace(format_args!("append after {}: {}", append.after, Lines(&append.records)));
    let (records, snapshots) = (append.records.len(), usize::from(append.snapshot.is_some()));
    let outcome = world.state().store.append(append);
    outcome.inspect_err(|_| world.fault(Counted::FencedWrites))?;
    world.count(Counted::Records, records);
    world.count(Counted::Snapshots, snapshots);
    Ok(())
}

struct Lines<'a>(&'a [String]);

impl std::fmt::Display for Lines<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|line| write!(formatter, "\n         {line}"))
    }
}

fn failure() -> LogError {
    LogError::Store("a simulated failure".to_owned())
}

fn unused<T>() -> Result<T, LogError> {
    Err(LogError::Store("the simulation has no retention, export or feed".to_owned()))
}

#[async_trait]
impl Log for Link {
    async fn claim(&self, stream: Arc<str>) -> Result<Claim, LogError> {
        self.ask(|store| {
            if self.health.is_deposed() {
                return Err(LogError::Held);
            }
            let lease = Lease::new(stream.clone(), store.calls.to_string().into());
            store.leases.insert(stream.clone(), lease.clone());
            let wake_at = store.streams.get(&stream).and_then(|stream| stream.wake_at);
            Ok(Claim { lease, head: store.head(&stream), wake_at })
        })
        .await?
    }

    fn release(&self, lease: Lease) {
        let store = &mut self.world.state().store;
        if !self.health.is_dead() && store.holds(&lease) {
            store.leases.remove(&lease.stream);
        }
    }

    async fn append(&self, append: Append) -> Result<(), LogError> {
        let world = &self.world;
        self.maybe_dawdle().await;
        self.travel().await;
        if world.strikes(2) {
            world.fault(Counted::FailedWrites);
            if world.below(2) == 0 {
                // It was only given up on, and may yet arrive.
                let world = world.clone();
                tokio::spawn(async move {
                    world.pause(400).await;
                    commit(&world, append).ok();
                });
            }
            return Err(failure());
        }
        commit(world, append)?;
        if world.strikes(1) {
            world.fault(Counted::CrashesBeforeAcknowledgement);
            world.crash(&self.health);
        }
        self.maybe_dawdle().await;
        self.travel().await;
        if world.strikes(2) {
            world.fault(Counted::FailedWritesThatWereStored);
            return Err(failure());
        }
        Ok(())
    }

    async fn read(&self, stream: Arc<str>, after: Seq, limit: usize) -> Result<Vec<Stored>, LogError> {
        self.ask(|store| {
            let records =
                store.streams.get(&stream).into_iter().flat_map(|stream| (1..).zip(&stream.records));
            let page = records.skip(after.0 as usize).take(limit);
            page.map(|(seq, body)| Stored { seq: Seq(seq), body: body.clone() }).collect()
        })
        .await
    }

    async fn snapshot(&self, stream: Arc<str>, latest: Seq) -> Result<Option<Stored>, LogError> {
        let newest = |store: &mut Store| {
            store.streams.get(&stream)?.snapshots.iter().rfind(|snapshot| snapshot.seq <= latest).cloned()
        };
        let mut snapshot = self.ask(newest).await?;
        if let Some(snapshot) = snapshot.as_mut().filter(|_| self.world.strikes(3)) {
            snapshot.body = snapshot.body.replace("true", "false");
        }
        Ok(snapshot)
    }

    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError> {
        let is_due = |stream: &Stream| stream.wake_at.is_some_and(|moment| (from..=to).contains(&moment));
        self.ask(|store| {
            store.streams.iter().filter(|(_, it)| is_due(it)).map(|(id, _)| id.clone()).collect()
        })
        .await
    }

    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        self.ask(|store| store.values.get(&key).cloned()).await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        self.ask(|store| {
            if edits.iter().any(|edit| matches!(edit, Edit::Create(key, _) if store.values.contains_key(key)))
            {
                return false;
            }
            for edit in edits {
                match edit {
                    Edit::Put(key, value) | Edit::Create(key, value) => store.set(key, Some(value)),
                    Edit::Delete(key) => store.set(key, None),
                }
            }
            true
        })
        .await
    }

    async fn last(&self, prefix: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.ask(|store| {
            let found = store.values.iter().rev().filter(|(key, _)| key.starts_with(&prefix));
            found.take(limit).map(|(key, value)| (key.clone(), value.clone())).collect()
        })
        .await
    }

    async fn wake_at(&self, stream: Arc<str>) -> Result<Option<Timestamp>, LogError> {
        self.ask(|store| store.streams.get(&stream)?.wake_at).await
    }

    async fn delete(&self, _: Lease) -> Result<(), LogError> {
        unused()
    }

    async fn streams(&self, _: String, _: usize) -> Result<Vec<Arc<str>>, LogError> {
        unused()
    }

    async fn values(&self, _: String, _: usize) -> Result<Vec<(String, String)>, LogError> {
        unused()
    }

    async fn feed(&self, _: Cursor, _: usize) -> Result<FeedStretch, LogError> {
        unused()
    }
}
