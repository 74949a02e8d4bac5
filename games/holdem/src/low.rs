//! The low half of Omaha hi/lo: five different ranks of eight or under, with the ace low.

use std::cmp::Reverse;

use crate::{Board, Card};

/// A set of the ranks from the ace, in the lowest bit, to the eight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LowRanks(u8);

/// The greater one wins. Lows are compared from their highest card, as their sets are when read as numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Low(Reverse<u8>);

impl LowRanks {
    #[inline]
    pub fn of(cards: &[Card]) -> Self {
        Self::default().with(cards)
    }

    #[inline]
    #[must_use]
    pub fn with(self, cards: &[Card]) -> Self {
        Self(cards.iter().fold(self.0, |ranks, card| ranks | bit(*card)))
    }
}

impl Low {
    /// The best low from exactly two hole cards and three of the board.
    pub fn of(hole: &[Card], board: LowRanks) -> Option<Self> {
        pairs(hole).filter_map(|pair| Self::with_pair(pair, board)).max()
    }

    /// The five cards of that low, from the highest.
    pub fn cards(hole: &[Card], board: &[Card]) -> Option<Board> {
        let ranks = LowRanks::of(board);
        let best @ Self(Reverse(five)) = Self::of(hole, ranks)?;
        let pair = pairs(hole).find(|pair| Self::with_pair(*pair, ranks) == Some(best))?;
        let card = |rank: u8| pair.iter().chain(board).copied().find(|card| bit(*card) == rank);
        (0..8).rev().map(|rank| 1 << rank).filter(|rank| five & rank != 0).map(card).collect()
    }

    fn with_pair(pair: [Card; 2], board: LowRanks) -> Option<Self> {
        let own = LowRanks::of(&pair).0;
        let mut others = board.0 & !own;
        while others.count_ones() > 3 {
            others ^= 1 << others.ilog2();
        }
        ((own | others).count_ones() == 5).then_some(Self(Reverse(own | others)))
    }
}

fn pairs(hole: &[Card]) -> impl Iterator<Item = [Card; 2]> {
    (0..hole.len()).flat_map(move |second| (0..second).map(move |first| [hole[first], hole[second]]))
}

/// Zero for a nine or above.
#[inline]
fn bit(card: Card) -> u8 {
    match card.rank() {
        14 => 1,
        rank @ ..=8 => 1 << (rank - 1),
        _ => 0,
    }
}
