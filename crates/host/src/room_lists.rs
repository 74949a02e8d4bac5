//! The public list of rooms, and each user's own. Reading them wakes no room.

use parlor_core::Seq;
use parlor_lobby::{Listing, RoomId, Status, Summary, UserId};
use serde::{Deserialize, Serialize};

use crate::names::Names;
use crate::room::Room;
use crate::wire::{Json, ListedRoom, OwnRoom, OwnRooms, to_text};
use crate::{Host, RoomError, keys};

const LISTED_SHOWN: usize = 100;
const OWN_ROOMS_PER_PAGE: usize = 100;
/// Of one user's rooms, only this many of the newest are looked at.
pub(crate) const MOST_OWN_ROOMS: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSummary {
    pub lobby: Summary,
    options: Json,
}

impl StoredSummary {
    fn of(room: &Room) -> Self {
        Self { lobby: room.lobby().summary(), options: room.public_options().clone() }
    }
}

/// The value to store with records that change the room's lobby.
pub(crate) fn summary_entry(id: &RoomId, room: &Room) -> (String, Option<String>) {
    let is_open = room.lobby().status() != Status::Finished;
    (keys::summary(id), is_open.then(|| to_text(&StoredSummary::of(room))))
}

impl Host {
    pub async fn listed_rooms(&self) -> Result<Vec<ListedRoom>, RoomError> {
        let mut rooms = Vec::new();
        for (key, listing) in self.log().last(keys::LISTED.to_owned(), LISTED_SHOWN).await? {
            if let Ok(listing @ Listing { host: Some(_), .. }) = serde_json::from_str(&listing) {
                rooms.push(self.describe(RoomId(key[keys::LISTED.len()..].into()), listing).await?);
            }
        }
        Ok(rooms)
    }

    pub async fn rooms_of(&self, user: &UserId, before: Option<RoomId>) -> Result<OwnRooms, RoomError> {
        let mut ids = self.rooms_under(keys::open_rooms_prefix(user), MOST_OWN_ROOMS).await?;
        ids.retain(|id| before.as_ref().is_none_or(|before| id < before));
        let next = (ids.len() > OWN_ROOMS_PER_PAGE).then(|| ids[OWN_ROOMS_PER_PAGE - 1].clone());
        let mut rooms = Vec::new();
        for id in ids.into_iter().take(OWN_ROOMS_PER_PAGE) {
            if let Some(StoredSummary { lobby, options }) = self.summary(&id).await? {
                let Summary { listing, matchmade, forked } = lobby;
                rooms.push(OwnRoom { room: self.describe(id, listing).await?, matchmade, forked, options });
            }
        }
        Ok(OwnRooms { rooms, next })
    }

    /// Whether the user is in this many unfinished rooms, or more.
    pub async fn is_in_rooms(&self, user: &UserId, count: usize) -> Result<bool, RoomError> {
        Ok(self.log().last(keys::open_rooms_prefix(user), count).await?.len() == count)
    }

    /// The rooms of a list whose keys end in a room's id, with the greatest key first.
    pub(crate) async fn rooms_under(&self, prefix: String, limit: usize) -> Result<Vec<RoomId>, RoomError> {
        let entries = self.log().last(prefix, limit).await?;
        Ok(entries.iter().filter_map(|(key, _)| Some(RoomId(key.rsplit_once('/')?.1.into()))).collect())
    }

    /// A room of format 1 has no stored summary until its lobby next changes, and is read from its log.
    pub(crate) async fn summary(&self, id: &RoomId) -> Result<Option<StoredSummary>, RoomError> {
        if let Some(stored) = self.log().get(keys::summary(id)).await? {
            return Ok(serde_json::from_str(&stored).ok());
        }
        match self.0.archive.load(id, Seq(u64::MAX)).await {
            Err(error) if error.is_passing() => Err(error),
            loaded => Ok(loaded.ok().map(|(room, _)| StoredSummary::of(&room))),
        }
    }

    async fn describe(&self, id: RoomId, listing: Listing) -> Result<ListedRoom, RoomError> {
        let Listing { game, status, host, players, seats, joinable } = listing;
        let host = match host {
            Some(host) => Names::fetch_one(self.log(), &host).await?,
            None => String::new(),
        };
        Ok(ListedRoom { id, game, status, host, players, seats, joinable })
    }
}
