use parlor_directory::Lists;
use parlor_lobby::{Command, Invitation, UserId, rooms_to_try};
use parlor_room::wire::RoomLobby;

use super::local::{Anywhere, LocalNewRooms};
use crate::api::{Blueprint, Submission};
use crate::error::HostError;

impl LocalNewRooms {
    /// See [`NewRooms::find_match`](crate::NewRooms::find_match).
    pub async fn find_match_in(
        &self,
        anywhere: Anywhere<'_>,
        user: &UserId,
        game: String,
    ) -> Result<Invitation, HostError> {
        // One at a time, or people who arrive together would each open a room.
        let _turn = self.matchmaking_locks.of(&game).lock_owned().await;
        let lists = Lists(self.rooms.0.archive.directory.clone());
        for id in lists.matched_room_ids(user, &game).await? {
            let Ok(RoomLobby { membership: lobby, .. }) =
                anywhere.rooms.preview(&id, Some(user.clone()), None).await
            else {
                continue;
            };
            let is_seated =
                lobby.members.iter().any(|member| Some(member.player) == lobby.you && member.seat.is_some());
            if let Some(invite) = lobby.invite.filter(|_| is_seated && lobby.ending.is_none()) {
                return Ok(Invitation { id, invite });
            }
        }
        for invitation in rooms_to_try(lists.vacancies(&game).await?, self.rooms.0.now()) {
            let join = Submission::Command(Command::join(Some(invitation.invite.clone())));
            match anywhere.rooms.submit(&invitation.id, user, join).await {
                Ok(_) => return Ok(invitation),
                Err(error @ (HostError::Unavailable | HostError::Moved)) => return Err(error),
                Err(_) => {}
            }
        }
        anywhere.new_rooms.open(user, Blueprint { matchmade: true, ..Blueprint::new(game) }).await
    }
}
