//! A club's nights and payments, with merged entries as one person and each kind of unit in one scale.

use std::collections::{HashMap, HashSet};

use parlor_core::Rejection;
use parlor_lobby::UserId;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::club::Club;
use crate::night::{Night, NightResult, one_for_each_person};
use crate::payment::Payment;
use crate::units::Units;

// The books are added up from all their rows at each reading, so these bound the cost of one.
const MOST_NIGHTS: usize = 5000;
const MOST_RESULTS: usize = 50_000;
const MOST_PLAYERS: usize = 2000;

pub struct Books {
    pub club: Club,
    /// Oldest first, like the payments. Each has its best result first.
    pub nights: Vec<Night>,
    pub payments: Vec<Payment>,
}

/// Which nights the standings are made from.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
#[ts(rename = "NightSelection", optional_fields)]
pub struct Selection {
    /// The default is all time.
    pub season: Option<u32>,
    /// The default is every game.
    pub game: Option<String>,
}

impl Books {
    pub fn new(club: Club, mut nights: Vec<Night>, mut payments: Vec<Payment>) -> Self {
        let merged = club.entries.iter().filter_map(|entry| Some((&entry.user, entry.merged_into.as_ref()?)));
        let merged: HashMap<_, _> = merged.collect();
        let person = |user: &UserId| merged.get(user).copied().unwrap_or(user).clone();
        let units = Units::of(nights.iter().filter_map(|night| night.unit.as_ref()));
        for night in &mut nights {
            let factor = night.unit.as_mut().map_or(1, |unit| units.align(unit));
            night.results = one_for_each_person(night.results.drain(..).map(|mut result| {
                result.largest.values_mut().for_each(|amount| *amount = amount.saturating_mul(factor.into()));
                NightResult {
                    person: person(&result.person),
                    net: result.net.saturating_mul(factor.into()),
                    ..result
                }
            }));
            night.results.sort_by_key(|result| std::cmp::Reverse((result.net, result.won)));
        }
        for payment in &mut payments {
            payment.amount = payment.amount.saturating_mul(units.align(&mut payment.unit).into());
            (payment.from, payment.to) = (person(&payment.from), person(&payment.to));
            payment.marked_by = person(&payment.marked_by);
            payment.undone_by = payment.undone_by.as_ref().map(person);
        }
        Self { club, nights, payments }
    }

    pub fn is_counted(&self, night: &Night) -> bool {
        !self.club.left_out.contains(&night.room)
    }

    /// The games of the nights that count, in the order in which they were first played.
    pub fn games(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        self.counted().map(|night| &night.game).filter(|game| seen.insert(*game)).cloned().collect()
    }

    /// Games that are already running are still recorded, so the books can pass these bounds by a little.
    pub fn check_space(&self) -> Result<(), Rejection> {
        let is_full = self.nights.len() >= MOST_NIGHTS
            || self.players().count() >= MOST_RESULTS
            || self.players().collect::<HashSet<_>>().len() >= MOST_PLAYERS;
        match is_full {
            true => Err(Rejection::conflict("club_full", "This club's books are full. Start a new club.")),
            false => Ok(()),
        }
    }

    /// Once for each night that they played, whether it counts or not.
    pub(crate) fn players(&self) -> impl Iterator<Item = &UserId> {
        self.nights.iter().flat_map(|night| &night.results).map(|result| &result.person)
    }

    pub(crate) fn counted(&self) -> impl DoubleEndedIterator<Item = &Night> {
        self.nights.iter().filter(|night| self.is_counted(night))
    }

    pub(crate) fn selected(&self, Selection { season, game }: &Selection) -> Result<Vec<&Night>, Rejection> {
        let span = season.map(|season| self.club.seasons.span(season)).transpose()?;
        let nights = self.counted().filter(|night| {
            span.as_ref().is_none_or(|span| span.contains(&night.finished_at))
                && game.as_ref().is_none_or(|game| *game == night.game)
        });
        Ok(nights.collect())
    }
}
