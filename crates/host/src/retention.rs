//! Deleting rooms some time after they finish, where the operator has asked for that.

use std::sync::Weak;
use std::time::Duration;

use parlor_directory::Removal;
use parlor_log::LogError;

use crate::shared::Shared;

const LONGEST_PAUSE: Duration = Duration::from_mins(10);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const ROOMS_PER_READ: usize = 500;

pub(crate) async fn delete_old_rooms(shared: Weak<Shared>, keep: Duration) {
    while let Some(shared) = shared.upgrade() {
        match delete_some(&shared, keep).await {
            Ok(0) => {}
            Ok(deleted) => {
                tracing::info!(deleted, "deleted finished rooms");
                continue;
            }
            Err(error) => tracing::warn!(%error, "cannot delete finished rooms"),
        }
        drop(shared);
        tokio::time::sleep(keep.clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
    }
}

/// A room that someone is looking at is left for a later round.
async fn delete_some(shared: &Shared, keep: Duration) -> Result<usize, LogError> {
    let (log, removal, mut deleted) = (&shared.archive.log, Removal(shared.archive.directory.clone()), 0);
    for room in removal.finished_rooms(ROOMS_PER_READ).await? {
        if shared.now().since(room.finished_at) < keep {
            break;
        }
        if shared.mailboxes.if_awake(&room.id).is_some() {
            continue;
        }
        match log.claim(room.id.0.clone()).await {
            Ok(claim) => log.delete(claim.lease).await?,
            Err(LogError::Held) => continue,
            Err(LogError::Lost) => {}
            Err(error) => return Err(error),
        }
        removal.delete_room(&room).await?;
        deleted += 1;
    }
    Ok(deleted)
}
