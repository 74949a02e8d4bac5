//! Loading a club, and storing a change only if nobody else has made one meanwhile.

use std::collections::HashSet;

use parlor_club::{Books, Club, ClubRole, Night};
use parlor_core::Rejection;
use parlor_lobby::{ClubId, UserId};
use parlor_log::{Edit, LogError};

use super::error::ClubError;
use crate::accounts::Accounts;
use crate::store::{Directory, MOST_ATTEMPTS, too_many_writers};
use crate::tables::{CLUB_NIGHTS, CLUB_PAYMENTS, CLUBS, CLUBS_BY_USER, NAMES, UNUSED_GUESTS};

#[derive(Clone)]
pub struct Clubs(pub Directory);

/// A club as it was read.
pub(super) struct Loaded {
    pub club: Club,
    /// It fails a write if the club has changed since.
    pub unchanged: Edit,
}

impl Clubs {
    pub(super) async fn load(&self, id: &ClubId, reader: Option<&UserId>) -> Result<Loaded, ClubError> {
        let (club, unchanged) = self.0.get_for_update(CLUBS, id).await?;
        let mut club = club.ok_or(ClubError::NotFound)?;
        if reader.is_some_and(|reader| club.role_of(reader) == ClubRole::Member) {
            self.replace_lost_admins(&mut club).await?;
        }
        Ok(Loaded { club, unchanged })
    }

    pub(super) async fn load_as_member(&self, id: &ClubId, user: &UserId) -> Result<Club, ClubError> {
        let club = self.load(id, Some(user)).await?.club;
        club.require_member(user)?;
        Ok(club)
    }

    /// Adds the nights and the payments, and has `read` work on them off the rooms' threads.
    pub(super) async fn with_books<T: Send + 'static>(
        &self,
        id: &ClubId,
        club: Club,
        read: impl FnOnce(Books) -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, ClubError> {
        let nights = self.0.scan(CLUB_NIGHTS, id).all().await?;
        let nights: Vec<Night> = nights.into_iter().rev().map(|(_, night)| night).collect();
        let payments = self.0.scan(CLUB_PAYMENTS, id).all().await?.into_iter().map(|(_, payment)| payment);
        // A payment that was stored after the club was read belongs to the next reading.
        let payments = payments.filter(|payment| payment.number <= club.payments).collect();
        off_thread(move || read(Books::new(club, nights, payments))).await
    }

    /// `change` may give other rows for the same write. It is called again if another writer was quicker.
    pub(super) async fn update<F: Future<Output = Result<(Club, Vec<Edit>), ClubError>>>(
        &self,
        id: &ClubId,
        user: &UserId,
        change: impl Fn(Club) -> F,
    ) -> Result<Club, ClubError> {
        for _ in 0..MOST_ATTEMPTS {
            let Loaded { club: before, unchanged } = self.load(id, Some(user)).await?;
            let (mut club, rows) = change(before.clone()).await?;
            if club == before && rows.is_empty() {
                return Ok(club);
            }
            club.revision += 1;
            let lists = self.list_changes(id, listed_users(&before), listed_users(&club)).await?;
            if self.0.edit([vec![unchanged, CLUBS.put(id, &club)], lists, rows].concat()).await? {
                return Ok(club);
            }
        }
        Err(too_many_writers().into())
    }

    /// Keeps each user's own list of clubs in step. A guest who is in a club is kept for good.
    pub(super) async fn list_changes(
        &self,
        id: &ClubId,
        before: HashSet<UserId>,
        after: HashSet<UserId>,
    ) -> Result<Vec<Edit>, LogError> {
        let key = |user: &UserId| (user.clone(), id.clone());
        let mut edits =
            Vec::from_iter(before.difference(&after).map(|user| CLUBS_BY_USER.delete(&key(user))));
        for user in after.difference(&before) {
            if self.0.has(NAMES, user).await? {
                edits.extend([CLUBS_BY_USER.put(&key(user), &()), UNUSED_GUESTS.delete(user)]);
            }
        }
        Ok(edits)
    }

    /// When every admin is erased, banned, or a guest with no token left, the longest-standing member is one.
    /// This is worked out at each reading, so that erasing and expiry need not know of clubs.
    async fn replace_lost_admins(&self, club: &mut Club) -> Result<(), ClubError> {
        let accounts = Accounts::new(self.0.clone());
        let mut candidates = Vec::from_iter(club.users_with(|role| role == ClubRole::Admin).cloned());
        candidates.extend(club.users_with(|role| role == ClubRole::Member).cloned());
        for user in candidates {
            if accounts.can_return(&user).await? {
                return Ok(club.set_role(&user, ClubRole::Admin)?);
            }
        }
        Ok(())
    }
}

/// Those who have the club in their own list.
pub(super) fn listed_users(club: &Club) -> HashSet<UserId> {
    club.users_with(|role| role.is_member() || role == ClubRole::Applicant).cloned().collect()
}

pub(super) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
) -> Result<T, ClubError> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|error| LogError::Store(error.to_string()))??)
}
