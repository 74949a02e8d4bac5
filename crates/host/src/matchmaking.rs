use parlor_lobby::{Command, Invitation, LobbyView, UserId, rooms_to_try};

use crate::{Blueprint, Call, Host, RoomCall, RoomError, Submission, keys};

const VACANCIES_CONSIDERED: usize = 200;
const OWN_ROOMS_CONSIDERED: usize = 100;

impl Host {
    /// Seats the user with strangers, or in a new room that strangers will be sent to. Someone who
    /// already has a seat in such a room gets that room again.
    pub async fn find_match(&self, user: &UserId, game: String) -> Result<Invitation, RoomError> {
        // One at a time, or people who arrive together would each open a room.
        let _turn = self.0.matchmaking_locks.of(&game).lock_owned().await;
        for id in self.rooms_under(keys::open_rooms_prefix(user), OWN_ROOMS_CONSIDERED).await? {
            let summary = self.summary(&id).await?;
            if !summary.is_some_and(|it| it.lobby.matchmade && it.lobby.listing.game == game) {
                continue;
            }
            let preview = RoomCall::Preview { user: Some(user.clone()), invite: None };
            let Ok(lobby) = self.call_for::<LobbyView>(Call::Room(id.clone(), preview)).await else {
                continue;
            };
            let is_seated =
                lobby.members.iter().any(|member| Some(member.player) == lobby.you && member.seat.is_some());
            if let Some(invite) = lobby.invite.filter(|_| is_seated && lobby.ending.is_none()) {
                return Ok(Invitation { id, invite });
            }
        }
        let stored = self.log().last(keys::vacancies_prefix(&game), VACANCIES_CONSIDERED).await?;
        let vacancies = stored.iter().filter_map(|(_, vacancy)| serde_json::from_str(vacancy).ok()).collect();
        for invitation in rooms_to_try(vacancies, self.0.now()) {
            let join = Submission::Command(Command::join(Some(invitation.invite.clone())));
            match self.call(Call::Room(invitation.id.clone(), RoomCall::Submit(user.clone(), join))).await {
                Ok(_) => return Ok(invitation),
                Err(RoomError::Unavailable) => return Err(RoomError::Unavailable),
                Err(_) => {}
            }
        }
        self.call_for(Call::Open(user.clone(), Blueprint { matchmade: true, ..Blueprint::new(game) })).await
    }
}
