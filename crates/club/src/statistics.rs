//! The statistics that the standings show, made from the figures on games' scoresheets.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::night::NightResult;

/// Figures that have a usual label and order, and for a percentage the figure that it is a share of.
/// Any other is shown under its own name.
const KNOWN: [(&str, &str, Option<&str>); 6] = [
    ("hands", "Hands", None),
    ("voluntary", "VPIP", Some("preflop_hands")),
    ("raised", "PFR", Some("preflop_hands")),
    ("showdowns", "Showdowns", None),
    ("showdowns_won", "Showdowns won", None),
    ("biggest_pot", "Biggest pot", None),
];

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Statistic {
    pub name: String,
    pub label: String,
    pub kind: StatisticKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum StatisticKind {
    Count,
    Percent,
    Amount,
}

impl Statistic {
    /// Amounts are left out unless all the results are in one unit.
    pub(crate) fn all_in<'a>(results: impl Iterator<Item = &'a NightResult>, has_unit: bool) -> Vec<Self> {
        let mut figures = BTreeSet::new();
        for result in results {
            figures.extend(result.counts.keys().map(|name| (name.as_str(), false)));
            figures.extend(result.largest.keys().filter(|_| has_unit).map(|name| (name.as_str(), true)));
        }
        figures.retain(|(name, _)| KNOWN.iter().all(|(_, _, whole)| *whole != Some(name)));
        let mut all = Vec::from_iter(figures.into_iter().map(|(name, is_amount)| Self::new(name, is_amount)));
        all.sort_by_key(|it| KNOWN.iter().position(|(name, ..)| *name == it.name).unwrap_or(KNOWN.len()));
        all
    }

    /// A percentage is rounded to a whole number, and there is none of nothing.
    pub(crate) fn value(&self, total: &NightResult) -> Option<u64> {
        let figures = if self.kind == StatisticKind::Amount { &total.largest } else { &total.counts };
        let figure = *figures.get(&self.name)?;
        let Some((.., Some(whole))) = known(&self.name) else { return Some(figure) };
        let whole = *total.counts.get(whole)?;
        figure.saturating_mul(100).saturating_add(whole / 2).checked_div(whole)
    }

    fn new(name: &str, is_amount: bool) -> Self {
        let label = known(name).map_or_else(|| name.replace('_', " "), |(_, label, _)| label.to_owned());
        let kind = match known(name) {
            _ if is_amount => StatisticKind::Amount,
            Some((.., Some(_))) => StatisticKind::Percent,
            _ => StatisticKind::Count,
        };
        Self { name: name.to_owned(), label, kind }
    }
}

fn known(name: &str) -> Option<(&'static str, &'static str, Option<&'static str>)> {
    KNOWN.into_iter().find(|(known, ..)| *known == name)
}
