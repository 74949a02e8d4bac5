//! Finding or making the room that follows a finished one.

use parlor_directory::{Accounts, Clubs};
use parlor_lobby::{Command, Company, Ending, Invitation, Rematch, RoomId, Status, UserId};

use super::local::{Anywhere, LocalNewRooms};
use crate::api::{Blueprint, Rooms, Submission};
use crate::error::HostError;
use crate::opening::Origin;
use crate::request::{Next, Query};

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

impl LocalNewRooms {
    /// See [`NewRooms::play_again`](crate::NewRooms::play_again). The finished room must be this process's.
    pub async fn play_again_in(
        &self,
        anywhere: Anywhere<'_>,
        id: &RoomId,
        user: &UserId,
        together: bool,
    ) -> Result<Invitation, HostError> {
        // One at a time, or people who ask together would each open a room.
        let _turn = self.rematch_locks.of(&id.0).lock_owned().await;
        let next = || self.rooms.ask(id, |reply| Query::Next(user.clone(), reply));
        let Next { made, mut blueprint, rematch, is_player } = next().await?;
        let others = match &rematch {
            Rematch::Together(company) => Vec::from_iter(company.users().cloned()),
            Rematch::Match => Vec::new(),
        };
        let mut company = match rematch {
            _ if is_player && !together => None,
            Rematch::Together(company) => Some(company),
            Rematch::Match => return anywhere.new_rooms.find_match(user, blueprint.game).await,
        };
        match follow(anywhere.rooms, made.clone(), user).await? {
            Destination::Open(invitation) => return Ok(invitation),
            Destination::Closed => {
                self.check_club(&mut blueprint, user, &[]).await?;
                return self.store_new(user, blueprint, None).await;
            }
            Destination::Ended(Some(latest)) if company.is_some() => {
                // The others will ask in the room where they played last, so the next one must be named there.
                let watch = Submission::Command(Command::Watch { invite: Some(latest.invite) });
                anywhere.rooms.submit(&latest.id, user, watch).await?;
                return anywhere.new_rooms.play_again(&latest.id, user, true).await;
            }
            Destination::Ended(_) => {}
        }
        if let Some(company) = &mut company {
            blueprint.bots.clear();
            self.leave_out_lost_users(company, user).await?;
        }
        self.check_club(&mut blueprint, user, &others).await?;
        let mine = self.store_new(user, blueprint, company.map(Origin::Rematch)).await?;
        let name_it = Command::PlayAgain { next: mine.clone(), replaces: made.map(|made| made.id) };
        self.rooms.submit(id, user, Submission::Command(name_it)).await?;
        match next().await?.made {
            // Another node owned this room a moment ago, and was quicker.
            Some(first) if first != mine => {
                anywhere.rooms.submit(&mine.id, user, Submission::Close).await.map(|_| first)
            }
            _ => Ok(mine),
        }
    }

    /// Takes the next room out of its club if these people may not play in it.
    async fn check_club(
        &self,
        blueprint: &mut Blueprint,
        asker: &UserId,
        others: &[UserId],
    ) -> Result<(), HostError> {
        if let Some(club) = &blueprint.club
            && !Clubs(self.rooms.0.archive.directory.clone()).keeps_rematch(club, asker, others).await?
        {
            blueprint.club = None;
        }
        Ok(())
    }

    /// A finished room keeps its members, also those who have since logged out for good, or been banned or erased.
    async fn leave_out_lost_users(&self, company: &mut Company, asker: &UserId) -> Result<(), HostError> {
        let (accounts, mut lost) = (Accounts::new(self.rooms.0.archive.directory.clone()), Vec::new());
        for user in Vec::from_iter(company.users().filter(|user| *user != asker).cloned()) {
            if !accounts.can_return(&user).await? {
                lost.push(user);
            }
        }
        company.leave_out(&lost);
        Ok(())
    }
}

async fn follow(
    rooms: &dyn Rooms,
    mut next: Option<Invitation>,
    user: &UserId,
) -> Result<Destination, HostError> {
    let mut last_played = None;
    for _ in 0..MOST_ROOMS_FOLLOWED {
        let Some(room) = next else { break };
        next = match rooms
            .preview(&room.id, Some(user.clone()), Some(room.invite.clone()))
            .await
            .map(|it| it.membership)
        {
            Ok(lobby) if lobby.status == Status::Finished => {
                if lobby.ending != Some(Ending::Abandoned) {
                    last_played = Some(room);
                }
                lobby.next
            }
            Ok(_) => return Ok(Destination::Open(room)),
            Err(error) if error.is_retryable() => return Err(error),
            Err(HostError::Refused(_)) => return Ok(Destination::Closed),
            Err(_) => None,
        };
    }
    Ok(Destination::Ended(last_played))
}
