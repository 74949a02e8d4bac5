//! Deleting rooms some time after they finish, where the operator has asked for that.

use std::sync::Weak;
use std::time::Duration;

use parlor_lobby::RoomId;
use parlor_log::{Edit, LogError, Scan};

use crate::registry::Registry;
use crate::{keys, past_games};

const LONGEST_PAUSE: Duration = Duration::from_mins(10);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const KEYS_PER_READ: usize = 500;

pub(crate) async fn delete_old_rooms(registry: Weak<Registry>, keep: Duration) {
    while let Some(registry) = registry.upgrade() {
        match delete_some(&registry, keep).await {
            Ok(0) => {}
            Ok(deleted) => {
                tracing::info!(deleted, "deleted finished rooms");
                continue;
            }
            Err(error) => tracing::warn!(%error, "cannot delete finished rooms"),
        }
        drop(registry);
        tokio::time::sleep(keep.clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
    }
}

/// A room that someone is looking at is left for a later round.
async fn delete_some(registry: &Registry, keep: Duration) -> Result<usize, LogError> {
    let (log, mut deleted) = (&registry.archive.log, 0);
    for (key, players) in log.last(keys::FINISHED.to_owned(), KEYS_PER_READ).await? {
        let Some((at, id)) = keys::parse_finished(&key) else { continue };
        if registry.now().since(at) < keep {
            break;
        }
        if registry.is_awake(&id) {
            continue;
        }
        match log.claim(id.0.clone()).await {
            Ok(claim) => log.delete(claim.lease).await?,
            Err(LogError::Held) => continue,
            Err(LogError::Lost) => {}
            Err(error) => return Err(error),
        }
        delete_chat(registry, &id).await?;
        let entries = past_games::keys_of(&id, at, &players).into_iter().chain([key]);
        log.edit(entries.map(Edit::Delete).collect()).await?;
        deleted += 1;
    }
    Ok(deleted)
}

async fn delete_chat(registry: &Registry, id: &RoomId) -> Result<(), LogError> {
    let (log, prefix) = (&*registry.archive.log, keys::chat_prefix(id));
    let mut chat = Scan::new(log, &prefix);
    while let Some(page) = chat.next_page().await? {
        log.edit(page.into_iter().map(|(key, _)| Edit::Delete(key)).collect()).await?;
    }
    Ok(())
}
