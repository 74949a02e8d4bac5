//! Sealed deals: a public map that commits to the clues, and one private file for each seat.

use std::fmt;
use std::str::FromStr;

use parlor_core::Random;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use super::file::{self, Seals, write_list};
use super::source::Source;
use super::{Clue, Map, Mistake, Puzzle, clue_count};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SealedMap {
    pub map: Map,
    pub advanced: bool,
    pub players: u8,
    /// One for each clue, in seat order.
    pub commitments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClueFile {
    /// The seat, counted from 0.
    pub seat: u8,
    pub clues: Vec<Opening>,
}

/// A clue with the salt that hides it. There are only 48 clues, so a bare hash would hide nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Opening {
    pub clue: Clue,
    pub salt: String,
}

impl SealedMap {
    /// `random` must be secret, and forgotten afterwards.
    pub fn deal(players: u8, advanced: bool, random: &mut Random) -> Option<(Self, Vec<ClueFile>)> {
        let Puzzle { map, clues, .. } = Puzzle::generate(players, advanced, random)?;
        let openings = Vec::from_iter(
            clues.iter().map(|&clue| Opening { clue, salt: hex::encode(random.bytes::<16>()) }),
        );
        let shares = (0..).zip(openings.chunks(clues.len() / usize::from(players)));
        let files = shares.map(|(seat, share)| ClueFile { seat, clues: share.to_vec() }).collect();
        Some((
            Self { map, advanced, players, commitments: openings.iter().map(Opening::commitment).collect() },
            files,
        ))
    }
}

impl Opening {
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(format!("{}:{}", self.salt, self.clue)))
    }
}

impl FromStr for SealedMap {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let (Puzzle { map, clues, advanced }, Seals { players, commitments }) = file::read(text)?;
        let is_hash = |text: &String| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match players {
            _ if !clues.is_empty() => {
                Err(Mistake::whole("this is a puzzle with its clues in the open, not a sealed map"))
            }
            Some(players)
                if clue_count(players) == Some(commitments.len()) && commitments.iter().all(is_hash) =>
            {
                Ok(Self { map, advanced, players, commitments })
            }
            _ => Err(Mistake::whole(
                "a sealed map needs `players`, from 2 to 5, and a SHA-256 in `commitments` for each clue",
            )),
        }
    }
}

impl FromStr for ClueFile {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let source = Source::new(text);
        let mut fields = source.fields(&["seat", "clues"])?;
        let seat = fields.required("seat")?.small_number()?;
        let clues = fields.required("clues")?.each(|opening| {
            let mut fields = opening.fields(&["clue", "salt"])?;
            let clue = fields.required("clue")?.text(Clue::from_str)?;
            Ok(Opening { clue, salt: fields.required("salt")?.text(String::from_str)? })
        })?;
        Ok(Self { seat, clues })
    }
}

impl fmt::Display for SealedMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "players = {}\nadvanced = {}\n{}", self.players, self.advanced, self.map)?;
        write_list(
            formatter,
            "commitments",
            self.commitments.iter().map(|commitment| format!("\"{commitment}\"")),
        )
    }
}

impl fmt::Display for ClueFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "seat = {}", self.seat)?;
        let opening = |Opening { clue, salt }: &Opening| format!(r#"{{ clue = "{clue}", salt = "{salt}" }}"#);
        write_list(formatter, "clues", self.clues.iter().map(opening))
    }
}
