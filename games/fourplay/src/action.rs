use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Letter, Tile};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Alone with all four quadrants, on a board of its own, outside the ranking.
    pub practice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// In either direction. `legal` lists each pair once.
    Swap { from: Tile, to: Tile },
    /// `tile` is eight times the row, plus the column.
    Point { tile: u8 },
    /// Ask a teammate for a letter just across your border. With no letter, any vowel.
    Ask {
        at: Tile,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        letter: Option<Letter>,
    },
    /// Stop pointing or asking.
    Withdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    Midnight,
}
