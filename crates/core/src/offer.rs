use std::ops::{Deref, RangeInclusive};

use serde::Serialize;

use crate::{Random, buffer};

/// An action that a player may take now. As JSON it can be posted back just as it is.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut offers = Offers::default();
/// offers.add_range(Action::Add { amount: 1 }, 1..=3);
/// assert_eq!(serde_json::to_string(&offers[0]).unwrap(), r#"{"type":"add","amount":1,"min":1,"max":3}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Offer<A> {
    #[serde(flatten)]
    pub action: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u64>,
    /// The game does not wait for this action. Sitting out is an example.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

/// The list that [`Game::legal`](crate::Game::legal) fills. It is reused, so listing moves allocates nothing.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut offers = Offers::default();
/// offers.add(Action::Add { amount: 1 });
/// offers.add_optional(Action::Predict { wins: true });
/// assert_eq!((offers.len(), offers.awaited().count()), (2, 1));
/// offers.clear();
/// assert!(offers.is_empty());
/// ```
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Offers<A> {
    all: Vec<Offer<A>>,
    #[serde(skip)]
    optional: usize,
}

impl<A> Offers<A> {
    /// Adds a move that the game is waiting for.
    #[inline(always)]
    pub fn add(&mut self, action: A) {
        buffer::push(&mut self.all, Offer { action, min: None, max: None, optional: false });
    }

    /// Adds a move with an amount. `action` must hold the least amount.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut offers = Offers::default();
    /// offers.add_range(Action::Add { amount: 1 }, 1..=3);
    /// assert_eq!((offers[0].min, offers[0].max), (Some(1), Some(3)));
    /// ```
    #[inline(always)]
    pub fn add_range(&mut self, action: A, amounts: RangeInclusive<u64>) {
        let (min, max) = amounts.into_inner();
        buffer::push(&mut self.all, Offer { action, min: Some(min), max: Some(max), optional: false });
    }

    /// Adds an action that the game does not wait for. Bots are not asked to move because of it.
    #[inline(always)]
    pub fn add_optional(&mut self, action: A) {
        buffer::push(&mut self.all, Offer { action, min: None, max: None, optional: true });
        self.optional += 1;
    }

    /// Adds an optional action with an amount. `action` must hold the least amount.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut offers = Offers::default();
    /// offers.add_optional_range(Action::Add { amount: 1 }, 1..=3);
    /// assert!(offers[0].optional && offers[0].max == Some(3));
    /// ```
    #[inline(always)]
    pub fn add_optional_range(&mut self, action: A, amounts: RangeInclusive<u64>) {
        let (min, max) = amounts.into_inner();
        buffer::push(&mut self.all, Offer { action, min: Some(min), max: Some(max), optional: true });
        self.optional += 1;
    }

    /// The moves that the game is waiting for.
    #[inline(always)]
    pub fn awaited(&self) -> impl Iterator<Item = &Offer<A>> {
        self.all.iter().filter(|offer| !offer.optional)
    }

    /// Picks one of the moves that the game is waiting for, each as likely as the others.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let (mut offers, mut random) = (Offers::default(), Random::from_number(1));
    /// offers.add_optional(Action::Predict { wins: true });
    /// assert_eq!(offers.pick(&mut random), None);
    /// offers.add(Action::Add { amount: 1 });
    /// assert_eq!(offers.pick(&mut random), Some(&Action::Add { amount: 1 }));
    /// ```
    #[inline(always)]
    pub fn pick(&self, random: &mut Random) -> Option<&A> {
        let choice = random.index(self.all.len() - self.optional);
        // Indexing is faster than filtering, because the processor cannot predict where the filter stops.
        let offer = if self.optional == 0 { self.all.get(choice) } else { self.awaited().nth(choice) };
        offer.map(|offer| &offer.action)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        buffer::clear(&mut self.all);
        self.optional = 0;
    }
}

impl<A> Default for Offers<A> {
    #[inline(always)]
    fn default() -> Self {
        Self { all: buffer::new(), optional: 0 }
    }
}

impl<A: Clone> Clone for Offers<A> {
    fn clone(&self) -> Self {
        let mut all = buffer::new();
        all.extend_from_slice(&self.all);
        Self { all, optional: self.optional }
    }
}

impl<A> Deref for Offers<A> {
    type Target = [Offer<A>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.all
    }
}
