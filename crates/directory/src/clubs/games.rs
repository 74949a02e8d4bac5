//! Whether a new room may belong to a club.

use parlor_club::{Club, ClubRole};
use parlor_core::Rejection;
use parlor_lobby::{ClubId, UserId};

use super::error::ClubError;
use super::store::Clubs;
use crate::tables::CLUB_ROOMS;

pub(super) const MOST_RUNNING: usize = 20;

impl Clubs {
    /// Any member may start a game.
    pub async fn check_new_game(&self, id: &ClubId, maker: &UserId) -> Result<(), ClubError> {
        self.check_space(id, self.load_as_member(id, maker).await?).await
    }

    /// Whether "play again" stays in the club. A visitor may ask for it, if a member is in the room too.
    pub async fn keeps_rematch(
        &self,
        id: &ClubId,
        asker: &UserId,
        others: &[UserId],
    ) -> Result<bool, ClubError> {
        let club = match self.load(id, None).await {
            Err(ClubError::NotFound) => return Ok(false),
            loaded => loaded?.club,
        };
        let has_member = others.iter().chain([asker]).any(|user| club.role_of(user).is_member());
        if !has_member || club.role_of(asker) == ClubRole::Removed {
            return Ok(false);
        }
        self.check_space(id, club).await.map(|()| true)
    }

    async fn check_space(&self, id: &ClubId, club: Club) -> Result<(), ClubError> {
        if self.0.last(CLUB_ROOMS, id, MOST_RUNNING).await?.len() == MOST_RUNNING {
            let message = format!("This club has {MOST_RUNNING} unfinished games. End one first.");
            return Err(Rejection::conflict("too_many_rooms", message)
                .with("reason", "club")
                .with("most", MOST_RUNNING)
                .into());
        }
        self.with_books(id, club, |books| books.check_space()).await
    }
}
