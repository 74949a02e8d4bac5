//! Daily leaderboards. They are a projection: each room's entries follow from its log alone, are
//! stored with the records that change them, and can be deleted and built again.

use parlor_core::{DailyResult, Rejection, Seq};
use parlor_lobby::{Name, RoomId, UserId, tell_apart};
use parlor_log::Edit;
use serde::{Deserialize, Serialize};

use crate::names::Names;
use crate::room::{Reader, Room};
use crate::wire::{Leaderboard, RankedTeam, to_text};
use crate::{Archive, Host, RoomError};

pub(crate) const PREFIX: &str = "leaderboard/";
const TEAMS_SHOWN: usize = 100;
/// Teams below this many are not ranked.
const MOST_TEAMS: usize = 10_000;
const DAYS_SHOWN: usize = 30;
const LONGEST_STREAK: usize = 10_000;
const KEYS_PER_READ: usize = 1000;

/// The keyed values that one room puts on its leaderboard. The first is the team's own.
#[derive(Default, PartialEq)]
pub(crate) struct Entries(Vec<(String, String)>);

#[derive(Serialize, Deserialize)]
struct Team {
    room: RoomId,
    score: u32,
    moves: u32,
    people: Vec<UserId>,
    bots: usize,
}

impl Entries {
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
        // Keys are listed greatest first, so what should be small is inverted.
        let rank = format!("{}{score:010}{:010}{:020}{id}", teams_prefix(game, day), !moves, !reached_at.0);
        let marks = people.iter().filter(|user| !names.is_erased(user));
        let marks = marks.map(|user| days_prefix(game, Some(user))).chain([days_prefix(game, None)]);
        let marks = Vec::from_iter(marks.map(|prefix| (format!("{prefix}{day:010}"), day.to_string())));
        let team = Team { room: id.clone(), score, moves, bots: players.len() - people.len(), people };
        Self([(rank, to_text(&team))].into_iter().chain(marks).collect())
    }

    /// The writes that turn `before` into these. Marks of days played are shared between rooms, and so are never deleted.
    pub fn changes_since(&self, before: &Self) -> Vec<(String, Option<String>)> {
        let outdated =
            before.0.first().filter(|team| self.0.first() != Some(team)).map(|(key, _)| (key.clone(), None));
        let new = self.0.iter().filter(|entry| !before.0.contains(entry));
        outdated.into_iter().chain(new.map(|(key, value)| (key.clone(), Some(value.clone())))).collect()
    }
}

impl Host {
    pub async fn leaderboard(
        &self,
        game: &str,
        day: Option<u32>,
        user: Option<&UserId>,
    ) -> Result<Leaderboard, RoomError> {
        let mut known = self.games().into_iter().chain(self.0.archive.catalog.summaries());
        if !known.any(|known| known.daily && known.id == game) {
            return Err(RoomError::NoSuchLeaderboard);
        }
        let today = self.0.now().day();
        let day = day.unwrap_or(today);
        let played = if user.is_some() { self.days(game, user, LONGEST_STREAK).await? } else { Vec::new() };
        let ranking = self.ranking(game, day, user.filter(|_| played.contains(&day))).await?;
        let (mut teams, mut your_team) = (Vec::new(), None);
        for (rank, team) in (1..).zip(ranking) {
            let yours = user.is_some_and(|user| team.people.contains(user));
            let (is_shown, is_pinned) = (teams.len() < TEAMS_SHOWN, yours && your_team.is_none());
            if is_shown || is_pinned {
                let team = self.ranked(rank, team, yours).await?;
                your_team = your_team.or_else(|| is_pinned.then(|| team.clone()));
                teams.extend(is_shown.then_some(team));
            }
        }
        let days = self.days(game, None, DAYS_SHOWN).await?;
        Ok(Leaderboard { day, today, days, streak: streak(&played, today), teams, your_team })
    }

    /// The teams in order of rank: at least as many as are shown, and as far as the first that has `sought` in it.
    /// Teams with bots come last, and one in which no person has moved is left out.
    async fn ranking(&self, game: &str, day: u32, sought: Option<&UserId>) -> Result<Vec<Team>, RoomError> {
        let mut limit = 2 * TEAMS_SHOWN;
        loop {
            let stored = self.log().last(teams_prefix(game, day), limit).await?;
            let teams = stored.iter().map(|(_, team)| serde_json::from_str::<Team>(team));
            let mut teams = teams.collect::<Result<Vec<_>, _>>()?;
            teams.retain(|team| !team.people.is_empty());
            teams.sort_by_key(|team| team.bots > 0);
            let settled = &teams[..teams.partition_point(|team| team.bots == 0)];
            let has_sought = sought.is_none_or(|user| settled.iter().any(|team| team.people.contains(user)));
            if stored.len() < limit || limit == MOST_TEAMS || settled.len() >= TEAMS_SHOWN && has_sought {
                return Ok(teams);
            }
            limit = MOST_TEAMS.min(limit * 8);
        }
    }

