//! Daily leaderboards. They are a projection: each room's entries follow from its log alone, are
//! stored with the records that change them, and can be deleted and built again.

use parlor_core::{DailyResult, Rejection, Seq};
use parlor_lobby::{RoomId, UserId};
use parlor_log::Edit;
use serde::{Deserialize, Serialize};

use crate::history::Names;
use crate::room::{Reader, Room};
use crate::wire::{Leaderboard, RankedTeam, to_text};
use crate::{Archive, Host, RoomError};

pub(crate) const PREFIX: &str = "leaderboard/";
const TEAMS_SHOWN: usize = 100;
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
    pub fn of(id: &RoomId, room: &Room) -> Self {
        let Some(DailyResult { day, score, moves, reached_at, players, .. }) = room.daily_result() else {
            return Self::default();
        };
        let (lobby, game) = (room.lobby(), &room.lobby().settings().game);
        let people =
            Vec::from_iter(players.iter().filter_map(|player| lobby.member(*player)?.user().cloned()));
        // Keys are listed greatest first, so what should be small is inverted.
        let rank = format!("{}{score:010}{:010}{:020}{id}", teams_prefix(game, day), !moves, !reached_at.0);
        let marks = people.iter().map(|user| days_prefix(game, Some(user))).chain([days_prefix(game, None)]);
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
        let (day, mut teams) = (day.unwrap_or(today), Vec::new());
        for (rank, (_, team)) in (1..).zip(self.log().last(teams_prefix(game, day), TEAMS_SHOWN).await?) {
            let Team { room, score, moves, people, bots } = serde_json::from_str(&team)?;
            let mut names = Vec::new();
            for person in &people {
                names.push(Names::fetch_one(self.log(), person).await?);
            }
            let yours = user.is_some_and(|user| people.contains(user));
            teams.push(RankedTeam { rank, room, names, has_bots: bots > 0, score, moves, yours });
        }
        let played = if user.is_some() { self.days(game, user, LONGEST_STREAK).await? } else { Vec::new() };
        Ok(Leaderboard {
            day,
            today,
            days: self.days(game, None, DAYS_SHOWN).await?,
            streak: streak(&played, today),
            teams,
        })
    }

    /// Open to all, but only once the room's day is over, since until then it would give a board away.
    pub async fn team_replay(&self, game: &str, id: &RoomId) -> Result<String, RoomError> {
        let (room, _) = self.0.archive.load(id, Seq(u64::MAX)).await?;
        match room.daily_result().filter(|_| room.lobby().settings().game == game) {
            Some(result) if result.day < self.0.now().day() => {
                self.0.archive.report(id, Reader::STRANGER, room.seq(), DailyResult::REPLAY.to_owned()).await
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
                match self.load(&id, Seq(u64::MAX)).await.map(|(room, _)| Entries::of(&id, &room).0) {
                    Ok(entries) => {
                        teams += usize::from(!entries.is_empty());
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
