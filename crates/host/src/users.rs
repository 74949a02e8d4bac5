//! What a change to a user means for their rooms.

use std::sync::Arc;

use parlor_directory::{Directory, Lists, PastGameLists, Removal};
use parlor_lobby::{Command, RoomId, UserId};

use crate::api::{Rooms, Submission};
use crate::error::HostError;

pub struct UserRooms {
    pub rooms: Arc<dyn Rooms>,
    pub directory: Directory,
}

impl UserRooms {
    /// Takes the user out of every room, so that no game waits for them.
    pub async fn leave_all(&self, user: &UserId) -> Result<(), HostError> {
        self.submit_to_all(self.lists().open_room_ids(user).await?, user, Submission::Command(Command::Leave))
            .await
    }

    /// Replaces every invitation that a banned user knows, since any of them would let them register again.
    pub async fn renew_invitations(&self, user: &UserId) -> Result<(), HostError> {
        self.submit_to_all(self.lists().known_room_ids(user).await?, user, Submission::Banned).await
    }

    /// Recent games are told too, since someone may still be looking at their results.
    pub async fn announce_new_name(&self, user: &UserId) -> Result<(), HostError> {
        let mut rooms = self.lists().known_room_ids(user).await?;
        rooms.extend(PastGameLists(self.directory.clone()).recent_room_ids(user).await?);
        self.rooms.forget_name(user, Some(rooms)).await;
        Ok(())
    }

    /// Deletes all that is personal of a banned user.
    pub async fn erase(&self, user: &UserId) -> Result<(), HostError> {
        let removal = Removal(self.directory.clone());
        removal.erase_name(user).await?;
        self.rooms.forget_name(user, None).await;
        Ok(removal.erase(user).await?)
    }

    fn lists(&self) -> Lists {
        Lists(self.directory.clone())
    }

    /// A room that refuses, or has stopped, is passed over. One that cannot be reached fails the call at its end.
    async fn submit_to_all(
        &self,
        rooms: Vec<RoomId>,
        user: &UserId,
        submission: Submission,
    ) -> Result<(), HostError> {
        let mut outcome = Ok(());
        for id in rooms {
            match self.rooms.submit(&id, user, submission.clone()).await {
                Err(error) if error.is_retryable() => outcome = Err(error),
                _ => {}
            }
        }
        outcome
    }
}
