//! How much of a pot each hand can expect, over the boards that may still come.

use arrayvec::ArrayVec;
use parlor_core::Random;

use crate::low::{Low, LowRanks};
use crate::ranking::CardSet;
use crate::seat_set::MOST_SEATS;
use crate::{Board, Card, Deck, HoleCards, Variant};

/// Each hand's expected share of a pot that all of them play for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equity {
    /// In the order of the hands. They add up to 1.
    pub shares: Vec<f64>,
    /// Every board was counted. Otherwise the boards were sampled, always the same ones.
    pub exact: bool,
}

/// An Omaha hand is the best of sixty, so this many take about a fifth of a second.
const MOST_OMAHA_RANKINGS: usize = 200_000;

struct Showdowns<'a> {
    variant: Variant,
    hands: &'a [HoleCards],
    won: [f64; MOST_SEATS],
}

/// A board in the forms that the high and the low are ranked on.
#[derive(Clone, Copy)]
struct Ranks(CardSet, LowRanks);

impl Equity {
    /// `None` unless there are two to ten whole hands, and no card is there twice.
    pub fn of(variant: Variant, hands: &[HoleCards], board: &Board) -> Option<Self> {
        let seen = Vec::from_iter(hands.iter().flatten().chain(board).copied());
        let mut deck = unseen(&seen);
        let whole = hands.iter().all(|hand| hand.len() == variant.hole_cards());
        if !whole || !(2..=MOST_SEATS).contains(&hands.len()) || deck.remaining_capacity() != seen.len() {
            return None;
        }
        let (to_come, board) = (board.remaining_capacity(), Ranks::of(board));
        let boards = (0..to_come).fold(1, |ways, drawn| ways * (deck.len() - drawn) / (drawn + 1));
        let affordable = MOST_OMAHA_RANKINGS / hands.len();
        let exact = variant == Variant::NoLimitHoldem || boards <= affordable;
        let mut showdowns = Showdowns { variant, hands, won: [0.0; MOST_SEATS] };
        if exact {
            showdowns.play_every_board(board, &deck, to_come);
        } else {
            let mut random = Random::from_number(0);
            (0..affordable).for_each(|_| showdowns.play(board.with(draw(&mut deck, to_come, &mut random))));
        }
        let total: f64 = showdowns.won.iter().sum();
        Some(Self { shares: showdowns.won[..hands.len()].iter().map(|won| won / total).collect(), exact })
    }
}

/// Estimates one hand's share against opponents who may hold anything.
pub(crate) fn against_unknown(
    variant: Variant,
    (hole, board): (&HoleCards, &Board),
    opponents: usize,
    samples: u32,
    random: &mut Random,
) -> f64 {
    let mut deck = unseen(&[&hole[..], &board[..]].concat());
    let (to_come, board) = (board.remaining_capacity(), Ranks::of(board));
    let mut sample = || {
        let (rest, hands) = draw(&mut deck, to_come + opponents * hole.len(), random).split_at(to_come);
        let (Ranks(high, low), rivals) = (board.with(rest), hands.chunks(hole.len()));
        let high = share(high.rank(variant, hole), rivals.clone().map(|hand| high.rank(variant, hand)));
        if !variant.has_low() {
            return high;
        }
        let mut lows = rivals.filter_map(|hand| Low::of(hand, low));
        match Low::of(hole, low) {
            Some(own) => f64::midpoint(high, share(own, lows)),
            None if lows.next().is_some() => high / 2.0,
            None => high,
        }
    };
    (0..samples).map(|_| sample()).sum::<f64>() / f64::from(samples)
}

