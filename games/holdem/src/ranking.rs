//! What beats what. The evaluator is the `aya_poker` crate.

use arrayvec::ArrayVec;
use aya_poker::base::CARDS;
use aya_poker::{PokerHandRank, PokerRankCategory, omaha_rank, poker_rank};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Board, Card, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

/// The five cards that play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct BestHand {
    pub category: Category,
    #[ts(as = "Vec<Card>")]
    pub cards: Board,
}

/// The rank of a hand. The greater one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(PokerHandRank);

/// Distinct cards in the evaluator's form, so that many hands can share the work on one board.
#[derive(Clone, Copy)]
pub(crate) struct CardSet(aya_poker::base::Hand);

/// `None` for unknown cards, and before the flop.
#[inline]
pub(crate) fn strength(variant: Variant, hole: &[Card], board: &[Card]) -> Option<Strength> {
    (hole.len() == variant.hole_cards() && board.len() >= 3).then(|| CardSet::of(board).rank(variant, hole))
}

impl Category {
    /// What two hole cards make with a full hold'em board. The seven cards must differ.
    #[inline]
    pub fn of(hole: [Card; 2], board: [Card; 5]) -> Self {
        CardSet::of(&board).rank(Variant::NoLimitHoldem, &hole).category()
    }
}

impl CardSet {
    #[inline]
    pub fn of(cards: &[Card]) -> Self {
        Self(aya_poker::base::Hand::new()).with(cards)
    }

    #[inline]
    #[must_use]
    pub fn with(mut self, cards: &[Card]) -> Self {
        cards.iter().for_each(|card| self.0.insert_unchecked(&CARDS[card.index()]));
        self
    }

    /// The strength of `hole` on this board, which has at least the flop.
    #[inline]
    pub fn rank(self, variant: Variant, hole: &[Card]) -> Strength {
        Strength(match variant.is_omaha() {
            true => omaha_rank(&Self::of(hole).0, &self.0),
            false => poker_rank(&self.with(hole).0),
        })
    }
}

impl BestHand {
    pub(crate) fn of(variant: Variant, hole: &[Card], board: &[Card]) -> Option<Self> {
        let best = strength(variant, hole, board)?;
        // With the board first, a hole card is picked only where it improves on the board.
        let all: ArrayVec<Card, 9> = board.iter().chain(hole).copied().collect();
        let allowed = |picks: &u32| {
            picks.count_ones() == 5
                && (variant == Variant::NoLimitHoldem || (picks >> board.len()).count_ones() == 2)
        };
        let picked = |picks: u32| (0..all.len()).filter(|i| picks >> i & 1 == 1).map(|i| all[i]).collect();
        let mut fives = (0..1 << all.len()).filter(allowed).map(picked);
        let cards = fives.find(|five: &Board| poker_rank(&CardSet::of(five).0) == best.0)?;
        Some(Self { category: best.category(), cards })
    }
}

impl Strength {
    #[inline]
    pub fn category(self) -> Category {
        match self.0.rank_category() {
            PokerRankCategory::Ineligible | PokerRankCategory::HighCard => Category::HighCard,
            PokerRankCategory::Pair => Category::Pair,
            PokerRankCategory::TwoPair => Category::TwoPair,
            PokerRankCategory::ThreeOfAKind => Category::ThreeOfAKind,
            PokerRankCategory::Straight => Category::Straight,
            PokerRankCategory::Flush => Category::Flush,
            PokerRankCategory::FullHouse => Category::FullHouse,
            PokerRankCategory::FourOfAKind => Category::FourOfAKind,
            PokerRankCategory::StraightFlush | PokerRankCategory::RoyalFlush => Category::StraightFlush,
        }
    }
}
