//! Finding or making the room that follows a finished one.

use parlor_lobby::{Command, Ending, Invitation, LobbyView, Rematch, RoomId, Status, UserId};

use crate::live::{Next, Query};
use crate::{Call, DirectoryCall, Host, RoomCall, RoomError, Submission, opening};

/// How many finished rooms are followed to find the one where the others are playing now.
const MOST_ROOMS_FOLLOWED: usize = 20;

/// Where a finished room's next room leads.
enum Destination {
    Open(Invitation),
    /// It goes on, but not for this user.
    Closed,
    /// With the latest of the later rooms that was played, if there is one.
    Ended(Option<Invitation>),
}

impl Host {
    /// With `together`, everyone comes along in their seats under the same host, and strangers go back to
    /// matchmaking. Without it, a player opens the next room alone, as its host. A spectator never does.
    pub async fn play_again(
        &self,
        id: &RoomId,
        user: &UserId,
        together: bool,
    ) -> Result<Invitation, RoomError> {
        // One at a time, or people who ask together would each open a room.
        let _turn = self.0.rematch_locks.of(&id.0).lock_owned().await;
        let next = async || self.ask(id, |reply| Query::Next(user.clone(), reply)).await;
        let Next { made, mut blueprint, rematch, is_player } = next().await?;
        let company = match rematch {
            _ if is_player && !together => None,
            Rematch::Together(company) => Some(company),
            Rematch::Match => {
                let (user, game) = (user.clone(), blueprint.game);
                return self.call_for(Call::Directory(DirectoryCall::Match { user, game })).await;
            }
        };
        match self.follow(made.clone(), user).await? {
            Destination::Open(invitation) => return Ok(invitation),
            Destination::Closed => return self.open(user, blueprint).await,
            Destination::Ended(Some(latest)) if company.is_some() => {
                // The others will ask in the room where they played last, so the next one must be named there.
                let watch = Submission::Command(Command::Watch { invite: Some(latest.invite) });
                self.call(Call::Room(latest.id.clone(), RoomCall::Submit(user.clone(), watch))).await?;
                return self.call_for(Call::Room(latest.id, RoomCall::PlayAgainTogether(user.clone()))).await;
            }
            Destination::Ended(_) => {}
        }
        if company.is_some() {
            blueprint.bots.clear();
        }
        let mine = opening::open(&self.0, user, blueprint, company.map(opening::Origin::Rematch)).await?;
        let name_it = Command::PlayAgain { next: mine.clone(), replaces: made.map(|made| made.id) };
        self.submit(id, user, Submission::Command(name_it)).await?;
        match next().await?.made {
            // Another node owned this room a moment ago, and was quicker.
            Some(first) if first != mine => self.close_room(mine.id).await.map(|()| first),
            _ => Ok(mine),
        }
    }

    async fn follow(&self, mut next: Option<Invitation>, user: &UserId) -> Result<Destination, RoomError> {
        let mut last_played = None;
        for _ in 0..MOST_ROOMS_FOLLOWED {
            let Some(room) = next else { break };
            let preview = RoomCall::Preview { user: Some(user.clone()), invite: Some(room.invite.clone()) };
            next = match self.call_for::<LobbyView>(Call::Room(room.id.clone(), preview)).await {
                Ok(lobby) if lobby.status == Status::Finished => {
                    if lobby.ending != Some(Ending::Abandoned) {
                        last_played = Some(room);
                    }
                    lobby.next
                }
                Ok(_) => return Ok(Destination::Open(room)),
                Err(error) if error.is_passing() => return Err(error),
                Err(RoomError::Refused(_)) => return Ok(Destination::Closed),
                Err(_) => None,
            };
        }
        Ok(Destination::Ended(last_played))
    }
}