impl Showdowns<'_> {
    fn play_every_board(&mut self, board: Ranks, deck: &[Card], to_come: usize) {
        if to_come == 0 {
            return self.play(board);
        }
        for (index, &card) in deck.iter().enumerate() {
            self.play_every_board(board.with(&[card]), &deck[index + 1..], to_come - 1);
        }
    }

    fn play(&mut self, Ranks(high, low): Ranks) {
        let has_low = self.variant.has_low() && self.hands.iter().any(|hand| Low::of(hand, low).is_some());
        let variant = self.variant;
        self.award(if has_low { 0.5 } else { 1.0 }, |hand| high.rank(variant, hand));
        if has_low {
            self.award(0.5, |hand| Low::of(hand, low));
        }
    }

    fn award<Rank: Ord>(&mut self, part: f64, rank: impl Fn(&HoleCards) -> Rank) {
        let ranks: ArrayVec<_, MOST_SEATS> = self.hands.iter().map(rank).collect();
        let best = ranks.iter().max();
        let share = part / ranks.iter().filter(|&rank| Some(rank) == best).count() as f64;
        for (won, rank) in self.won.iter_mut().zip(&ranks) {
            *won += if Some(rank) == best { share } else { 0.0 };
        }
    }
}

impl Ranks {
    fn of(cards: &[Card]) -> Self {
        Self(CardSet::of(cards), LowRanks::of(cards))
    }

    #[inline]
    fn with(self, cards: &[Card]) -> Self {
        Self(self.0.with(cards), self.1.with(cards))
    }
}

fn share<Rank: Ord>(own: Rank, mut rivals: impl Iterator<Item = Rank>) -> f64 {
    let winners =
        rivals.try_fold(1, |winners, rival| (rival <= own).then(|| winners + u8::from(rival == own)));
    winners.map_or(0.0, |winners| 1.0 / f64::from(winners))
}

fn unseen(seen: &[Card]) -> Deck {
    Card::all().filter(|card| !seen.contains(card)).collect()
}

fn draw<'a>(deck: &'a mut [Card], count: usize, random: &mut Random) -> &'a [Card] {
    for top in 0..count {
        deck.swap(top, top + random.index(deck.len() - top));
    }
    &deck[..count]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards<C: FromIterator<Card>>(text: &str) -> C {
        text.split_whitespace().map(|card| card.parse().unwrap()).collect()
    }

    fn equity(variant: Variant, hands: [&str; 2], board: &str) -> Option<Equity> {
        Equity::of(variant, &hands.map(cards), &cards(board))
    }

    #[test]
    fn outs_are_counted_and_ties_are_shared() {
        let shares = |hands, board| equity(Variant::NoLimitHoldem, hands, board).unwrap().shares;
        assert_eq!(shares(["As Ah", "Ks Kh"], "2c 7d 9c 3d"), [42.0 / 44.0, 2.0 / 44.0]);
        assert_eq!(shares(["As Kh", "Ah Ks"], "2c 7d 9c"), [0.5, 0.5]);
    }

    #[test]
    fn omaha_is_sampled_only_before_the_flop() {
        let mirrored = |board| equity(Variant::PotLimitOmaha, ["As Ks 9h 8h", "Ah Kh 9s 8s"], board).unwrap();
        let sampled = mirrored("");
        assert!(!sampled.exact && (sampled.shares[0] - 0.5).abs() < 0.005, "{sampled:?}");
        assert!(mirrored("2c 7d 9c").exact);
    }

    #[test]
    fn a_low_takes_half() {
        let hands = ["Ks Kh Qs Qh", "As 2h 9s 9h"];
        let shares = |board| equity(Variant::PotLimitOmahaHiLo, hands, board).unwrap().shares;
        assert_eq!([shares("Kc 4d 7c 8d Jc"), shares("Kc 4d 7c Td Jc")], [[0.5, 0.5], [1.0, 0.0]]);
    }

    #[test]
    fn impossible_deals_have_no_equity() {
        assert_eq!(equity(Variant::NoLimitHoldem, ["As Ah", "As Kh"], ""), None);
        assert_eq!(equity(Variant::PotLimitOmaha, ["As Ah", "Ks Kh"], ""), None);
    }

    #[test]
    fn aces_win_85_in_100_against_any_hand() {
        let (held, random) = ((&cards("As Ah"), &Board::new()), &mut Random::from_number(1));
        let share = against_unknown(Variant::NoLimitHoldem, held, 1, 20_000, random);
        assert!((share - 0.852).abs() < 0.01, "{share}");
    }
}
