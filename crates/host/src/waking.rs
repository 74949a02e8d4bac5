//! Waking the rooms whose timers are due.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parlor_core::Timestamp;
use parlor_lobby::RoomId;

use crate::RoomError;
use crate::registry::Registry;

const POLL: Duration = Duration::from_millis(500);
/// Every so many polls, look at all past wake times and not only the new ones, to find rooms that failed to load.
const POLLS_PER_SWEEP: u32 = 20;

pub(crate) async fn wake_due_rooms(registry: Weak<Registry>) {
    let mut polled_to = Timestamp(0);
    for poll in (0..POLLS_PER_SWEEP).cycle() {
        let Some(registry) = registry.upgrade() else { return };
        let (from, to) = (if poll == 0 { Timestamp(0) } else { polled_to }, registry.now());
        if wake_between(&registry, from, to).await.is_ok() {
            polled_to = to;
        }
        let sweep = registry.sweep.clone();
        drop(registry);
        if tokio::time::timeout(POLL, sweep.notified()).await.is_ok() {
            polled_to = Timestamp(0);
        }
    }
}

async fn wake_between(registry: &Arc<Registry>, from: Timestamp, to: Timestamp) -> Result<(), RoomError> {
    if registry.cluster.as_ref().is_some_and(|cluster| !cluster.is_joined()) {
        return Err(RoomError::Unavailable);
    }
    let due = registry.archive.log.due(from, to).await?.into_iter().map(RoomId);
    let mut asleep = Vec::from_iter(due.filter(|id| !registry.knows(id)));
    if let Some(cluster) = &registry.cluster {
        asleep = cluster.orphans_for_me(asleep).await?;
    }
    asleep.iter().for_each(|id| registry.wake(id));
    Ok(())
}
