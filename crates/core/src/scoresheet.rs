//! What a game adds to a club's books.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Player;

/// Each player's result in a game that is played for amounts, or that keeps statistics.
///
/// ```
/// # use parlor_core::{doc_example::*, *};
/// let ann = Score::new(ANN.player).amount(250).count("hands", 40).largest("biggest_pot", 900);
/// let sheet = Scoresheet::new(Some(Unit::new("€", 2)), [ann, Score::new(BOB.player).amount(-250)]);
/// assert_eq!(sheet.scores.iter().filter_map(|score| score.amount).sum::<i64>(), 0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scoresheet {
    /// `None` means plain chips or points.
    pub unit: Option<Unit>,
    pub scores: Vec<Score>,
}

/// One row of a [`Scoresheet`]. It must hold only what everyone at the table saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    pub player: Player,
    /// What the player won or lost, in the unit's smallest parts. A sheet's amounts add up to zero.
    pub amount: Option<i64>,
    /// Figures that are added up over games.
    pub counts: Vec<(&'static str, u64)>,
    /// Amounts of which the largest over all games is kept.
    pub largest: Vec<(&'static str, u64)>,
}

/// How whole amounts are written. With two decimals, 25 is 0.25.
#[cfg_attr(doc, doc = "")]
#[cfg_attr(doc, doc = "```")]
#[cfg_attr(doc, doc = r#"assert_eq!(parlor_core::Unit::new("€", 2).number(-1250), "-12.50");"#)]
#[cfg_attr(doc, doc = "```")]
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Unit {
    /// Such as "€" or "points". It may be empty.
    pub symbol: String,
    pub decimals: u8,
}

impl Scoresheet {
    pub fn new(unit: Option<Unit>, scores: impl IntoIterator<Item = Score>) -> Self {
        Self { unit, scores: scores.into_iter().collect() }
    }
}

impl Score {
    pub fn new(player: Player) -> Self {
        Self { player, amount: None, counts: Vec::new(), largest: Vec::new() }
    }

    #[must_use]
    pub fn amount(self, amount: i64) -> Self {
        Self { amount: Some(amount), ..self }
    }

    #[must_use]
    pub fn count(mut self, name: &'static str, count: u64) -> Self {
        self.counts.push((name, count));
        self
    }

    #[must_use]
    pub fn largest(mut self, name: &'static str, amount: u64) -> Self {
        self.largest.push((name, amount));
        self
    }
}

impl Unit {
    const MOST_DECIMALS: u8 = 3;
    const LONGEST_SYMBOL: usize = 8;

    pub fn new(symbol: impl Into<String>, decimals: u8) -> Self {
        Self { symbol: symbol.into(), decimals }
    }

    /// A symbol has no digits or separators, so that it never changes how the number beside it reads.
    pub fn check(&self) -> Result<(), String> {
        if self.decimals > Self::MOST_DECIMALS {
            return Err(format!("A unit has at most {} `decimals`.", Self::MOST_DECIMALS));
        }
        let is_plain = |letter: char| {
            let is_punctuation = letter.is_ascii_punctuation() && letter != '$';
            !(letter.is_numeric() || letter.is_control() || letter.is_whitespace() || is_punctuation)
        };
        if self.symbol.chars().count() > Self::LONGEST_SYMBOL || !self.symbol.chars().all(is_plain) {
            return Err(format!(
                "A unit's `symbol` is a sign or a word of up to {} letters, such as € or points.",
                Self::LONGEST_SYMBOL
            ));
        }
        Ok(())
    }

    /// The amount with a decimal point, and without the symbol.
    pub fn number(&self, amount: impl Into<i128>) -> String {
        let (amount, places) = (amount.into(), usize::from(self.decimals));
        let digits = format!("{:0width$}", amount.unsigned_abs(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let (sign, point) = (if amount < 0 { "-" } else { "" }, if places > 0 { "." } else { "" });
        format!("{sign}{whole}{point}{fraction}")
    }
}
