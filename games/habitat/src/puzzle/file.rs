//! Puzzle files: TOML, in any letter case.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::map::{Land, Row};
use super::{Clue, Color, Map, Puzzle, Space, Spaces, Structure};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct Mistake {
    pub line: Option<usize>,
    pub cause: String,
}

/// A puzzle file has `clues`; a sealed map has `players` and `commitments` in their place.
/// Each item is kept as text with its position, so that a mistake in it gets its own line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    terrain: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(default)]
    bear: Vec<Spanned<String>>,
    #[serde(default)]
    cougar: Vec<Spanned<String>>,
    #[serde(default)]
    structures: Vec<Spanned<Structure>>,
    #[serde(default)]
    clues: Vec<Spanned<String>>,
    #[serde(default)]
    advanced: bool,
    players: Option<u8>,
    #[serde(default)]
    commitments: Vec<String>,
}

pub(super) struct Seals {
    pub players: Option<u8>,
    pub commitments: Vec<String>,
}

/// A file's text, with the differences that do not matter taken out. Its lines stay as they were.
pub(super) struct Source(String);

impl Source {
    pub fn new(text: &str) -> Self {
        Self(
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .to_ascii_lowercase(),
        )
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        // After an unclosed quote, the error that the parser puts first is on the next line.
        let earliest = |error: toml::de::Error| {
            let all = toml::de::DeTable::parse_recoverable(&self.0).1.into_iter();
            all.min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start)).unwrap_or(error)
        };
        toml::from_str(&self.0).map_err(earliest).map_err(|error| {
            match error.span().filter(|span| span.end > 0) {
                Some(span) => self.mistake(span.start, error.message()),
                None => Mistake::whole(error.message()),
            }
        })
    }

    pub fn read(&self) -> Result<(Puzzle, Seals), Mistake> {
        let written: Written = self.parse()?;
        let terrain = written.terrain.ok_or_else(|| Mistake::whole("there is no `terrain`"))?;
        let rows = self.each(terrain.get_ref(), |row| Row::try_from(row.to_owned()))?;
        let mut map = Map {
            terrain: Land::try_from(rows).map_err(|cause| self.mistake(terrain.span().start, cause))?,
            bear: self.each(&written.bear, Space::from_str)?.into(),
            cougar: self.each(&written.cougar, Space::from_str)?.into(),
            structures: Vec::new(),
        };
        for structure in written.structures {
            let space = structure.get_ref().space;
            if map.structures_where(|_| true).contains(space) {
                return Err(self.mistake(structure.span().start, format!("{space} already has a structure")));
            }
            map.structures.push(structure.into_inner());
        }
        let clues = self.each(&written.clues, Clue::from_str)?;
        let has_black = map.structures.iter().any(|structure| structure.color == Color::Black);
        let advanced = written.advanced || has_black || clues.iter().any(|clue| clue.is_advanced());
        Ok((
            Puzzle { map, clues, advanced },
            Seals { players: written.players, commitments: written.commitments },
        ))
    }

    fn each<T, E: fmt::Display>(
        &self,
        items: &[Spanned<String>],
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, Mistake> {
        items
            .iter()
            .map(|item| parse(item.get_ref()).map_err(|cause| self.mistake(item.span().start, cause)))
            .collect()
    }

    fn mistake(&self, offset: usize, cause: impl fmt::Display) -> Mistake {
        let line = 1 + self.0.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Mistake { line: Some(line), cause: cause.to_string() }
    }
}

impl Mistake {
    pub(super) fn whole(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl FromStr for Puzzle {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        match Source::new(text).read()? {
            (puzzle, seals) if seals.commitments.is_empty() => Ok(puzzle),
            _ => Err(Mistake::whole("this is a sealed map, which has no clues")),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.map)?;
        write_list(formatter, "clues", self.clues.iter().map(|clue| format!("\"{clue}\"")))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted =
            |spaces: Spaces| Vec::from_iter(spaces.iter().map(|space| format!("\"{space}\""))).join(", ");
        write_list(
            formatter,
            "terrain",
            Vec::<String>::from(self.terrain).iter().map(|row| format!("\"{row}\"")),
        )?;
        writeln!(formatter, "bear = [{}]\ncougar = [{}]", quoted(self.bear), quoted(self.cougar))?;
        let structure = |Structure { space, kind, color }: &Structure| {
            format!(r#"{{ space = "{space}", kind = "{}", color = "{}" }}"#, kind.name(), color.name())
        };
        write_list(formatter, "structures", self.structures.iter().map(structure))
    }
}

pub(super) fn write_list(
    formatter: &mut fmt::Formatter<'_>,
    key: &str,
    mut items: impl Iterator<Item = String>,
) -> fmt::Result {
    writeln!(formatter, "{key} = [")?;
    items.try_for_each(|item| writeln!(formatter, "  {item},"))?;
    writeln!(formatter, "]")
}
