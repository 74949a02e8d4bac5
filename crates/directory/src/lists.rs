//! Finding unfinished rooms: the public list, each user's own, short codes and vacancies. Reading wakes no room.

use parlor_lobby::{Invitation, Listing, RoomId, Summary, UserId, Vacancy};
use parlor_log::LogError;

use crate::names::Names;
use crate::rows::RoomSummary;
use crate::secret::{self, Entropy};
use crate::store::Directory;
use crate::table::KeyedTable;
use crate::tables::{CODES, LEFT_ROOMS, LISTED, OPEN_ROOMS, SUMMARIES, VACANCIES};
use crate::wire::{ListedRoom, OwnRoom, OwnRooms};

const LISTED_SHOWN: usize = 100;
const OWN_ROOMS_PER_PAGE: usize = 100;
/// Of one user's rooms, only this many of the newest are looked at.
const MOST_OWN_ROOMS: usize = 10_000;
const VACANCIES_CONSIDERED: usize = 200;

#[derive(Clone)]
pub struct Lists(pub Directory);

impl Lists {
    /// Newest first.
    pub async fn listed(&self) -> Result<Vec<ListedRoom>, LogError> {
        let mut rooms = Vec::new();
        for (id, listing) in self.0.last(LISTED, &(), LISTED_SHOWN).await? {
            if listing.host.is_some() {
                rooms.push(self.describe(id, listing).await?);
            }
        }
        Ok(rooms)
    }

    pub async fn rooms_of(&self, user: &UserId, before: Option<RoomId>) -> Result<OwnRooms, LogError> {
        let mut ids = self.open_room_ids(user).await?;
        ids.retain(|id| before.as_ref().is_none_or(|before| id < before));
        let next = (ids.len() > OWN_ROOMS_PER_PAGE).then(|| ids[OWN_ROOMS_PER_PAGE - 1].clone());
        let mut rooms = Vec::new();
        for id in ids.into_iter().take(OWN_ROOMS_PER_PAGE) {
            if let Some(RoomSummary { lobby, options }) = self.0.get(SUMMARIES, &id).await? {
                let Summary { listing, matchmade, forked } = lobby;
                rooms.push(OwnRoom { room: self.describe(id, listing).await?, matchmade, forked, options });
            }
        }
        Ok(OwnRooms { rooms, next })
    }

    /// Whether the user is in this many unfinished rooms, or more.
    pub async fn is_in_rooms(&self, user: &UserId, count: usize) -> Result<bool, LogError> {
        Ok(self.ids_in(OPEN_ROOMS, user, count).await?.len() == count)
    }

    /// The unfinished rooms that the user is in, newest first.
    pub async fn open_room_ids(&self, user: &UserId) -> Result<Vec<RoomId>, LogError> {
        self.ids_in(OPEN_ROOMS, user, MOST_OWN_ROOMS).await
    }

    /// Those, and the unfinished rooms that the user was in.
    pub async fn known_room_ids(&self, user: &UserId) -> Result<Vec<RoomId>, LogError> {
        Ok([self.open_room_ids(user).await?, self.ids_in(LEFT_ROOMS, user, MOST_OWN_ROOMS).await?].concat())
    }

    /// Of the user's newest rooms, those in which they were matched with strangers for this game.
    pub async fn matched_room_ids(&self, user: &UserId, game: &str) -> Result<Vec<RoomId>, LogError> {
        let mut matched = Vec::new();
        for id in self.ids_in(OPEN_ROOMS, user, OWN_ROOMS_PER_PAGE).await? {
            let summary = self.0.get(SUMMARIES, &id).await?;
            matched.extend(
                summary.is_some_and(|it| it.lobby.matchmade && it.lobby.listing.game == game).then_some(id),
            );
        }
        Ok(matched)
    }

    /// Every unfinished room, oldest first.
    pub async fn all_open_room_ids(&self) -> Result<Vec<RoomId>, LogError> {
        let mut ids =
            Vec::from_iter(self.0.scan(CODES, &()).all().await?.into_iter().map(|(_, room)| room.id));
        ids.sort();
        ids.dedup();
        Ok(ids)
    }

    pub async fn vacancies(&self, game: &str) -> Result<Vec<Vacancy>, LogError> {
        let rows = self.0.last(VACANCIES, &game.to_owned(), VACANCIES_CONSIDERED).await?;
        Ok(rows.into_iter().map(|(_, vacancy)| vacancy).collect())
    }

    /// Takes a code as people type it: in any case, with spaces or hyphens.
    pub async fn find_code(&self, code: &str) -> Result<Option<Invitation>, LogError> {
        let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
        self.0.get(CODES, &code.to_ascii_uppercase()).await
    }

    /// Gives a short code that was free, and now leads to the invitation.
    pub async fn reserve_code(&self, invitation: &Invitation, entropy: &Entropy) -> Result<String, LogError> {
        loop {
            let code = secret::short_code(entropy());
            if self.0.edit(vec![CODES.create(&code, invitation)]).await? {
                return Ok(code);
            }
        }
    }

    async fn ids_in(
        &self,
        list: KeyedTable<(UserId, RoomId), ()>,
        user: &UserId,
        limit: usize,
    ) -> Result<Vec<RoomId>, LogError> {
        Ok(self.0.last(list, user, limit).await?.into_iter().map(|((_, id), ())| id).collect())
    }

    pub(crate) async fn describe(&self, id: RoomId, listing: Listing) -> Result<ListedRoom, LogError> {
        let Listing { game, status, host, players, seats, joinable } = listing;
        let host = match host {
            Some(host) => Names::fetch_one(&self.0, &host).await?,
            None => String::new(),
        };
        Ok(ListedRoom { id, game, status, host, players, seats, joinable })
    }
}
