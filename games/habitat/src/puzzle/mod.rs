//! Maps and clues, and how they are made, solved, saved and sealed.

mod boards;
mod clue;
mod file;
mod generate;
mod map;
mod seal;
mod source;
mod space;

pub use clue::{Clue, Landmark, NotAClue, Rule};
pub use generate::{ATTEMPTS_PER_MAP, FAIR_SHARE, clue_count};
pub use map::{Color, Map, Shape, Structure, Terrain};
pub use seal::{ClueFile, Opening, SealedMap};
pub use source::Mistake;
pub use space::{NotASpace, Space, Spaces};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub map: Map,
    /// In seat order. With two players, each has two in a row.
    pub clues: Vec<Clue>,
    pub advanced: bool,
}

impl Puzzle {
    /// Every space that fits all the clues.
    pub fn solve(&self) -> Spaces {
        self.clues.iter().fold(Spaces::ALL, |fitting, clue| fitting & clue.allows(&self.map))
    }
}

/// Writes `Serialize` and `Deserialize` for a type whose JSON is its text.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use serde_as_text;
