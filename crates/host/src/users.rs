//! What a change to a user means for their rooms.

use parlor_lobby::{Command, Invitation, RoomId, UserId};
use parlor_log::Scan;

use crate::room_lists::MOST_OWN_ROOMS;
use crate::{Call, Host, RoomCall, RoomError, Submission, keys};

/// Someone may still be looking at the result of these.
const RECENT_GAMES: usize = 20;

impl Host {
    /// Whether this is the invitation of a room that is still on and admits people.
    pub async fn is_current(&self, Invitation { id, invite }: &Invitation) -> Result<bool, RoomError> {
        match self.call_for(Call::Room(id.clone(), RoomCall::CheckInvite(invite.clone()))).await {
            Err(error) if !error.is_passing() => Ok(false),
            answer => answer,
        }
    }

    /// So that no table waits for them.
    pub async fn leave_all_rooms(&self, user: &UserId) -> Result<(), RoomError> {
        self.submit_to_all(&keys::open_rooms_prefix(user), user, || Submission::Command(Command::Leave)).await
    }

    /// Replaces every invitation that a banned user knows, since any of them would let them register again.
    pub async fn renew_invitations_of(&self, user: &UserId) -> Result<(), RoomError> {
        for prefix in [keys::open_rooms_prefix(user), keys::left_rooms_prefix(user)] {
            self.submit_to_all(&prefix, user, || Submission::Banned).await?;
        }
        Ok(())
    }

    /// Rooms that are awake keep their members' names in memory, so the user's rooms are told of a new one.
    pub async fn note_new_name(&self, user: &UserId) -> Result<(), RoomError> {
        let mut rooms = self.rooms_under(keys::open_rooms_prefix(user), MOST_OWN_ROOMS).await?;
        rooms.extend(self.rooms_under(keys::left_rooms_prefix(user), MOST_OWN_ROOMS).await?);
        let played = keys::played_prefix(user);
        let recent = self.log().values(played.clone(), RECENT_GAMES).await?;
        rooms.extend(
            recent.iter().filter_map(|(key, _)| Some(keys::parse_ending(key.strip_prefix(&played)?)?.1)),
        );
        match &self.0.cluster {
            Some(cluster) => cluster.forget_name_in(&rooms, user),
            None => self.0.forget_name_in(rooms, user).await,
        }
        Ok(())
    }

    /// A room that refuses, or has stopped, is passed over. One that cannot be reached fails the call at its end.
    async fn submit_to_all(
        &self,
        prefix: &str,
        user: &UserId,
        submission: impl Fn() -> Submission,
    ) -> Result<(), RoomError> {
        let (mut rooms, mut outcome) = (Scan::new(self.log(), prefix), Ok(()));
        while let Some(page) = rooms.next_page().await? {
            for (key, _) in page {
                let call = RoomCall::Submit(user.clone(), submission());
                match self.call(Call::Room(RoomId(key[prefix.len()..].into()), call)).await {
                    Err(error) if error.is_passing() => outcome = Err(error),
                    _ => {}
                }
            }
        }
        outcome
    }
}
