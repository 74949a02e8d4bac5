use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::limits::{LARGEST_STACK, within};
use crate::Chips;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stakes {
    pub small_blind: Chips,
    pub big_blind: Chips,
    #[serde(default)]
    pub ante: Chips,
}

impl Stakes {
    /// The small blind defaults to half the big one.
    pub(crate) fn new(small_blind: Option<Chips>, big_blind: Chips, ante: Chips) -> Self {
        Self { small_blind: small_blind.unwrap_or(Chips((big_blind.0 / 2).max(1))), big_blind, ante }
    }

    pub(crate) fn validate(self) -> Result<(), String> {
        within("big_blind", self.big_blind.0, 1..=LARGEST_STACK)?;
        within("small_blind", self.small_blind.0, 1..=self.big_blind.0)?;
        within("ante", self.ante.0, 0..=LARGEST_STACK)
    }

    /// Stakes stop rising at the largest stack. One that is already above it is kept, for `check` to refuse.
    pub(super) fn times(self, multiple: u64) -> Self {
        let scaled = |chips: Chips| Chips(chips.0.saturating_mul(multiple).min(LARGEST_STACK.max(chips.0)));
        Self {
            small_blind: scaled(self.small_blind),
            big_blind: scaled(self.big_blind),
            ante: scaled(self.ante),
        }
    }
}
