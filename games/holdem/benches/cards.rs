//! Ranks every seven-card hand, checks the count of each category, and times exact equity.

use std::hint::black_box;
use std::time::Instant;

use aya_poker::base::{CARDS, Hand};
use parlor_holdem::{Board, Card, Category, Equity, HoleCards, Variant};

/// From high card up to straight flush.
const KNOWN_COUNTS: [u64; 9] =
    [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584];

fn main() {
    let deck = Vec::from_iter(Card::all());
    let ours = count("Parlor", |[a, b, rest @ ..]| {
        Category::of([deck[a], deck[b]], rest.map(|index| deck[index])) as usize
    });
    assert_eq!(ours[..9], KNOWN_COUNTS);
    println!("every category has its known count");
    black_box(count("aya_poker alone", |indices| {
        let mut hand = Hand::new();
        indices.iter().for_each(|&index| hand.insert_unchecked(&CARDS[index]));
        aya_poker::poker_rank(&hand).rank_category() as usize
    }));

    let aces = time_equity(Variant::NoLimitHoldem, &["As Ah", "Ks Kh"]);
    assert!(aces.exact && (aces.shares[0] - 0.8264).abs() < 0.0001, "{aces:?}");
    time_equity(Variant::PotLimitOmaha, &["As Ah Ks Kh", "9c 8c 7d 6d"]);
}

fn count(name: &str, category: impl Fn([usize; 7]) -> usize) -> [u64; 16] {
    let (start, mut counts) = (Instant::now(), [0; 16]);
    let after = |index: usize| index + 1..52;
    let triples =
        |from| (from..52).flat_map(move |a| after(a).flat_map(move |b| after(b).map(move |c| (a, b, c))));
    for (a, b, c) in triples(0) {
        triples(c + 1)
            .for_each(|(d, e, f)| after(f).for_each(|g| counts[category([a, b, c, d, e, f, g])] += 1));
    }
    let hands: u64 = counts.iter().sum();
    println!(
        "{name}: {hands} hands, {:.0} million a second",
        hands as f64 / start.elapsed().as_secs_f64() / 1e6
    );
    counts
}

fn time_equity(variant: Variant, hands: &[&str]) -> Equity {
    let cards = |hand: &&str| hand.split(' ').map(|card| card.parse().unwrap()).collect::<HoleCards>();
    let start = Instant::now();
    let equity = Equity::of(variant, &Vec::from_iter(hands.iter().map(cards)), &Board::new()).unwrap();
    println!("{hands:?} before the flop: {equity:.4?} in {:.0?}", start.elapsed());
    equity
}
