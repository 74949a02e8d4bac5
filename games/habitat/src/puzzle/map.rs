use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::space::{COLUMNS, ROWS};
use super::{Space, Spaces};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Map {
    /// Nine rows of twelve letters: F, D, S, M or W.
    #[ts(as = "Vec<String>")]
    pub(super) terrain: Land,
    #[ts(as = "Vec<Space>")]
    pub bear: Spaces,
    #[ts(as = "Vec<Space>")]
    pub cougar: Spaces,
    pub structures: Vec<Structure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Forest,
    Desert,
    Swamp,
    Mountain,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, expecting = "a structure with a space, a kind and a color")]
pub struct Structure {
    pub space: Space,
    pub kind: Shape,
    #[serde(alias = "colour")]
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Stone,
    Shack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    White,
    Green,
    Blue,
    Black,
}

/// The spaces of each terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Row>", into = "Vec<String>")]
pub(super) struct Land(pub [Spaces; 5]);

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Row(Vec<Terrain>);

impl Map {
    pub fn spaces_of(&self, terrain: Terrain) -> Spaces {
        self.terrain.0[terrain as usize]
    }

    pub(super) fn structures_where(&self, test: impl Fn(&Structure) -> bool) -> Spaces {
        self.structures.iter().filter(|structure| test(structure)).map(|structure| structure.space).collect()
    }
}

impl Terrain {
    pub const ALL: [Self; 5] = [Self::Forest, Self::Desert, Self::Swamp, Self::Mountain, Self::Water];

    pub(super) fn name(self) -> &'static str {
        ["forest", "desert", "swamp", "mountain", "water"][self as usize]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.letter() == letter.to_ascii_uppercase())
    }

    fn letter(self) -> char {
        ['F', 'D', 'S', 'M', 'W'][self as usize]
    }
}

impl Shape {
    pub(super) fn name(self) -> &'static str {
        ["stone", "shack"][self as usize]
    }
}

impl Color {
    pub const ALL: [Self; 4] = [Self::White, Self::Green, Self::Blue, Self::Black];

    pub(super) fn name(self) -> &'static str {
        ["white", "green", "blue", "black"][self as usize]
    }
}

impl Land {
    pub fn set(&mut self, space: Space, terrain: Terrain) {
        self.0[terrain as usize] = self.0[terrain as usize].with(space);
    }
}

impl TryFrom<String> for Row {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let terrain = |letter: char| {
            Terrain::from_letter(letter).ok_or_else(|| {
                format!("{:?} is not a terrain: use F, D, S, M or W", letter.to_ascii_uppercase())
            })
        };
        let row: Vec<Terrain> =
            text.chars().filter(|letter| !letter.is_whitespace()).map(terrain).collect::<Result<_, _>>()?;
        match row.len() {
            length if length == usize::from(COLUMNS) => Ok(Self(row)),
            length => Err(format!("a row of terrain has {COLUMNS} letters, and this has {length}")),
        }
    }
}

impl TryFrom<Vec<Row>> for Land {
    type Error = String;

    fn try_from(rows: Vec<Row>) -> Result<Self, String> {
        if rows.len() != usize::from(ROWS) {
            return Err(format!("the terrain has {ROWS} rows, and this has {}", rows.len()));
        }
        let mut land = Self::default();
        for (row, Row(terrains)) in (0..).zip(rows) {
            (0..).zip(terrains).for_each(|(column, terrain)| land.set(Space::at(column, row), terrain));
        }
        Ok(land)
    }
}

impl From<Land> for Vec<String> {
    fn from(land: Land) -> Self {
        let letter = |space| {
            Terrain::ALL
                .into_iter()
                .find(|it| land.0[*it as usize].contains(space))
                .map_or('F', Terrain::letter)
        };
        (0..ROWS).map(|row| (0..COLUMNS).map(|column| letter(Space::at(column, row))).collect()).collect()
    }
}
