use parlor_core::Player;
use serde::Serialize;
use ts_rs::TS;

use crate::{Board, ScoredWord, Signal};

/// The same for the whole team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    pub board: Board,
    /// The board as it was laid, the same for every team on this day.
    pub start: Board,
    pub score: u32,
    /// The team's result.
    pub best: u32,
    pub swaps: u32,
    pub swaps_to_best: u32,
    pub words: Vec<ScoredWord>,
    /// By quadrant: top left, top right, bottom left, bottom right.
    pub owners: [Option<Player>; 4],
    /// From 1970, in UTC. Null in practice.
    pub day: Option<u32>,
    /// The word list's name.
    pub list: String,
    pub signals: Vec<Signal>,
}
