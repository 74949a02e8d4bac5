//! What the operator does to rooms. It works from any node, since it reads the log or asks a room's owner.

use futures_util::future::try_join_all;
use parlor_core::Seq;
use parlor_lobby::{Command, Invitation, Member, RoomId, Status, UserId};
use parlor_log::{Edit, Scan};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::history::Names;
use crate::room::{Cause, Record};
use crate::{Call, Host, RoomCall, RoomError, Submission, keys, leaderboard, name_key};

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

    /// Whether this is the invitation of a room that has not finished. Unlike joining, a listed room needs it too.
    pub async fn is_current(&self, invitation: &Invitation) -> Result<bool, RoomError> {
        let Some(Cause::Create(creation)) = self.input_at(&invitation.id, Seq(1)).await? else {
            return Ok(false);
        };
        let digest = |it: &Invitation| Sha256::digest(&it.invite);
        match self.find_code(&creation.settings.code).await {
            Err(RoomError::NotFound) => Ok(false),
            current => current.map(|current| digest(&current) == digest(invitation)),
        }
    }

    /// So that no table waits for them. A room that refuses, or has stopped, is passed over.
    pub async fn leave_all_rooms(&self, user: &UserId) -> Result<(), RoomError> {
        let prefix = keys::open_rooms_prefix(user);
        let mut rooms = Scan::new(self.log(), &prefix);
        while let Some(page) = rooms.next_page().await? {
            for (key, _) in page {
                let leave = RoomCall::Submit(user.clone(), Submission::Command(Command::Leave));
                match self.call(Call::Room(RoomId(key[prefix.len()..].into()), leave)).await {
                    Err(error) if error.is_passing() => return Err(error),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Deletes a user's name, chat, lists of games and days played. No record changes.
    pub async fn erase(&self, user: &UserId) -> Result<(), RoomError> {
        let mut chat = Scan::new(self.log(), keys::CHAT);
        while let Some(page) = chat.next_page().await? {
            let authors = try_join_all(page.iter().map(|(key, _)| self.author_of(key))).await?;
            let own = page.into_iter().zip(authors).filter(|(_, author)| author.as_ref() == Some(user));
            self.log().edit(own.map(|((key, _), _)| Edit::Delete(key)).collect()).await?;
        }
        let part = format!("/{user}/");
        for prefix in [&keys::played_prefix(user), &keys::open_rooms_prefix(user), leaderboard::PREFIX] {
            let mut entries = Scan::new(self.log(), prefix);
            while let Some(page) = entries.next_page().await? {
                let own = page.into_iter().filter(|(key, _)| key.contains(&part));
                self.log().edit(own.map(|(key, _)| Edit::Delete(key)).collect()).await?;
            }
        }
        self.log().edit(vec![Edit::Delete(name_key(user))]).await?;
        match &self.0.cluster {
            Some(cluster) => cluster.forget_name(user),
            None => self.0.forget_name(user.clone()).await,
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
