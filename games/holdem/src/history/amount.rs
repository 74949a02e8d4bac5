//! Decimal amounts, and their exact conversion to whole chips.

use std::fmt;

use super::{Fault, quoted};
use crate::Chips;

/// An exact decimal number, in the units of its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    digits: u64,
    places: u32,
}

/// The worth of one chip, as a number of decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unit(u32);

const MOST_PLACES: u32 = 15;
/// Every amount in a file is refused above this. Ten stacks then add up to far less than `Chips` can hold.
const LARGEST: Chips = Chips(10_u64.pow(MOST_PLACES));
/// The stack that stands in for `inf`. It covers the largest ante and the largest bet on every street, so its
/// player is never all-in.
pub(super) const UNLIMITED_STACK: Chips = Chips(8 * LARGEST.0);

impl Amount {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        Self::read(text).ok_or_else(|| {
            Fault(format!("{} is not an amount such as 600 or 2.50, of at most 15 digits.", quoted(text)))
        })
    }

    pub(super) fn unit(self) -> Unit {
        Unit(self.places)
    }

    fn read(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        // `5.00` means that the unit is a cent, but `5.0` is only how a program prints a whole number.
        let needed = fraction.trim_end_matches('0').len();
        let fraction = &fraction[..if fraction.len() >= 2 { needed.max(2) } else { needed }];
        let mut written = whole.trim_start_matches('+').chars().chain(fraction.chars()).peekable();
        written.peek()?;
        let digits = written
            .try_fold(0_u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?;
        let places = i64::try_from(fraction.len()).ok()? - i64::from(exponent.parse::<i8>().ok()?);
        let digits = digits.checked_mul(10_u64.checked_pow(u32::try_from(-places).unwrap_or(0))?)?;
        let places = u32::try_from(places.max(0)).ok().filter(|&places| places <= MOST_PLACES)?;
        Some(Self { digits, places })
    }
}

impl Unit {
    pub(super) fn chips(self, amount: Amount) -> Result<Chips, Fault> {
        let factor = self.0.checked_sub(amount.places).map(|finer| 10_u64.pow(finer));
        let chips = factor.and_then(|factor| amount.digits.checked_mul(factor)).map(Chips);
        chips.filter(|&chips| chips <= LARGEST).ok_or_else(|| {
            let chip = self.amount(Chips(1));
            Fault(format!("{amount} is too large: counted in chips of {chip}, it has over 15 digits."))
        })
    }

    pub(crate) fn amount(self, chips: Chips) -> Amount {
        Amount { digits: chips.0, places: self.0 }
    }

    /// The rules' messages count whole chips. This converts the numbers in such a message to the file's units.
    pub(super) fn reword(self, sentence: &str) -> String {
        reword(sentence, |chips| self.amount(chips).to_string())
    }
}

/// Writes each number of a sentence again, as an amount of chips.
pub(crate) fn reword(sentence: &str, write: impl Fn(Chips) -> String) -> String {
    let word = |word: &str| {
        let (number, rest) = word.split_at(word.find(|it: char| !it.is_ascii_digit()).unwrap_or(word.len()));
        number.parse().map_or(word.to_owned(), |chips| write(Chips(chips)) + rest)
    };
    Vec::from_iter(sentence.split(' ').map(word)).join(" ")
}

/// Also valid as a JSON number.
impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mut digits, mut places } = *self;
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        let one = 10_u64.pow(places);
        match places as usize {
            0 => digits.fmt(formatter),
            width => write!(formatter, "{}.{:0width$}", digits / one, digits % one),
        }
    }
}
