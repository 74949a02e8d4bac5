//! What the operator does to rooms. It works from any node, since it reads the log or asks a room's owner.

use futures_util::future::try_join_all;
use parlor_core::Seq;
use parlor_lobby::{Invitation, Member, RoomId, Status, UserId};
use parlor_log::{Edit, Scan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::Names;
use crate::room::{Cause, Record};
use crate::{Call, Host, RoomCall, RoomError, Submission, keys, leaderboard, name_key, unused_key};

const ROOMS_PER_PAGE: usize = 200;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct OpenRooms {
    pub rooms: Vec<OpenRoom>,
    /// The `after` of the next page, if there is one.
    pub next: Option<RoomId>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct OpenRoom {
    pub id: RoomId,
    /// Null, like `status`, when the room's log cannot be read.
    pub game: Option<String>,
    pub status: Option<Status>,
    pub people: Vec<Occupant>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Occupant {
    pub id: UserId,
    pub name: String,
}

impl Host {
    /// The unfinished rooms, oldest first. None is woken.
    pub async fn open_rooms(&self, after: Option<RoomId>) -> Result<OpenRooms, RoomError> {
        let (mut codes, mut ids) = (Scan::new(self.log(), keys::CODES), Vec::new());
        while let Some(page) = codes.next_page().await? {
            let invitations = page.iter().filter_map(|(_, it)| serde_json::from_str::<Invitation>(it).ok());
            ids.extend(invitations.map(|it| it.id).filter(|id| Some(id) > after.as_ref()));
        }
        ids.sort();
        ids.dedup();
        let next = (ids.len() > ROOMS_PER_PAGE).then(|| ids[ROOMS_PER_PAGE - 1].clone());
        let mut rooms = Vec::new();
        for id in ids.into_iter().take(ROOMS_PER_PAGE) {
            rooms.extend(self.describe_room(id).await?);
        }
        Ok(OpenRooms { rooms, next })
    }

    /// Ends a room as if everyone had gone.
    pub async fn close_room(&self, id: RoomId) -> Result<(), RoomError> {
        let nobody = UserId("".into());
        self.call(Call::Room(id, RoomCall::Submit(nobody, Submission::Close))).await.map(drop)
    }

    /// Deletes a user's name, chat, lists of games and days played. No record changes.
    pub async fn erase(&self, user: &UserId) -> Result<(), RoomError> {
        // The name goes first, because rooms add nothing to the lists of a user who has none.
        self.log().edit(vec![Edit::Delete(name_key(user)), Edit::Delete(unused_key(user))]).await?;
        match &self.0.cluster {
            Some(cluster) => cluster.forget_name(user),
            None => self.0.forget_name(user.clone()).await,
        }
        let mut chat = Scan::new(self.log(), keys::CHAT);
        while let Some(page) = chat.next_page().await? {
            let authors = try_join_all(page.iter().map(|(key, _)| self.author_of(key))).await?;
            let own = page.into_iter().zip(authors).filter(|(_, author)| author.as_ref() == Some(user));
            self.log().edit(own.map(|((key, _), _)| Edit::Delete(key)).collect()).await?;
        }
        let part = format!("/{user}/");
        let lists = [keys::played_prefix, keys::open_rooms_prefix, keys::left_rooms_prefix]
            .map(|prefix| prefix(user));
        for prefix in lists.iter().map(String::as_str).chain([leaderboard::PREFIX]) {
            let mut entries = Scan::new(self.log(), prefix);
            while let Some(page) = entries.next_page().await? {
                let own = page.into_iter().filter(|(key, _)| key.contains(&part));
                self.log().edit(own.map(|(key, _)| Edit::Delete(key)).collect()).await?;
            }
        }
        Ok(())
    }

    async fn describe_room(&self, id: RoomId) -> Result<Option<OpenRoom>, RoomError> {
        let lobby = match self.0.archive.load(&id, Seq(u64::MAX)).await {
            Ok((room, _)) => room.lobby().clone(),
            Err(RoomError::NotFound) => return Ok(None),
            Err(RoomError::Stopped(_)) => {
                return Ok(Some(OpenRoom { id, game: None, status: None, people: Vec::new() }));
            }
            Err(error) => return Err(error),
        };
        let mut people = Vec::new();
        for user in lobby.members().iter().filter(|member| member.is_in_room()).filter_map(Member::user) {
            people.push(Occupant { id: user.clone(), name: Names::fetch_one(self.log(), user).await? });
        }
        Ok(Some(OpenRoom {
            id,
            game: Some(lobby.settings().game.clone()),
            status: Some(lobby.status()),
            people,
        }))
    }

    /// A message names only a player, whose seat may have been handed over since. Its record names the user.
    async fn author_of(&self, chat_key: &str) -> Result<Option<UserId>, RoomError> {
        let Some((room, seq)) = keys::parse_chat(chat_key) else { return Ok(None) };
        Ok(match self.input_at(&room, seq).await? {
            Some(Cause::Command { by, .. }) => Some(by),
            _ => None,
        })
    }

    async fn input_at(&self, room: &RoomId, seq: Seq) -> Result<Option<Cause>, RoomError> {
        let stored = self.log().read(room.0.clone(), Seq(seq.0.saturating_sub(1)), 1).await?;
        Ok(stored.first().and_then(|stored| Record::parse(stored, seq).ok()).map(|record| record.input))
    }
}
