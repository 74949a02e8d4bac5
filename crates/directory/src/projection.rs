//! The rows that follow from a room's log. They are stored with the records that change them, so they cannot drift.

use parlor_club::Night;
use parlor_core::{DailyResult, Player, Timestamp};
use parlor_lobby::{Lobby, Member, RoomId, Status};
use parlor_log::Edit;
use parlor_room::Room;

use crate::key::{Day, Inverted};
use crate::names::Names;
use crate::rows::{PastPlayers, RoomSummary, RunningRoom, Team};
use crate::tables::{
    CLUB_NIGHTS, CLUB_ROOMS, CODES, DAYS, DAYS_BY_USER, FINISHED, LEFT_ROOMS, LISTED, OPEN_ROOMS, PAST_GAMES,
    SUMMARIES, TEAMS, UNUSED_GUESTS, VACANCIES,
};

/// The rows that one room puts on its leaderboard. The first is the team's own.
#[derive(Default)]
pub struct LeaderboardRows(pub(crate) Vec<Edit>);

/// After the lobby has changed, and these members have come or gone. A finish must be the last such change,
/// because afterwards the room's code may be another's.
pub fn lists(id: &RoomId, room: &Room, moved: &[Player]) -> Vec<Edit> {
    let (lobby, settings) = (room.lobby(), room.lobby().settings());
    let is_open = lobby.status() != Status::Finished;
    let mut edits = vec![SUMMARIES.set(id, is_open.then(|| summary(room)).as_ref())];
    for member in lobby.members().iter().filter(|member| !is_open || moved.contains(&member.player)) {
        let Some(key) = member.user().map(|user| (user.clone(), id.clone())) else { continue };
        edits.push(OPEN_ROOMS.set(&key, (is_open && member.is_in_room()).then_some(&())));
        edits.push(LEFT_ROOMS.set(&key, (is_open && !member.is_in_room()).then_some(&())));
    }
    edits.extend(settings.listed.then(|| LISTED.set(id, lobby.listing().as_ref())));
    edits.extend(
        settings
            .matchmade
            .then(|| VACANCIES.set(&(settings.game.clone(), id.clone()), lobby.vacancy(id).as_ref())),
    );
    if let Some(club) = &settings.club {
        let running = is_open
            .then(|| RunningRoom { invite: settings.invite.clone(), listing: lobby.summary().listing });
        edits.push(CLUB_ROOMS.set(&(club.clone(), id.clone()), running.as_ref()));
    }
    edits.extend((!is_open).then(|| spent_code(lobby)));
    edits
}

/// Those who were admitted after the first `earlier` members have now entered a room, and are kept for good.
pub fn newcomers(lobby: &Lobby, earlier: usize) -> impl Iterator<Item = Edit> {
    lobby.members()[earlier..].iter().filter_map(Member::user).map(|user| UNUSED_GUESTS.delete(user))
}

pub fn spent_code(lobby: &Lobby) -> Edit {
    CODES.delete(&lobby.settings().code)
}

/// With the record that finishes a room.
pub fn finish(id: &RoomId, lobby: &Lobby, names: &Names, at: Timestamp) -> Vec<Edit> {
    let users = Vec::from_iter(lobby.past_players().filter(|user| !names.is_erased(user)).cloned());
    let outcome = lobby.outcome();
    let played =
        users.iter().map(|user| PAST_GAMES.set(&(user.clone(), Inverted(at), id.clone()), outcome.as_ref()));
    let mut edits = Vec::from_iter(played);
    edits.push(FINISHED.put(&(Inverted(at), id.clone()), &PastPlayers(users)));
    edits
}

/// With the record that finishes a club's room, so that the night is in the books exactly once.
pub fn club_night(id: &RoomId, room: &Room, at: Timestamp) -> Option<Edit> {
    let club = room.lobby().settings().club.clone()?;
    let night = Night::of(id, room.lobby(), room.scoresheet(), at)?;
    Some(CLUB_NIGHTS.put(&(club, Inverted(at), id.clone()), &night))
}

pub(crate) fn summary(room: &Room) -> RoomSummary {
    RoomSummary { lobby: room.lobby().summary(), options: room.public_options().clone() }
}

impl LeaderboardRows {
    /// An erased user gets no mark for the day.
    pub fn of(id: &RoomId, room: &Room, names: &Names) -> Self {
        let Some(DailyResult { day, score, moves, reached_at, mut players, .. }) = room.daily_result() else {
            return Self::default();
        };
        let (lobby, game) = (room.lobby(), &room.lobby().settings().game);
        // Whoever gave up a seat keeps the credit for it.
        for hand_over in room.hand_overs() {
            if players.contains(&hand_over.from) && !players.contains(&hand_over.to) {
                players.push(hand_over.to);
            }
        }
        let people =
            Vec::from_iter(players.iter().filter_map(|player| lobby.member(*player)?.user().cloned()));
        // The greatest key is the best team, so what should be small is inverted.
        let rank = format!("{score:010}{:010}{:020}{id}", !moves, !reached_at.0);
        let team = Team { room: id.clone(), score, moves, bots: players.len() - people.len(), people };
        let mut rows = vec![
            TEAMS.put(&(game.clone(), Day(day), rank), &team),
            DAYS.put(&(game.clone(), Day(day)), &day),
        ];
        let named = team.people.into_iter().filter(|user| !names.is_erased(user));
        rows.extend(named.map(|user| DAYS_BY_USER.put(&(game.clone(), user, Day(day)), &day)));
        Self(rows)
    }

    /// The edits that turn `before` into these. Marks of days played are shared between rooms, and so are never deleted.
    pub fn changes_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = Edit> + 'a {
        let outdated = before.0.first().filter(|team| self.0.first() != Some(team));
        let new = self.0.iter().filter(|row| !before.0.contains(row)).cloned();
        outdated.map(|team| Edit::Delete(team.parts().0.to_owned())).into_iter().chain(new)
    }
}
