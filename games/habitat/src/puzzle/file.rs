//! Puzzle files: TOML, in any letter case.

use std::fmt;
use std::str::FromStr;

use super::map::{Land, Row};
use super::source::{Field, Source};
use super::{Clue, Color, Map, Mistake, Puzzle, Shape, Space, Spaces, Structure};

/// A puzzle file has `clues`; a sealed map has `players` and `commitments` in their place.
const NAMES: [&str; 8] =
    ["terrain", "bear", "cougar", "structures", "clues", "advanced", "players", "commitments"];

pub(super) struct Seals {
    pub players: Option<u8>,
    pub commitments: Vec<String>,
}

pub(super) fn read(text: &str) -> Result<(Puzzle, Seals), Mistake> {
    let source = Source::new(text);
    let mut fields = source.fields(&NAMES)?;
    let terrain = fields.required("terrain")?;
    let rows = terrain.each(|row| row.text(|letters| Row::try_from(letters.to_owned())))?;
    let mut map = Map {
        terrain: Land::try_from(rows).map_err(|cause| terrain.mistake(cause))?,
        bear: fields.each("bear", |space| space.text(Space::from_str))?.into(),
        cougar: fields.each("cougar", |space| space.text(Space::from_str))?.into(),
        structures: Vec::new(),
    };
    fields.each("structures", |written| {
        let structure = read_structure(&written)?;
        if map.structures_where(|_| true).contains(structure.space) {
            return Err(written.mistake(format!("{} already has a structure", structure.space)));
        }
        map.structures.push(structure);
        Ok(())
    })?;
    let clues = fields.each("clues", |clue| clue.text(Clue::from_str))?;
    let has_black = map.structures.iter().any(|structure| structure.color == Color::Black);
    let is_marked = fields.optional("advanced").map_or(Ok(false), |advanced| advanced.flag())?;
    let advanced = is_marked || has_black || clues.iter().any(|clue| clue.is_advanced());
    let seals = Seals {
        players: fields.optional("players").map(|players| players.small_number()).transpose()?,
        commitments: fields.each("commitments", |hash| hash.text(String::from_str))?,
    };
    Ok((Puzzle { map, clues, advanced }, seals))
}

fn read_structure(written: &Field<'_>) -> Result<Structure, Mistake> {
    let mut fields = written.fields(&["space", "kind", "color", "colour"])?;
    let space = fields.required("space")?.text(Space::from_str)?;
    let kind = fields.required("kind")?.text(|word| {
        let found = [Shape::Stone, Shape::Shack].into_iter().find(|kind| kind.name() == word);
        found.ok_or_else(|| format!("{word:?} is not a kind of structure: use stone or shack"))
    })?;
    let color = fields.optional("colour").map_or_else(|| fields.required("color"), Ok)?.text(|word| {
        let found = Color::ALL.into_iter().find(|color| color.name() == word);
        found.ok_or_else(|| format!("{word:?} is not a structure's colour: use white, green, blue or black"))
    })?;
    match fields.optional("color") {
        Some(second) => Err(second.mistake("a structure has only one colour")),
        None => Ok(Structure { space, kind, color }),
    }
}

impl FromStr for Puzzle {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        match read(text)? {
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
