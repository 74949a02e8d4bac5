//! Making again every table that follows from the logs. No server may be running.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use parlor_core::Timestamp;
use parlor_lobby::{Invitation, RoomId};
use parlor_log::{Edit, LogError, Scan};
use parlor_room::Room;

use crate::key;
use crate::names::Names;
use crate::projection::{self, LeaderboardRows};
use crate::store::Directory;
use crate::tables::{ALL, CODES};

/// It writes the right rows before it deletes any, so an interruption loses nothing.
pub struct Rebuild {
    directory: Directory,
    /// Hashes of the keys that were written, which take far less memory than the keys.
    written: HashSet<u64>,
    hasher: RandomState,
    pub teams: usize,
    /// Their rows stay as they are.
    pub unreadable: Vec<RoomId>,
}

impl Rebuild {
    pub fn new(directory: Directory) -> Self {
        Self {
            directory,
            written: HashSet::new(),
            hasher: RandomState::new(),
            teams: 0,
            unreadable: Vec::new(),
        }
    }

    pub async fn add(
        &mut self,
        id: &RoomId,
        room: &Room,
        finished_at: Option<Timestamp>,
    ) -> Result<(), LogError> {
        let (lobby, settings) = (room.lobby(), room.lobby().settings());
        let names = Names::of(&self.directory, lobby).await?;
        let LeaderboardRows(mut edits) = LeaderboardRows::of(id, room, &names);
        self.teams += usize::from(!edits.is_empty());
        match finished_at {
            Some(at) => edits.extend(projection::finish(id, lobby, &names, at)),
            None => {
                let named =
                    lobby.members().iter().filter(|it| it.user().is_some_and(|user| !names.is_erased(user)));
                edits.extend(projection::lists(id, room, &Vec::from_iter(named.map(|member| member.player))));
                edits.push(
                    CODES
                        .put(&settings.code, &Invitation { id: id.clone(), invite: settings.invite.clone() }),
                );
            }
        }
        edits.retain(|edit| !matches!(edit, Edit::Delete(_)));
        self.written.extend(edits.iter().map(|edit| self.hasher.hash_one(edit.parts().0)));
        self.directory.edit(edits).await.map(drop)
    }

    /// After every room has been added.
    pub async fn delete_other_rows(&self) -> Result<(), LogError> {
        for table in ALL.iter().filter(|table| table.is_rebuilt) {
            let mut scan = Scan::new(&*self.directory.0, key::fill(table.pattern, Vec::new()));
            while let Some(page) = scan.next_page().await? {
                let stale =
                    page.into_iter().filter(|(key, value)| table.has_key(key) && self.is_stale(key, value));
                self.directory.edit(stale.map(|(key, _)| Edit::Delete(key)).collect()).await?;
            }
        }
        Ok(())
    }

    fn is_stale(&self, key: &str, value: &str) -> bool {
        !self.written.contains(&self.hasher.hash_one(key))
            && !self.unreadable.iter().any(|room| key.contains(&*room.0) || value.contains(&*room.0))
    }
}
