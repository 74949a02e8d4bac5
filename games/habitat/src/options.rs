use parlor_core::{Rejection, Seats};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::puzzle::{Mistake, Puzzle, SealedMap, clue_count};

pub(crate) const LONGEST_SECONDS: u32 = 86_400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Options {
    pub advanced: bool,
    /// A puzzle file's text, to play in place of a fresh puzzle. Others see only `""`.
    pub puzzle: Option<String>,
    /// The text of a sealed map. The server then has no clues, and each player's own keeper answers.
    pub sealed: Option<String>,
    /// The room is for exactly this many. A puzzle of four clues can be for two or for four.
    pub players: Option<u8>,
    /// How long a player may be away before they are skipped, and how long keepers have to open their clues.
    pub grace_seconds: u32,
    /// How long a player's own keeper may take over an answer. Left out, it follows a given `grace_seconds`.
    pub keeper_seconds: u32,
    /// How long anyone may take over a move before they are skipped.
    pub turn_seconds: u32,
}

/// Options before their defaults are filled in.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Given {
    advanced: bool,
    puzzle: Option<String>,
    sealed: Option<String>,
    players: Option<u8>,
    grace_seconds: Option<u32>,
    keeper_seconds: Option<u32>,
    turn_seconds: Option<u32>,
}

/// Where the map and the clues come from.
pub(crate) enum Deal {
    Fresh,
    Given(Puzzle),
    Sealed(SealedMap),
}

impl Options {
    pub(crate) fn deal(&self) -> Result<Deal, Rejection> {
        let unreadable = |file: &str, mistake: Mistake| invalid(format!("In the {file}, {mistake}."));
        match (&self.puzzle, &self.sealed) {
            (None, None) => Ok(Deal::Fresh),
            (Some(text), None) => text.parse().map(Deal::Given).map_err(|it| unreadable("puzzle file", it)),
            (None, Some(text)) => text.parse().map(Deal::Sealed).map_err(|it| unreadable("sealed map", it)),
            (Some(_), Some(_)) => Err(invalid("Give `puzzle` or `sealed`, not both.".to_owned())),
        }
    }

    pub(crate) fn seats(&self) -> Result<Seats, Rejection> {
        for (name, seconds) in [
            ("grace_seconds", self.grace_seconds),
            ("keeper_seconds", self.keeper_seconds),
            ("turn_seconds", self.turn_seconds),
        ] {
            if !(1..=LONGEST_SECONDS).contains(&seconds) {
                return Err(invalid(format!("`{name}` must be from 1 to 86,400.")));
            }
        }
        let counts = self.deal()?.player_counts()?;
        match self.players {
            None => Ok(counts[0]..=counts[counts.len() - 1]),
            Some(players) if counts.contains(&players) => Ok(players..=players),
            Some(players) => {
                let counts = Vec::from_iter(counts.iter().map(u8::to_string)).join(" or ");
                Err(invalid(format!("This game is for {counts} players, not for {players}.")))
            }
        }
    }
}

impl Deal {
    /// The numbers of players that this deal allows, in rising order. The list is never empty.
    fn player_counts(&self) -> Result<Vec<u8>, Rejection> {
        match self {
            Self::Fresh => Ok((2..=5).collect()),
            Self::Sealed(sealed) => Ok(vec![sealed.players]),
            Self::Given(puzzle) if puzzle.solve().is_empty() => {
                Err(invalid("No space fits all the clues in the puzzle file.".to_owned()))
            }
            Self::Given(Puzzle { clues, .. }) => {
                let counts = (2..=5).filter(|players| clue_count(*players) == Some(clues.len()));
                Some(Vec::from_iter(counts)).filter(|counts| !counts.is_empty()).ok_or_else(|| {
                    let found = clues.len();
                    invalid(format!("A game needs 3 to 5 clues, and the puzzle file has {found}."))
                })
            }
        }
    }
}

impl From<Given> for Options {
    fn from(given: Given) -> Self {
        Self {
            advanced: given.advanced,
            puzzle: given.puzzle,
            sealed: given.sealed,
            players: given.players,
            grace_seconds: given.grace_seconds.unwrap_or(120),
            // Rooms and programs from before `keeper_seconds` existed use `grace_seconds` for keepers too.
            keeper_seconds: given.keeper_seconds.or(given.grace_seconds).unwrap_or(900),
            turn_seconds: given.turn_seconds.unwrap_or(900),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Given::default().into()
    }
}

fn invalid(message: String) -> Rejection {
    Rejection::invalid("bad_options", message)
}