    async fn ranked(&self, rank: u32, team: Team, yours: bool) -> Result<RankedTeam, RoomError> {
        let Team { room, score, moves, people, bots } = team;
        let mut names = Vec::new();
        for person in &people {
            names.push(Names::fetch_one(self.log(), person).await?);
        }
        let labels = tell_apart(names.clone()).into_iter().map(Name::into_shown).collect();
        Ok(RankedTeam { rank, room, names, labels, has_bots: bots > 0, score, moves, yours })
    }

    /// Open to all, but only once the room's day is over, since until then it would give a board away.
    pub async fn team_replay(&self, game: &str, id: &RoomId) -> Result<String, RoomError> {
        let (room, _) = self.0.archive.load(id, Seq(u64::MAX)).await?;
        match room.daily_result().filter(|_| room.lobby().settings().game == game) {
            Some(result) if result.day < self.0.now().day() => {
                self.0.archive.report(id, &Reader::STRANGER, room.seq(), DailyResult::REPLAY.to_owned()).await
            }
            Some(_) => {
                Err(Rejection::forbidden("day_not_over", "A team's board is shown once its day is over.")
                    .into())
            }
            None => Err(RoomError::NotFound),
        }
    }

    /// Latest first.
    async fn days(&self, game: &str, user: Option<&UserId>, limit: usize) -> Result<Vec<u32>, RoomError> {
        Ok(self
            .log()
            .last(days_prefix(game, user), limit)
            .await?
            .iter()
            .filter_map(|(_, day)| day.parse().ok())
            .collect())
    }
}

impl Archive {
    /// Deletes every leaderboard, and builds them again from the logs. No server may be running.
    /// Gives the number of teams, and the rooms that could not be read.
    pub async fn rebuild_leaderboards(&self) -> Result<(usize, Vec<RoomId>), RoomError> {
        while let stale @ [_, ..] = self.log.last(PREFIX.to_owned(), KEYS_PER_READ).await?.as_slice() {
            self.log.edit(stale.iter().map(|(key, _)| Edit::Delete(key.clone())).collect()).await?;
        }
        let (mut teams, mut unreadable, mut after) = (0, Vec::new(), String::new());
        while let page @ [.., last] = self.log.streams(after, KEYS_PER_READ).await?.as_slice() {
            let mut edits = Vec::new();
            for id in page.iter().cloned().map(RoomId) {
                match self.load(&id, Seq(u64::MAX)).await {
                    Ok((room, _)) if room.daily_result().is_none() => {}
                    Ok((room, _)) => {
                        let Entries(entries) =
                            Entries::of(&id, &room, &Names::of(&*self.log, room.lobby()).await?);
                        teams += 1;
                        edits.extend(entries.into_iter().map(|(key, value)| Edit::Put(key, value)));
                    }
                    Err(RoomError::Stopped(_)) => unreadable.push(id),
                    Err(error) => return Err(error),
                }
            }
            self.log.edit(edits).await?;
            after = last.to_string();
        }
        Ok((teams, unreadable))
    }
}

fn teams_prefix(game: &str, day: u32) -> String {
    format!("{PREFIX}{game}/teams/{day:010}/")
}

fn days_prefix(game: &str, user: Option<&UserId>) -> String {
    user.map_or_else(|| format!("{PREFIX}{game}/days/"), |user| format!("{PREFIX}{game}/played/{user}/"))
}

/// Not having played yet today does not break it.
fn streak(latest_first: &[u32], today: u32) -> u32 {
    let latest = if latest_first.first() == Some(&today) { today } else { today.saturating_sub(1) };
    latest_first.iter().zip((0..=latest).rev()).take_while(|(played, day)| *played == day).count() as u32
}

#[cfg(test)]
#[test]
fn a_streak_ends_at_the_first_day_missed() {
    let streaks = [&[][..], &[9], &[8, 7], &[9, 8, 6], &[7, 6]].map(|played| streak(played, 9));
    assert_eq!(streaks, [0, 1, 2, 2, 0]);
}
