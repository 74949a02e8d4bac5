//! The store in memory, with the leases and inboxes of a cluster's nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_cluster::NodeId;
use parlor_core::{Seq, Timestamp};
use parlor_log::{Append, Edit, Lease, LogError, Stored};
use tokio::sync::mpsc;
use tokio::time::Instant;

#[derive(Default)]
pub(crate) struct Store {
    pub streams: BTreeMap<Arc<str>, Stream>,
    pub values: BTreeMap<String, String>,
    /// In a cluster, with the node that holds each.
    pub leases: BTreeMap<Arc<str>, (Lease, Option<NodeId>)>,
    pub members: BTreeMap<NodeId, Member>,
    pub calls: u32,
}

#[derive(Default)]
pub(crate) struct Stream {
    pub records: Vec<String>,
    pub snapshots: Vec<Stored>,
    pub wake_at: Option<Timestamp>,
}

pub(crate) struct Member {
    pub description: String,
    pub lease_ends: Instant,
    pub inbox: mpsc::UnboundedSender<Letter>,
}

pub(crate) struct Letter {
    pub from: NodeId,
    pub head: String,
    pub body: String,
}

impl Store {
    pub fn head(&self, stream: &str) -> Seq {
        Seq(self.streams.get(stream).map_or(0, |stream| stream.records.len() as u64))
    }

    pub fn is_alive(&self, node: &NodeId) -> bool {
        self.members.get(node).is_some_and(|member| Instant::now() < member.lease_ends)
    }

    pub fn living_owner(&self, stream: &str) -> Option<NodeId> {
        self.leases.get(stream)?.1.clone().filter(|node| self.is_alive(node))
    }

    /// Gives the roster.
    pub fn renew(&mut self, node: &NodeId, until: Instant) -> Vec<(NodeId, String)> {
        self.members.entry(node.clone()).and_modify(|member| member.lease_ends = until);
        let living = self.members.iter().filter(|(name, _)| self.is_alive(name));
        living.map(|(name, member)| (name.clone(), member.description.clone())).collect()
    }

    pub fn holds(&self, lease: &Lease) -> bool {
        let is_good =
            |(held, node): &(Lease, Option<NodeId>)| held == lease && node.iter().all(|it| self.is_alive(it));
        self.leases.get(&lease.stream).is_some_and(is_good)
    }

    pub fn append(&mut self, append: Append) -> Result<(), LogError> {
        if !self.holds(&append.lease) || self.head(&append.lease.stream) != append.after {
            return Err(LogError::Fenced);
        }
        let stream = self.streams.entry(append.lease.stream).or_default();
        stream.records.extend(append.records);
        let seq = Seq(stream.records.len() as u64);
        stream.snapshots.extend(append.snapshot.map(|body| Stored { seq, body }));
        stream.wake_at = append.wake_at;
        append.values.iter().for_each(|edit| self.apply(edit));
        Ok(())
    }

    pub fn apply(&mut self, edit: &Edit) {
        match edit.parts() {
            (key, Some(value)) => self.values.insert(key.to_owned(), value.to_owned()),
            (key, None) => self.values.remove(key),
        };
    }
}
