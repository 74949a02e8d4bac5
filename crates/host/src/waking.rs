//! Waking the rooms whose timers are due.

use std::sync::{Arc, Weak};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use parlor_core::Timestamp;
use parlor_lobby::RoomId;

use crate::error::HostError;
use crate::request::Query;
use crate::rooms::LocalRooms;
use crate::shared::Shared;

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Every so many polls, look at all past wake times and not only the new ones, to find rooms that failed to load.
const POLLS_PER_SWEEP: u32 = 20;
/// After a restart every running room is due. One that a caller asks for waits behind no more than these.
const LOADED_AT_ONCE: usize = 64;

/// Which rooms this process should run.
#[async_trait]
pub trait Placement: Send + Sync {
    /// Of these rooms, those that no other process runs and that this one should.
    async fn mine(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, HostError>;

    /// Returns when rooms may have lost their process.
    async fn changed(&self);
}

pub(crate) struct Alone;

#[async_trait]
impl Placement for Alone {
    async fn mine(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, HostError> {
        Ok(rooms)
    }

    async fn changed(&self) {
        std::future::pending().await
    }
}

pub(crate) async fn wake_due_rooms(shared: Weak<Shared>, placement: Arc<dyn Placement>) {
    let mut polled_to = Timestamp(0);
    for poll in (0..POLLS_PER_SWEEP).cycle() {
        let Some(rooms) = shared.upgrade().map(LocalRooms) else { return };
        let (from, to) = (if poll == 0 { Timestamp(0) } else { polled_to }, rooms.0.now());
        if wake_between(rooms, &*placement, from, to).await.is_ok() {
            polled_to = to;
        }
        if tokio::time::timeout(POLL_INTERVAL, placement.changed()).await.is_ok() {
            polled_to = Timestamp(0);
        }
    }
}

async fn wake_between(
    rooms: LocalRooms,
    placement: &dyn Placement,
    from: Timestamp,
    to: Timestamp,
) -> Result<(), HostError> {
    // A failure is not logged here, as it would be twice a second while the store is away.
    let due = rooms.0.archive.log.due(from, to).await.map_err(|_| HostError::Unavailable)?;
    let asleep = due.into_iter().map(RoomId).filter(|id| !rooms.0.mailboxes.knows(id)).collect();
    let load = async |id: RoomId| drop(rooms.ask(&id, Query::Loaded).await);
    stream::iter(placement.mine(asleep).await?).for_each_concurrent(LOADED_AT_ONCE, load).await;
    Ok(())
}
