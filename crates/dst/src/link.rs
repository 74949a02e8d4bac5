//! One node's way to the store. It keeps the contract of `Log`, and is as slow and unreliable as that allows.

use std::future::pending;
use std::ops::Bound;
use std::sync::Arc;

use async_trait::async_trait;
use parlor_core::{Seq, Timestamp};
use parlor_log::{Append, Claim, Cursor, Edit, FeedStretch, Lease, LogError, Stored, Streams, Values};

use crate::outcome::{Counted, Promise};
use crate::store::{Store, Stream};
use crate::world::{Health, World};

/// Far more than a run needs. Paused time stands still while a host spins, so only a count can end that.
const MOST_CALLS: u32 = 50_000;

pub(crate) struct Link {
    pub world: Arc<World>,
    pub health: Arc<Health>,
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
    pub async fn ask<T>(&self, request: impl FnOnce(&mut Store) -> T) -> Result<T, LogError> {
        self.travel().await;
        self.maybe_fail()?;
        let answer = request(&mut self.world.state().store);
        self.travel().await;
        self.maybe_fail().map(|()| answer)
    }

    fn maybe_fail(&self) -> Result<(), LogError> {
        if self.world.strikes(1) && self.world.strikes(15) { Err(failure()) } else { Ok(()) }
    }

    async fn maybe_delay(&self) {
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
impl Streams for Link {
    async fn claim(&self, stream: Arc<str>) -> Result<Claim, LogError> {
        self.ask(|store| {
            let node = self.health.name();
            if self.world.is_cluster && !node.as_ref().is_some_and(|node| store.is_alive(node)) {
                return Err(LogError::Fenced);
            }
            if self.health.is_deposed()
                || store.living_owner(&stream).is_some_and(|owner| Some(owner) != node)
            {
                return Err(LogError::Held);
            }
            let lease = Lease::new(stream.clone(), store.calls.to_string().into());
            store.leases.insert(stream.clone(), (lease.clone(), node));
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
        self.maybe_delay().await;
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
            world.fault(Counted::Crashes);
            world.end_and_replace(&self.health);
        }
        self.maybe_delay().await;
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

    async fn replace_snapshots(
        &self,
        stream: Arc<str>,
        after: Seq,
        snapshot: Stored,
    ) -> Result<(), LogError> {
        self.ask(|store| {
            let Some(Stream { snapshots, .. }) = store.streams.get_mut(&stream) else { return };
            snapshots.retain(|old| old.seq <= after || old.seq > snapshot.seq);
            snapshots.insert(snapshots.partition_point(|old| old.seq < snapshot.seq), snapshot.clone());
        })
        .await
    }

    async fn due(&self, from: Timestamp, to: Timestamp) -> Result<Vec<Arc<str>>, LogError> {
        let is_due = |stream: &Stream| stream.wake_at.is_some_and(|moment| (from..=to).contains(&moment));
        self.ask(|store| {
            store.streams.iter().filter(|(_, it)| is_due(it)).map(|(id, _)| id.clone()).collect()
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

    async fn feed(&self, _: Cursor, _: usize) -> Result<FeedStretch, LogError> {
        unused()
    }
}

#[async_trait]
impl Values for Link {
    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        self.ask(|store| store.values.get(&key).cloned()).await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        self.ask(|store| {
            let fails = |edit: &Edit| match edit {
                Edit::Create(key, _) => store.values.contains_key(key),
                Edit::Expect(key, value) => store.values.get(key) != Some(value),
                _ => false,
            };
            if edits.iter().any(fails) {
                return false;
            }
            edits.iter().for_each(|edit| store.apply(edit));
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

    async fn values(&self, after: String, limit: usize) -> Result<Vec<(String, String)>, LogError> {
        self.ask(|store| {
            let found = store.values.range((Bound::Excluded(after), Bound::Unbounded));
            found.take(limit).map(|(key, value)| (key.clone(), value.clone())).collect()
        })
        .await
    }
}
