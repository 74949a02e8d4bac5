//! The operator's list of unfinished rooms. It reads the log, so it works from any node.

use parlor_directory::{Lists, Names};
use parlor_lobby::{Member, RoomId, Status, UserId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::reading::{Archive, LATEST};
use crate::error::HostError;

const ROOMS_PER_PAGE: usize = 200;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct OpenRooms {
    pub rooms: Vec<OpenRoom>,
    /// The `after` of the next page, if there is one.
    pub next: Option<RoomId>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct OpenRoom {
    pub id: RoomId,
    /// Null, like `status`, when the room's log cannot be read.
    pub game: Option<String>,
    pub status: Option<Status>,
    pub people: Vec<Occupant>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct Occupant {
    pub id: UserId,
    pub name: String,
}

impl Archive {
    /// The unfinished rooms, oldest first. None is woken.
    pub async fn open_rooms(&self, after: Option<RoomId>) -> Result<OpenRooms, HostError> {
        let mut ids = Lists(self.directory.clone()).all_open_room_ids().await?;
        ids.retain(|id| Some(id) > after.as_ref());
        let next = (ids.len() > ROOMS_PER_PAGE).then(|| ids[ROOMS_PER_PAGE - 1].clone());
        let mut rooms = Vec::new();
        for id in ids.into_iter().take(ROOMS_PER_PAGE) {
            rooms.extend(self.describe_room(id).await?);
        }
        Ok(OpenRooms { rooms, next })
    }

    async fn describe_room(&self, id: RoomId) -> Result<Option<OpenRoom>, HostError> {
        let lobby = match self.load(&id, LATEST).await {
            Ok(room) => room.lobby().clone(),
            Err(HostError::NotFound) => return Ok(None),
            Err(HostError::Stopped(_)) => {
                return Ok(Some(OpenRoom { id, game: None, status: None, people: Vec::new() }));
            }
            Err(error) => return Err(error),
        };
        let mut people = Vec::new();
        for user in lobby.members().iter().filter(|member| member.is_in_room()).filter_map(Member::user) {
            people.push(Occupant { id: user.clone(), name: Names::fetch_one(&self.directory, user).await? });
        }
        Ok(Some(OpenRoom {
            id,
            game: Some(lobby.settings().game.clone()),
            status: Some(lobby.status()),
            people,
        }))
    }
}
