//! Making, joining, changing and deleting a club. Callers check what people type before it gets here.

use std::collections::HashSet;

use parlor_club::{Club, ClubChange, ClubRole, NewPayment, SettingsChange};
use parlor_core::Rejection;
use parlor_lobby::{ClubId, UserId};
use parlor_log::Edit;

use super::error::ClubError;
use super::store::{Clubs, Loaded, listed_users};
use super::wire::ClubInvitation;
use crate::key::{Inverted, Number};
use crate::secret::{random_text, system_time};
use crate::store::too_many_writers;
use crate::tables::{CLUB_NIGHTS, CLUB_PAYMENTS, CLUB_ROOMS, CLUBS, CLUBS_BY_USER, NAMES};

pub(super) const MOST_CLUBS_PER_USER: usize = 50;
const ID_LENGTH: usize = 16;
/// 130 bits.
const INVITE_LENGTH: usize = 26;

impl Clubs {
    pub async fn create(&self, founder: &UserId, name: String) -> Result<ClubInvitation, ClubError> {
        self.check_list_has_space(founder).await?;
        let (id, invite) = (ClubId(random_text(ID_LENGTH).into()), random_text(INVITE_LENGTH));
        let club = Club::new(name, invite.clone(), founder.clone());
        let mut edits = self.list_changes(&id, HashSet::new(), listed_users(&club)).await?;
        edits.push(CLUBS.put(&id, &club));
        self.0.edit(edits).await?;
        Ok(ClubInvitation { id, invite })
    }

    pub async fn join(
        &self,
        id: &ClubId,
        user: &UserId,
        invite: Option<&str>,
    ) -> Result<ClubRole, ClubError> {
        let join = |mut club: Club| async move {
            if club.role_of(user) == ClubRole::Visitor {
                self.check_list_has_space(user).await?;
            }
            club.join(user, invite)?;
            Ok((club, Vec::new()))
        };
        Ok(self.update(id, user, join).await?.role_of(user))
    }

    pub async fn change(&self, id: &ClubId, user: &UserId, change: &ClubChange) -> Result<(), ClubError> {
        let apply = |before: Club| async move {
            let mut club = before.clone();
            club.change(user, change.clone(), system_time())?;
            self.check_subjects(id, before, change).await?;
            Ok((club, Vec::new()))
        };
        self.update(id, user, apply).await.map(drop)
    }

    pub async fn save_settings(
        &self,
        id: &ClubId,
        user: &UserId,
        change: &SettingsChange,
    ) -> Result<(), ClubError> {
        let save = |mut club: Club| async move {
            club.require_admin(user)?;
            club.settings.change(change.clone())?;
            Ok((club, Vec::new()))
        };
        self.update(id, user, save).await.map(drop)
    }

    pub async fn pay(&self, id: &ClubId, user: &UserId, new: &NewPayment) -> Result<(), ClubError> {
        let pay = |mut club: Club| async move {
            club.require_member(user)?;
            let (user, new) = (user.clone(), new.clone());
            let payment =
                self.with_books(id, club.clone(), move |books| books.pay(&user, &new, system_time()));
            let Some(payment) = payment.await? else { return Ok((club, Vec::new())) };
            club.payments = payment.number;
            Ok((club, vec![CLUB_PAYMENTS.put(&(id.clone(), Number(payment.number)), &payment)]))
        };
        self.update(id, user, pay).await.map(drop)
    }

    /// Undoing it again has no effect.
    pub async fn undo_payment(&self, id: &ClubId, user: &UserId, number: u32) -> Result<(), ClubError> {
        let undo = |club: Club| async move {
            club.require_member(user)?;
            let key = (id.clone(), Number(number));
            let missing = || Rejection::invalid("no_such_payment", "The club has no such payment.");
            let mut payment = self.0.get(CLUB_PAYMENTS, &key).await?.ok_or_else(missing)?;
            club.require_party(user, [&payment.from, &payment.to])?;
            payment.undone_by.get_or_insert_with(|| user.clone());
            Ok((club, vec![CLUB_PAYMENTS.put(&key, &payment)]))
        };
        self.update(id, user, undo).await.map(drop)
    }

    /// A banned user still has the links of their clubs, which would let them register again.
    pub async fn require_approval_in_clubs_of(&self, user: &UserId) -> Result<(), ClubError> {
        for ((_, id), ()) in self.0.scan(CLUBS_BY_USER, user).all().await? {
            let require = |mut club: Club| async move {
                club.needs_approval = true;
                Ok((club, Vec::new()))
            };
            match self.update(&id, user, require).await {
                Ok(_) | Err(ClubError::NotFound) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// The club and its books go in one write, so that a crash leaves all of it or none.
    pub async fn delete(&self, id: &ClubId, user: &UserId) -> Result<(), ClubError> {
        let Loaded { club, unchanged } = self.load(id, Some(user)).await?;
        club.require_admin(user)?;
        if !self.0.last(CLUB_ROOMS, id, 1).await?.is_empty() {
            return Err(
                Rejection::conflict("game_running", "End the club's games before you delete it.").into()
            );
        }
        let mut edits: Vec<Edit> = vec![unchanged, CLUBS.delete(id)];
        edits.extend(self.list_changes(id, listed_users(&club), HashSet::new()).await?);
        edits
            .extend(self.0.scan(CLUB_NIGHTS, id).all().await?.iter().map(|(key, _)| CLUB_NIGHTS.delete(key)));
        edits.extend(
            self.0.scan(CLUB_PAYMENTS, id).all().await?.iter().map(|(key, _)| CLUB_PAYMENTS.delete(key)),
        );
        if self.0.edit(edits).await? { Ok(()) } else { Err(too_many_writers().into()) }
    }

    /// An admin may name only the club's own nights, and people who have joined it, asked to, or played in it.
    async fn check_subjects(&self, id: &ClubId, club: Club, change: &ClubChange) -> Result<(), ClubError> {
        if let ClubChange::CountNight { room, finished_at, .. } = change
            && !self.0.has(CLUB_NIGHTS, &(id.clone(), Inverted(*finished_at), room.clone())).await?
        {
            return Err(Rejection::invalid("no_such_night", "The club has no such night.").into());
        }
        let mut visitors = Vec::new();
        for person in change.people() {
            // An erased user's results must not get a name again.
            if matches!(change, ClubChange::Merge { .. }) && !self.0.has(NAMES, person).await? {
                return Err(Club::no_such_person().into());
            }
            visitors.extend((!club.has_entry(person)).then(|| person.clone()));
        }
        if visitors.is_empty() {
            return Ok(());
        }
        self.with_books(id, club, move |books| {
            let known = books.users();
            visitors
                .iter()
                .all(|visitor| known.contains(&visitor))
                .then_some(())
                .ok_or_else(Club::no_such_person)
        })
        .await
    }

    async fn check_list_has_space(&self, user: &UserId) -> Result<(), ClubError> {
        if self.0.last(CLUBS_BY_USER, user, MOST_CLUBS_PER_USER).await?.len() < MOST_CLUBS_PER_USER {
            return Ok(());
        }
        let message = format!("You are in {MOST_CLUBS_PER_USER} clubs. Leave one first.");
        Err(Rejection::conflict("too_many_clubs", message).with("most", MOST_CLUBS_PER_USER).into())
    }
}
