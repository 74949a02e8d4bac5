use std::fmt;
use std::str::FromStr;

use arrayvec::{ArrayString, ArrayVec};
use parlor_core::Random;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ts_rs::TS;

/// A rank from `23456789TJQKA`, then a suit from `cdhs`: `"As"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
pub struct Card(#[ts(type = "string")] u8);

pub type HoleCards = ArrayVec<Card, 4>;
pub type Board = ArrayVec<Card, 5>;
pub type Deck = ArrayVec<Card, 52>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a card is a rank and a suit, such as `As` or `Td`")]
#[non_exhaustive]
pub struct NotACard;

const RANKS: &[u8; 13] = b"23456789TJQKA";
const SUITS: &[u8; 4] = b"cdhs";

pub(crate) fn in_order() -> Deck {
    Deck::from(std::array::from_fn(|index| Card(index as u8)))
}

/// The top `count` cards of a fair shuffle.
pub(crate) fn shuffle(count: usize, random: &mut Random) -> Deck {
    let mut deck = in_order();
    for top in 0..count.min(deck.len()) {
        let drawn = top + random.index(deck.len() - top);
        deck.swap(top, drawn);
    }
    deck.truncate(count);
    deck
}

impl Card {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..52).map(Self)
    }

    /// Cards are numbered by rank and then suit, as the evaluator numbers them.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// From 2 to 14, which is the ace.
    #[inline]
    pub(crate) fn rank(self) -> u8 {
        self.0 / 4 + 2
    }

    fn text(self) -> ArrayString<2> {
        let mut text = ArrayString::new();
        text.push(RANKS[self.index() / 4].into());
        text.push(SUITS[self.index() % 4].into());
        text
    }
}

impl FromStr for Card {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Self, NotACard> {
        let [rank, suit] = text.as_bytes() else { return Err(NotACard) };
        let rank = RANKS.iter().position(|known| known == rank).ok_or(NotACard)?;
        let suit = SUITS.iter().position(|known| known == suit).ok_or(NotACard)?;
        Ok(Self((rank * 4 + suit) as u8))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ArrayString::<2>::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
