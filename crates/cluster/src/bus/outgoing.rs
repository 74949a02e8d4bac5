use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::Mutex;
use parlor_lobby::RoomId;
use parlor_log::{LogError, RedisLog};
use tokio::sync::Notify;
use tokio::time::Instant;

use super::parcel::Parcel;
use crate::network::{Network, NodeId};

pub struct Bus {
    pub(super) log: Arc<RedisLog>,
    /// The letters that wait to be sent. `None` between the loss of a lease and the next join.
    pub(super) unsent: Mutex<Option<HashMap<NodeId, Parcel>>>,
    pub(super) has_unsent: Notify,
    pub(super) lease_ends: Mutex<Instant>,
}

impl Bus {
    pub fn new(log: Arc<RedisLog>) -> Arc<Self> {
        Arc::new(Self {
            log,
            unsent: Mutex::default(),
            has_unsent: Notify::new(),
            lease_ends: Instant::now().into(),
        })
    }
}

#[async_trait]
impl Network for Bus {
    fn post(&self, to: &NodeId, head: &str, body: &str) -> bool {
        let mut unsent = self.unsent.lock();
        let Some(unsent) = &mut *unsent else { return false };
        if unsent.is_empty() {
            self.has_unsent.notify_one();
        }
        unsent.entry(to.clone()).or_default().add(head, body);
        true
    }

    fn has_lease(&self) -> bool {
        Instant::now() < *self.lease_ends.lock()
    }

    async fn owners(&self, rooms: &[RoomId]) -> Result<Vec<Option<NodeId>>, LogError> {
        let owners = self.log.owners(&Vec::from_iter(rooms.iter().map(|id| &*id.0))).await?;
        Ok(owners.into_iter().map(|owner| owner.map(NodeId::from)).collect())
    }
}
