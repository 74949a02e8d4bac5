use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use parlor_core::Seat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) const SIDE: u8 = 8;
const HALF: u8 = SIDE / 2;

/// Eight rows of eight capital letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
#[ts(as = "Vec<String>")]
pub struct Board(pub(crate) [Letter; 64]);

/// `"A"` to `"Z"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "char", into = "char")]
#[ts(type = "string")]
pub struct Letter(pub(crate) u8);

/// A place on the board: `[row, column]`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
#[ts(type = "[number, number]")]
pub struct Tile(u8);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotABoard(String);

impl Board {
    pub(crate) const BLANK: Self = Self([Letter(0); 64]);

    #[inline]
    pub fn swap(&mut self, first: Tile, second: Tile) {
        self.0.swap(first.index(), second.index());
    }
}

impl Letter {
    pub(crate) fn is_vowel(self) -> bool {
        "AEIOU".contains(char::from(self))
    }
}

impl Tile {
    pub fn at(row: u8, column: u8) -> Option<Self> {
        (row < SIDE && column < SIDE).then(|| Self(row * SIDE + column))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..SIDE * SIDE).map(Self)
    }

    /// A quadrant's tiles, row by row.
    pub(crate) fn quadrant(owner: Seat) -> [Self; 16] {
        let corner = owner.0 / 2 % 2 * HALF * SIDE + owner.0 % 2 * HALF;
        std::array::from_fn(|index| Self(corner + index as u8 / HALF * SIDE + index as u8 % HALF))
    }

    #[inline]
    pub fn row(self) -> u8 {
        self.0 / SIDE
    }

    #[inline]
    pub fn column(self) -> u8 {
        self.0 % SIDE
    }

    pub(crate) fn owner(self) -> Seat {
        Seat(self.row() / HALF * 2 + self.column() / HALF)
    }

    pub(crate) fn steps_to(self, other: Self) -> u8 {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % 64
    }
}

impl Index<Tile> for Board {
    type Output = Letter;

    #[inline]
    fn index(&self, tile: Tile) -> &Letter {
        &self.0[tile.index()]
    }
}

/// Case, blank lines, a byte order mark, and spaces or commas between letters make no difference.
impl FromStr for Board {
    type Err = NotABoard;

    fn from_str(text: &str) -> Result<Self, NotABoard> {
        let mut letters = Vec::new();
        let lines = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(lines.split(['\n', '\r'])) {
            let fault = |cause| NotABoard(format!("line {number}: {cause}"));
            let typed = line.chars().filter(|character| !character.is_whitespace() && *character != ',');
            let row: Vec<Letter> = typed.map(Letter::try_from).collect::<Result<_, _>>().map_err(fault)?;
            match row.len() {
                0 => {}
                _ if letters.len() == 64 => {
                    return Err(fault("a board has 8 rows, and this is a ninth".to_owned()));
                }
                8 => letters.extend(row),
                length => return Err(fault(format!("a row has 8 letters, and this has {length}"))),
            }
        }
        let rows = letters.len() / 8;
        letters
            .try_into()
            .map(Self)
            .map_err(|_| NotABoard(format!("a board has 8 rows, and this has {rows}")))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Vec::<String>::from(*self).iter().try_for_each(|row| writeln!(formatter, "{row}"))
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = NotABoard;

    fn try_from(rows: Vec<String>) -> Result<Self, NotABoard> {
        rows.join("\n").parse()
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.0.chunks(SIDE.into()).map(|row| row.iter().copied().map(char::from).collect()).collect()
    }
}

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(character: char) -> Result<Self, String> {
        match character.to_ascii_uppercase() {
            capital @ 'A'..='Z' => Ok(Self(capital as u8 - b'A')),
            _ => Err(format!("{character:?} is not a letter from A to Z")),
        }
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        (b'A' + letter.0).into()
    }
}

impl TryFrom<[u8; 2]> for Tile {
    type Error = &'static str;

    fn try_from([row, column]: [u8; 2]) -> Result<Self, Self::Error> {
        Self::at(row, column).ok_or("rows and columns go from 0 to 7")
    }
}

impl From<Tile> for [u8; 2] {
    fn from(tile: Tile) -> Self {
        [tile.row(), tile.column()]
    }
}
