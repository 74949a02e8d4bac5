use std::fmt;
use std::ops::{BitAnd, BitOr, Not, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(super) const COLUMNS: u8 = 12;
pub(super) const ROWS: u8 = 9;

/// A column from A to L and a row from 1 to 9: `"C7"`. Spaces sort by column, then row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
pub struct Space(#[ts(type = "string")] u8);

/// A set of spaces, one bit each. As JSON it is a list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Space>", into = "Vec<Space>")]
pub struct Spaces(u128);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a space: those go from A1 to L9")]
pub struct NotASpace(String);

const TOP_ROW: u128 = repeated(1, ROWS as u32);
const BOTTOM_ROW: u128 = TOP_ROW << (ROWS - 1);
/// A, C, E and so on, which sit half a space higher than the others.
const HIGH_COLUMNS: u128 = repeated((1 << ROWS) - 1, 2 * ROWS as u32);

impl Space {
    pub const COUNT: usize = (COLUMNS * ROWS) as usize;

    pub(super) const fn at(column: u8, row: u8) -> Self {
        Self(column * ROWS + row)
    }

    /// The column, counted from 0.
    pub const fn column(self) -> u8 {
        self.0 / ROWS
    }

    /// The row, counted from 0.
    pub const fn row(self) -> u8 {
        self.0 % ROWS
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Spaces {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Space::COUNT) - 1);

    #[inline]
    pub fn contains(self, space: Space) -> bool {
        self.0 >> space.0 & 1 == 1
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn is_single(self) -> bool {
        self.0 != 0 && self.0 & (self.0 - 1) == 0
    }

    #[inline]
    #[must_use]
    pub fn with(self, space: Space) -> Self {
        Self(self.0 | 1 << space.0)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Space> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Space(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    /// These spaces, and all that are at most `steps` from one.
    #[must_use]
    pub fn within(self, steps: u8) -> Self {
        (0..steps).fold(self, |Self(spaces), _| {
            let (above, below) = ((spaces & !TOP_ROW) >> 1, (spaces & !BOTTOM_ROW) << 1);
            let beside = spaces | above & HIGH_COLUMNS | below & !HIGH_COLUMNS;
            Self(spaces | above | below | beside << ROWS | beside >> ROWS) & Self::ALL
        })
    }
}

const fn repeated(pattern: u128, period: u32) -> u128 {
    let (mut bits, mut shift) = (0, 0);
    while shift < Space::COUNT as u32 {
        bits |= pattern << shift;
        shift += period;
    }
    bits
}

impl BitAnd for Spaces {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Spaces {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Spaces {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Spaces {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<Space> for Spaces {
    fn from_iter<I: IntoIterator<Item = Space>>(spaces: I) -> Self {
        spaces.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<Space>> for Spaces {
    fn from(spaces: Vec<Space>) -> Self {
        spaces.into_iter().collect()
    }
}

impl From<Spaces> for Vec<Space> {
    fn from(spaces: Spaces) -> Self {
        spaces.iter().collect()
    }
}

impl FromStr for Space {
    type Err = NotASpace;

    fn from_str(text: &str) -> Result<Self, NotASpace> {
        match *text.trim().to_ascii_uppercase().as_bytes() {
            [column @ b'A'..=b'L', row @ b'1'..=b'9'] => Ok(Self::at(column - b'A', row - b'1')),
            _ => Err(NotASpace(text.to_uppercase())),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'A' + self.column()), self.row() + 1)
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Debug for Spaces {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

super::serde_as_text!(Space);
