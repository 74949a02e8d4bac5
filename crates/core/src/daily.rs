use crate::{Player, Timestamp};

/// A room's entry on its game's leaderboard for one day. The higher score leads, then fewer moves, then the earlier.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DailyResult {
    /// As [`Timestamp::day`] counts.
    pub day: u32,
    pub score: u32,
    pub moves: u32,
    pub reached_at: Timestamp,
    /// Who gets the credit.
    pub players: Vec<Player>,
}

impl DailyResult {
    /// Once a room's day is over, anyone may read its report of this name, as a spectator would get it.
    pub const REPLAY: &str = "replay.json";

    pub fn new(day: u32, score: u32, moves: u32, reached_at: Timestamp, players: Vec<Player>) -> Self {
        Self { day, score, moves, reached_at, players }
    }
}
