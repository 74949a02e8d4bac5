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

/// The greater one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength(PokerHandRank);

/// `None` for unknown cards, and before the flop.
pub(super) fn strength(variant: Variant, hole: &[Card], board: &[Card]) -> Option<Strength> {
    (hole.len() == variant.hole_cards() && board.len() >= 3).then(|| match variant {
        Variant::NoLimitHoldem => Strength(poker_rank(&evaluated(hole.iter().chain(board)))),
        Variant::PotLimitOmaha => Strength(omaha_rank(&evaluated(hole), &evaluated(board))),
    })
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
        let cards = fives.find(|five: &Board| poker_rank(&evaluated(five)) == best.0)?;
        Some(Self { category: best.category(), cards })
    }
}

impl Strength {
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

fn evaluated<'a>(cards: impl IntoIterator<Item = &'a Card>) -> aya_poker::base::Hand {
    let mut hand = aya_poker::base::Hand::new();
    cards.into_iter().for_each(|card| hand.insert_unchecked(&CARDS[card.index()]));
    hand
}
