//! Reading the daily leaderboards.

use parlor_lobby::{Name, UserId, tell_apart};
use parlor_log::LogError;

use crate::key::Day;
use crate::names::Names;
use crate::rows::Team;
use crate::store::Directory;
use crate::tables::{DAYS, DAYS_BY_USER, TEAMS};
use crate::wire::{Leaderboard, RankedTeam};

const TEAMS_SHOWN: usize = 100;
/// Only this many teams of a day are ranked.
const MOST_TEAMS: usize = 10_000;
const DAYS_SHOWN: usize = 30;
const LONGEST_STREAK: usize = 10_000;

#[derive(Clone)]
pub struct Leaderboards(pub Directory);

impl Leaderboards {
    pub async fn of(
        &self,
        game: &str,
        day: u32,
        today: u32,
        user: Option<&UserId>,
    ) -> Result<Leaderboard, LogError> {
        let played = match user {
            Some(user) => {
                days(self.0.last(DAYS_BY_USER, &(game.to_owned(), user.clone()), LONGEST_STREAK).await?)
            }
            None => Vec::new(),
        };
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
        let days = days(self.0.last(DAYS, &game.to_owned(), DAYS_SHOWN).await?);
        Ok(Leaderboard { day, today, days, streak: streak(&played, today), teams, your_team })
    }

    /// The teams in order of rank: at least as many as are shown, and as far as the first that has `sought` in it.
    /// Teams with bots come last, and one in which no person has moved is left out.
    async fn ranking(&self, game: &str, day: u32, sought: Option<&UserId>) -> Result<Vec<Team>, LogError> {
        let mut limit = 2 * TEAMS_SHOWN;
        loop {
            let rows = self.0.last(TEAMS, &(game.to_owned(), Day(day)), limit).await?;
            let (is_all, mut teams) =
                (rows.len() < limit, Vec::from_iter(rows.into_iter().map(|(_, team)| team)));
            teams.retain(|team| !team.people.is_empty());
            teams.sort_by_key(|team| team.bots > 0);
            let settled = &teams[..teams.partition_point(|team| team.bots == 0)];
            let has_sought = sought.is_none_or(|user| settled.iter().any(|team| team.people.contains(user)));
            if is_all || limit == MOST_TEAMS || settled.len() >= TEAMS_SHOWN && has_sought {
                return Ok(teams);
            }
            limit = MOST_TEAMS.min(limit * 8);
        }
    }

    async fn ranked(&self, rank: u32, team: Team, yours: bool) -> Result<RankedTeam, LogError> {
        let Team { room, score, moves, people, bots } = team;
        let mut names = Vec::new();
        for person in &people {
            names.push(Names::fetch_one(&self.0, person).await?);
        }
        let labels = tell_apart(names.clone()).into_iter().map(Name::into_shown).collect();
        Ok(RankedTeam { rank, room, names, labels, has_bots: bots > 0, score, moves, yours })
    }
}

fn days<K>(rows: Vec<(K, u32)>) -> Vec<u32> {
    rows.into_iter().map(|(_, day)| day).collect()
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
