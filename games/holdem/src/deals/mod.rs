//! Checkable deals. docs/checkable-deals.md gives the construction, and says what it proves.
//! The browser repeats it, and stored games depend on it, so none of these texts may change.

mod audit;

use std::fmt;

pub(crate) use audit::write_evidence;
pub use audit::{Audit, AuditError};
use sha2::{Digest as _, Sha256};

use crate::{Card, Deck, Digest, cards};

/// All of one hand's deck follows from this.
#[derive(Clone, Copy)]
pub(crate) struct DeckKey(pub Digest);

/// Every hand's seed follows from the table's secret, so opening that opens them all.
pub(crate) fn seed(secret: Digest, hand: u64) -> Digest {
    hash(format_args!("{secret}:seed:{hand}"))
}

/// In a room with several tables, each table's secret follows from the room's.
pub(crate) fn table_secret(secret: Digest, table: Option<u8>) -> Digest {
    table.map_or(secret, |table| hash(format_args!("{secret}:table:{table}")))
}

pub(crate) fn commit_to_seed(seed: Digest) -> Digest {
    hash(format_args!("{seed}:commitment"))
}

pub(crate) fn commit_to_card(salt: Digest, card: Card) -> Digest {
    hash(format_args!("{salt}:{card}"))
}

impl DeckKey {
    pub fn new(seed: Digest, entropy: &[Digest]) -> Self {
        let mixed: String = entropy.iter().map(|share| format!(":{share}")).collect();
        Self(hash(format_args!("{seed}:key{mixed}")))
    }

    /// Sorting by a hash gives every order the same chance, and needs only SHA-256 to repeat.
    pub fn deck(self) -> Deck {
        let mut deck = cards::in_order();
        deck.sort_by_cached_key(|card| hash(format_args!("{}:order:{card}", self.0)));
        deck
    }

    pub fn salt(self, position: usize) -> Digest {
        hash(format_args!("{}:salt:{position}", self.0))
    }

    pub fn commitments(self, deck: &Deck) -> Vec<Digest> {
        deck.iter().enumerate().map(|(position, card)| commit_to_card(self.salt(position), *card)).collect()
    }
}

fn hash(text: fmt::Arguments<'_>) -> Digest {
    Digest(Sha256::digest(text.to_string()).into())
}

#[cfg(test)]
mod tests {
    use parlor_core::Random;

    use super::*;

    /// Pearson's statistic for which card lands where, scaled so that it has 51² degrees of freedom.
    fn unevenness(decks: usize, mut shuffle: impl FnMut(u64) -> Deck) -> f64 {
        let mut counts = [[0.0_f64; 52]; 52];
        for deck in (0..decks as u64).map(&mut shuffle) {
            deck.iter().enumerate().for_each(|(position, card)| counts[position][card.index()] += 1.0);
        }
        let expected = decks as f64 / 52.0;
        counts.iter().flatten().map(|count| (count - expected).powi(2) / expected).sum::<f64>() * 51.0 / 52.0
    }

    #[test]
    fn both_shuffles_are_uniform_and_a_naive_one_is_not() {
        // 2,601 ± 3.3 standard deviations, which holds 99.9% of fair runs.
        let fair = 2363.0..2839.0;
        let mut random = Random::from_number(1);
        assert!(
            fair.contains(&unevenness(5200, |hand| DeckKey::new(seed(Digest::default(), hand), &[]).deck()))
        );
        assert!(fair.contains(&unevenness(5200, |_| cards::shuffle(52, &mut random))));

        let naive = |_| {
            let mut deck = cards::in_order();
            (0..52).for_each(|position| deck.swap(position, random.index(52)));
            deck
        };
        assert!(!fair.contains(&unevenness(5200, naive)));
    }

    #[test]
    fn the_construction_gives_the_values_in_the_manual() {
        let seed = seed(Digest::default(), 1);
        let key = DeckKey::new(seed, &[Digest([0x11; 32])]);
        let values = format!(
            "{:.16} {:?} {:.16}",
            commit_to_seed(seed).to_string(),
            &key.deck()[..3],
            key.commitments(&key.deck())[0].to_string()
        );
        assert_eq!(values, "0aeac585513603d7 [3c, 7s, Ac] d80af3d5c84de760");
    }
}
