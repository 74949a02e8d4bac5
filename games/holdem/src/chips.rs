use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A whole number of chips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Chips(pub u64);

impl Chips {
    pub const ZERO: Self = Self(0);

    /// A table never holds more, so every amount is exact in JavaScript.
    pub(crate) const MOST: Self = Self((1 << 53) - 1);

    pub(crate) fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// Equal shares, with the odd chips going one each to the first.
    pub(crate) fn split(self, ways: usize) -> impl Iterator<Item = Self> {
        let ways = ways as u64;
        (0..ways).map(move |share| Self(self.0 / ways + u64::from(share < self.0 % ways)))
    }
}

impl Add for Chips {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl Sub for Chips {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Chips {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Chips {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Chips {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
