use std::ops::{Deref, RangeInclusive};

use serde::Serialize;

use crate::Random;

/// An action that a player may take now. As JSON it can be posted back just as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Offer<A> {
    #[serde(flatten)]
    pub action: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u64>,
    /// The table does not wait for it: sitting out, choosing ahead of turn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

/// The list that [`Game::legal`](crate::Game::legal) fills. It is reused, so listing moves allocates nothing.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Offers<A> {
    all: Vec<Offer<A>>,
    #[serde(skip)]
    optional: usize,
}

impl<A> Offers<A> {
    /// A move that the table is waiting for.
    #[inline]
    pub fn add(&mut self, action: A) {
        self.all.push(Offer { action, min: None, max: None, optional: false });
    }

    /// A move with an amount. `action` holds the least amount.
    #[inline]
    pub fn add_range(&mut self, action: A, amounts: RangeInclusive<u64>) {
        let (min, max) = amounts.into_inner();
        self.all.push(Offer { action, min: Some(min), max: Some(max), optional: false });
    }

    /// An action that the table does not wait for. Bots are not woken for it.
    #[inline]
    pub fn add_optional(&mut self, action: A) {
        self.all.push(Offer { action, min: None, max: None, optional: true });
        self.optional += 1;
    }

    /// An optional action with an amount. `action` holds the least amount.
    #[inline]
    pub fn add_optional_range(&mut self, action: A, amounts: RangeInclusive<u64>) {
        let (min, max) = amounts.into_inner();
        self.all.push(Offer { action, min: Some(min), max: Some(max), optional: true });
        self.optional += 1;
    }

    /// The moves that the table is waiting for.
    #[inline]
    pub fn awaited(&self) -> impl Iterator<Item = &Offer<A>> {
        self.all.iter().filter(|offer| !offer.optional)
    }

    /// One of the moves that the table is waiting for, each as likely as the others.
    #[inline]
    pub fn pick(&self, random: &mut Random) -> Option<&A> {
        let choice = random.index(self.all.len() - self.optional);
        // Going straight to it spares the processor a branch that it could not predict.
        let offer = if self.optional == 0 { self.all.get(choice) } else { self.awaited().nth(choice) };
        offer.map(|offer| &offer.action)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.all.clear();
        self.optional = 0;
    }
}

impl<A> Default for Offers<A> {
    fn default() -> Self {
        Self { all: Vec::new(), optional: 0 }
    }
}

impl<A> Deref for Offers<A> {
    type Target = [Offer<A>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.all
    }
}
