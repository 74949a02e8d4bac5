use parlor_core::{Rejection, Seats};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::puzzle::{Puzzle, SealedMap};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    pub advanced: bool,
    /// A puzzle file's text, to play in place of a fresh puzzle. Others see only `""`.
    pub puzzle: Option<String>,
    /// The text of a sealed map. The server then has no clues, and each player's own keeper answers.
    pub sealed: Option<String>,
    /// How long a player may be away before they are skipped, and how long a player's own keeper may take.
    pub grace_seconds: u32,
    /// How long anyone may take over a move before they are skipped.
    pub turn_seconds: u32,
}

/// Where the map and the clues come from.
pub(crate) enum Deal {
    Fresh,
    Given(Puzzle),
    Sealed(SealedMap),
}

impl Options {
    pub(crate) fn deal(&self) -> Result<Deal, Rejection> {
        match (&self.puzzle, &self.sealed) {
            (None, None) => Ok(Deal::Fresh),
            (Some(text), None) => {
                text.parse().map(Deal::Given).map_err(|mistake| invalid(format!("In `puzzle`, {mistake}.")))
            }
            (None, Some(text)) => {
                text.parse().map(Deal::Sealed).map_err(|mistake| invalid(format!("In `sealed`, {mistake}.")))
            }
            (Some(_), Some(_)) => Err(invalid("Give `puzzle` or `sealed`, not both.".to_owned())),
        }
    }

    pub(crate) fn seats(&self) -> Result<Seats, Rejection> {
        for (name, seconds) in [("grace_seconds", self.grace_seconds), ("turn_seconds", self.turn_seconds)] {
            if !(1..=86_400).contains(&seconds) {
                return Err(invalid(format!("`{name}` must be from 1 to 86,400.")));
            }
        }
        match self.deal()? {
            Deal::Fresh => Ok(2..=5),
            Deal::Sealed(sealed) => Ok(sealed.players..=sealed.players),
            Deal::Given(puzzle) if puzzle.solve().is_empty() => {
                Err(invalid("No space fits all the clues in `puzzle`.".to_owned()))
            }
            Deal::Given(puzzle) => match puzzle.clues.len() {
                3 => Ok(3..=3),
                4 => Ok(2..=4),
                5 => Ok(5..=5),
                count => Err(invalid(format!(
                    "A game needs 3 to 5 clues (4 for two players), and `puzzle` has {count}."
                ))),
            },
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { advanced: false, puzzle: None, sealed: None, grace_seconds: 120, turn_seconds: 900 }
    }
}

fn invalid(message: String) -> Rejection {
    Rejection::invalid("bad_options", message)
}
