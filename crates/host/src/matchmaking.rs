use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_lobby::{Command, Invitation, UserId, rooms_to_try};

use crate::{Blueprint, Call, Host, RoomCall, RoomError, Submission, keys};

const VACANCIES_CONSIDERED: usize = 200;

/// One for each game, so that a slow service holds up only its own players.
#[derive(Default)]
pub(crate) struct Turnstiles(Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>);

impl Turnstiles {
    fn of(&self, game: &str) -> Arc<tokio::sync::Mutex<()>> {
        let mut turnstiles = self.0.lock();
        turnstiles.retain(|_, turnstile| Arc::strong_count(turnstile) > 1);
        turnstiles.entry(game.to_owned()).or_default().clone()
    }
}

impl Host {
    /// Seats the user with strangers, or in a new room that strangers will be sent to. Someone who
    /// already has a seat in such a room gets that room again.
    pub async fn find_match(&self, user: &UserId, game: String) -> Result<Invitation, RoomError> {
        // One at a time, or people who arrive together would each open a room.
        let _turn = self.0.matchmaking.of(&game).lock_owned().await;
        for (id, lobby) in self.lobbies_of(user).await? {
            let is_seated =
                lobby.members.iter().any(|member| Some(member.player) == lobby.you && member.seat.is_some());
            if let Some(invite) = lobby
                .invite
                .filter(|_| is_seated && lobby.matchmade && lobby.game == game && lobby.ending.is_none())
            {
                return Ok(Invitation { id, invite });
            }
        }
        let stored = self.log().last(keys::vacancies_prefix(&game), VACANCIES_CONSIDERED).await?;
        let vacancies = stored.iter().filter_map(|(_, vacancy)| serde_json::from_str(vacancy).ok()).collect();
        for invitation in rooms_to_try(vacancies, self.0.now()) {
            let join = Submission::Command(Command::Join { invite: Some(invitation.invite.clone()) });
            match self.call(Call::Room(invitation.id.clone(), RoomCall::Submit(user.clone(), join))).await {
                Ok(_) => return Ok(invitation),
                Err(RoomError::Unavailable) => return Err(RoomError::Unavailable),
                Err(_) => {}
            }
        }
        self.call_for(Call::Open(user.clone(), Blueprint { matchmade: true, ..Blueprint::new(game) })).await
    }
}
