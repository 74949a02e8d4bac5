use std::fmt;

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// The secret from which all of a room's randomness comes. Its `Debug` output hides the bytes.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// assert_eq!(format!("{:?}", Seed::from_number(7)), "Seed(secret)");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

/// Seeded randomness. One seed and stream give the same draws in every release.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let draw = |stream| Random::new(Seed::from_number(7), stream).bytes::<16>();
/// assert_eq!(draw(1), draw(1));
/// assert_ne!(draw(1), draw(2));
/// ```
#[derive(Clone)]
pub struct Random(ChaCha12Rng);

impl Seed {
    /// A seed for tests and simulations, where it need not be secret.
    pub fn from_number(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

impl Random {
    /// Streams of one seed are independent. A room uses one for each record.
    pub fn new(seed: Seed, stream: u64) -> Self {
        let mut generator = ChaCha12Rng::from_seed(seed.0);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn from_number(number: u64) -> Self {
        Self::new(Seed::from_number(number), 0)
    }

    /// Draws uniformly from `0..bound`, by Lemire's method. A bound of 0 gives 0.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let die = 1 + Random::from_number(1).below(6);
    /// assert!((1..=6).contains(&die));
    /// ```
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Draws uniformly from `0..length`.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Random::from_number(1).index(52) < 52);
    /// ```
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(u32::try_from(length).unwrap_or(u32::MAX)) as usize
    }

    /// Draws uniformly from `[0, 1)`.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!((0.0..1.0).contains(&Random::from_number(1).fraction()));
    /// ```
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Picks one of the items, each as likely as the others.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut random = Random::from_number(1);
    /// assert!(matches!(random.pick(&["heads", "tails"]), Some(&"heads" | &"tails")));
    /// assert_eq!(random.pick::<u8>(&[]), None);
    /// ```
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// Puts the items in a random order. Every order is as likely as the others.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut deck = Vec::from_iter(0..52);
    /// Random::from_number(1).shuffle(&mut deck);
    /// assert!(deck.len() == 52 && !deck.is_sorted());
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Seed(secret)")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha12_keystream() {
        let first: [u8; 8] = Random::new(Seed([0; 32]), 0).bytes();
        assert_eq!(first, [0x9b, 0xf4, 0x9a, 0x6a, 0x07, 0x55, 0xf9, 0x53]);
    }

    #[test]
    fn streams_of_one_seed_differ() {
        let draw = |stream| Random::new(Seed::from_number(1), stream).bytes::<16>();
        assert_ne!(draw(1), draw(2));
    }

    #[test]
    fn every_order_of_a_shuffle_is_equally_likely() {
        let mut random = Random::from_number(7);
        let mut counts = HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            random.shuffle(&mut items);
            *counts.entry(items).or_insert(0.0_f64) += 1.0;
        }
        let chi_square: f64 = counts.values().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(counts.len(), 24);
        assert!(chi_square < 49.7, "{chi_square} is past the 99.9% point for 23 degrees of freedom");
    }

    #[test]
    fn nothing_is_picked_from_nothing() {
        assert_eq!(Random::from_number(1).pick::<u8>(&[]), None);
    }
}
