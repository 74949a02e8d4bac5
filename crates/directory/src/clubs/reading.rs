//! What a club shows. Reading wakes no room.

use futures_util::future::try_join_all;
use parlor_club::{Books, ClubRole, CsvFile, Person, Selection, UserNames};
use parlor_core::Rejection;
use parlor_lobby::{ClubId, RoomId, UserId};
use parlor_log::LogError;

use super::changes::MOST_CLUBS_PER_USER;
use super::error::ClubError;
use super::games::MOST_RUNNING;
use super::store::{Clubs, off_thread};
use super::wire::{ClubBooks, ClubNight, ClubNights, ClubPreview, ClubRoom, ClubView, OwnClub, OwnClubs};
use crate::key::{Inverted, Key};
use crate::lists::Lists;
use crate::names::ERASED_USER_NAME;
use crate::rows::RunningRoom;
use crate::tables::{CLUB_NIGHTS, CLUB_ROOMS, CLUBS, CLUBS_BY_USER, NAMES, PAST_GAMES};

const NIGHTS_PER_PAGE: usize = 20;
const PAYMENTS_SHOWN: usize = 100;
const NAMES_AT_ONCE: usize = 50;

/// The last night of a page.
pub struct NightsCursor((Inverted, RoomId));

impl NightsCursor {
    /// Takes the `next` of a page.
    pub fn parse(text: &str) -> Option<Self> {
        Key::from_parts(&Vec::from_iter(text.splitn(2, '/'))).map(Self)
    }
}

impl Clubs {
    pub async fn of_user(&self, user: &UserId) -> Result<OwnClubs, ClubError> {
        let mut clubs = Vec::new();
        // Admins may add someone who played with them, and so take that user past their own limit.
        for ((_, id), ()) in self.0.last(CLUBS_BY_USER, user, 2 * MOST_CLUBS_PER_USER).await? {
            let Some(club) = self.0.get(CLUBS, &id).await? else { continue };
            let role = club.role_of(user);
            let playing = role.is_member() && !self.0.last(CLUB_ROOMS, &id, 1).await?.is_empty();
            clubs.push(OwnClub { id, name: club.name, role, playing });
        }
        clubs.sort_by_cached_key(|club| club.name.to_lowercase());
        Ok(OwnClubs { clubs })
    }

    pub async fn preview(
        &self,
        id: &ClubId,
        user: Option<&UserId>,
        invite: Option<&str>,
    ) -> Result<ClubPreview, ClubError> {
        let club = self.load(id, None).await?.club;
        let role = user.map_or(ClubRole::Visitor, |user| club.role_of(user));
        Ok(ClubPreview { role, admits: club.admits(invite), name: club.name })
    }

    pub async fn view(&self, id: &ClubId, user: &UserId) -> Result<ClubView, ClubError> {
        let (club, mut rooms) = (self.load_as_member(id, user).await?, Vec::new());
        for ((_, room), RunningRoom { invite, listing }) in self.0.last(CLUB_ROOMS, id, MOST_RUNNING).await? {
            rooms.push(ClubRoom { room: Lists(self.0.clone()).describe(room, listing).await?, invite });
        }
        let latest = self.0.first(CLUB_NIGHTS, id, None, 1).await?.pop();
        Ok(ClubView {
            id: id.clone(),
            you: club.person_of(user).clone(),
            role: club.role_of(user),
            version: format!("{}/{}", club.revision, latest.as_ref().map_or("", |(_, night)| &night.room.0)),
            seasons: club.seasons.all().to_vec(),
            name: club.name,
            invite: club.invite,
            needs_approval: club.needs_approval,
            settings: club.settings.saved,
            rooms,
        })
    }

    pub async fn books(
        &self,
        id: &ClubId,
        user: &UserId,
        selection: Selection,
    ) -> Result<ClubBooks, ClubError> {
        self.with_people(id, user, move |books, people| {
            Ok(ClubBooks {
                people,
                games: books.games(),
                standings: books.standings(&selection)?,
                balances: books.balances(),
                last_payment: books.club.payments,
                payments: books.payments.into_iter().rev().take(PAYMENTS_SHOWN).collect(),
            })
        })
        .await
    }

    pub async fn csv(
        &self,
        id: &ClubId,
        user: &UserId,
        file: CsvFile,
        selection: Selection,
    ) -> Result<String, ClubError> {
        self.with_people(id, user, move |books, people| file.write(&books, &people, &selection)).await
    }

    pub async fn nights(
        &self,
        id: &ClubId,
        user: &UserId,
        before: Option<NightsCursor>,
    ) -> Result<ClubNights, ClubError> {
        let club = self.load_as_member(id, user).await?;
        let after = before.map(|NightsCursor((at, room))| (id.clone(), at, room));
        let rows = self.0.first(CLUB_NIGHTS, id, after.as_ref(), NIGHTS_PER_PAGE + 1).await?;
        let next = (rows.len() > NIGHTS_PER_PAGE).then(|| rows[NIGHTS_PER_PAGE - 1].0.parts()[1..].join("/"));
        let page = rows.into_iter().take(NIGHTS_PER_PAGE).map(|(_, night)| night).collect();
        let (books, mut nights) = (Books::new(club, page, Vec::new()), Vec::new());
        for night in &books.nights {
            let past_game = (user.clone(), Inverted(night.finished_at), night.room.clone());
            let has_replay = self.0.has(PAST_GAMES, &past_game).await?;
            nights.push(ClubNight { night: night.clone(), counted: books.is_counted(night), has_replay });
        }
        Ok(ClubNights { nights, next })
    }

    async fn with_people<T: Send + 'static>(
        &self,
        id: &ClubId,
        reader: &UserId,
        read: impl FnOnce(Books, Vec<Person>) -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, ClubError> {
        let books = self.with_books(id, self.load_as_member(id, reader).await?, Ok).await?;
        let (names, reader) = (self.names(&books.users()).await?, reader.clone());
        off_thread(move || {
            let people = books.people(&names, ERASED_USER_NAME, &reader);
            read(books, people)
        })
        .await
    }

    async fn names(&self, users: &[&UserId]) -> Result<UserNames, LogError> {
        let mut names = UserNames::new();
        for users in users.chunks(NAMES_AT_ONCE) {
            let found =
                try_join_all(Vec::from_iter(users.iter().map(|user| self.0.get(NAMES, *user)))).await?;
            names.extend(users.iter().zip(found).filter_map(|(user, name)| Some(((*user).clone(), name?))));
        }
        Ok(names)
    }
}
