//! Work on the tables that needs every room.

use parlor_directory::{Lists, Rebuild, Upgrade};
use parlor_lobby::{RoomId, Status};

use super::reading::{Archive, LATEST};
use crate::error::HostError;

const ROOMS_PER_READ: usize = 1000;

impl Archive {
    /// Adds what data of format 1 lacks. A server does this before it serves.
    pub async fn upgrade(&self) -> Result<(), HostError> {
        let upgrade = Upgrade(self.directory.clone());
        if upgrade.is_done().await? {
            return Ok(());
        }
        upgrade.index_tokens().await?;
        upgrade.index_chat(&*self.log).await?;
        for id in Lists(self.directory.clone()).all_open_room_ids().await? {
            match self.load(&id, LATEST).await {
                Ok(room) if room.lobby().status() != Status::Finished => {
                    upgrade.add_summary(&id, &room).await?
                }
                Err(error) if error.is_retryable() => return Err(error),
                _ => {}
            }
        }
        Ok(upgrade.finish().await?)
    }

    /// Makes the lists and the leaderboards again from the logs. No server may be running.
    /// Gives the number of teams, and the rooms that could not be read.
    pub async fn rebuild(&self) -> Result<(usize, Vec<RoomId>), HostError> {
        let (mut rebuild, mut after) = (Rebuild::new(self.directory.clone()), String::new());
        while let page @ [.., last] = self.log.streams(after, ROOMS_PER_READ).await?.as_slice() {
            for id in page.iter().cloned().map(RoomId) {
                let mut finished_at = None;
                let walk = self.walk(&id, None, LATEST, |room, record| {
                    finished_at =
                        finished_at.or((room.lobby().status() == Status::Finished).then_some(record.at));
                });
                match walk.await {
                    Ok(room) => rebuild.add(&id, &room, finished_at).await?,
                    Err(HostError::Stopped(_)) => rebuild.unreadable.push(id),
                    Err(error) => return Err(error),
                }
            }
            after = last.to_string();
        }
        rebuild.delete_other_rows().await?;
        Ok((rebuild.teams, rebuild.unreadable))
    }
}
