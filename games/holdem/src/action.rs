use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Chips;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Fold,
    Check,
    Call,
    /// Also the first bet. `to` is the player's total on this street.
    Raise {
        to: Chips,
    },
    /// Come back after sitting out.
    SitIn,
    /// Take a new stack after losing the last.
    Rebuy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    Turn,
    NextHand,
}
