use crate::{Player, Timestamp};

/// A room's result on its game's leaderboard for one day. Results are ranked by the higher score, then by fewer
/// moves, then by the earlier time.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// # use std::time::Duration;
/// let reached_at = Timestamp::start_of_day(20_000).plus(Duration::from_hours(9));
/// let result = DailyResult::new(reached_at.day(), 120, 35, reached_at, vec![ANN.player]);
/// assert_eq!((result.day, result.score, result.moves), (20_000, 120, 35));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DailyResult {
    /// The day, as [`Timestamp::day`] counts it.
    pub day: u32,
    pub score: u32,
    pub moves: u32,
    pub reached_at: Timestamp,
    /// The players who are named on the leaderboard.
    pub players: Vec<Player>,
}

impl DailyResult {
    /// Once a room's day is over, anyone may read its report of this name, as a spectator would get it.
    pub const REPLAY: &str = "replay.json";

    pub fn new(day: u32, score: u32, moves: u32, reached_at: Timestamp, players: Vec<Player>) -> Self {
        Self { day, score, moves, reached_at, players }
    }
}
