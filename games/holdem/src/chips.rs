use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A whole number of chips.
// `+`, `-` and sums panic on overflow and underflow in every build profile, so that a fault in the rules stops
// the room before it makes or loses a chip. Amounts from files, options and actions are checked against their
// limits before they reach these operators. This is not a doc comment, because those are copied to TypeScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Chips(pub u64);

impl Chips {
    pub const ZERO: Self = Self(0);

    /// A table never holds more, so every amount is exact in JavaScript.
    pub(crate) const MOST: Self = Self((1 << 53) - 1);

    pub(crate) fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// How much more this is than `other`, or zero if it is not more.
    #[inline]
    pub(crate) fn excess_over(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// `self` less `other`, as a result that may be a loss.
    #[track_caller]
    pub(crate) fn signed_difference(self, other: Self) -> i64 {
        self.0.checked_signed_diff(other.0).unwrap_or_else(|| out_of_range(self, '-', other))
    }

    /// Divides the chips into equal shares. The first shares get one odd chip each.
    pub(crate) fn split(self, ways: usize) -> impl Iterator<Item = Self> {
        let ways = ways as u64;
        (0..ways).map(move |share| Self(self.0 / ways + u64::from(share < self.0 % ways)))
    }
}

impl Add for Chips {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: Self) -> Self {
        let Some(sum) = self.0.checked_add(other.0) else { out_of_range(self, '+', other) };
        Self(sum)
    }
}

impl Sub for Chips {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: Self) -> Self {
        let Some(difference) = self.0.checked_sub(other.0) else { out_of_range(self, '-', other) };
        Self(difference)
    }
}

impl AddAssign for Chips {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Chips {
    #[inline]
    #[track_caller]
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

#[cold]
#[track_caller]
fn out_of_range(left: Chips, operator: char, right: Chips) -> ! {
    panic!("chip arithmetic is out of range: {left} {operator} {right}")
}

#[cfg(test)]
mod tests {
    use super::Chips;

    const LARGEST: Chips = Chips(u64::MAX);

    #[test]
    fn results_at_the_limits_are_exact() {
        assert_eq!(LARGEST - Chips(1) + Chips(1), LARGEST);
        assert_eq!(Chips(3) - Chips(3), Chips::ZERO);
        assert_eq!([Chips(5).excess_over(Chips(3)), Chips(3).excess_over(Chips(5))], [Chips(2), Chips::ZERO]);
        assert_eq!((LARGEST - Chips(2)).signed_difference(LARGEST), -2);
        assert_eq!(LARGEST.split(2).sum::<Chips>(), LARGEST);
    }

    /// The message shows that the panic is not the compiler's own check, which release builds leave out.
    #[test]
    fn every_result_out_of_range_panics() {
        let operations: [fn(Chips); 6] = [
            |one| _ = LARGEST + one,
            |one| _ = Chips::ZERO - one,
            |mut one| one += LARGEST,
            |mut one| one -= LARGEST,
            |one| _ = [LARGEST, one].into_iter().sum::<Chips>(),
            |one| _ = LARGEST.signed_difference(one),
        ];
        for operation in operations {
            let panic = std::panic::catch_unwind(|| operation(Chips(1))).unwrap_err();
            assert!(panic.downcast_ref::<String>().unwrap().starts_with("chip arithmetic is out of range"));
        }
    }
}
