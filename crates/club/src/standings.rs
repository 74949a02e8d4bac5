//! Who is ahead, in each unit and by wins.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use parlor_core::{Rejection, Timestamp, Unit};
use parlor_lobby::UserId;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::books::{Books, Selection};
use crate::night::{Night, NightResult};
use crate::statistics::Statistic;

#[derive(Debug, Serialize, JsonSchema, TS)]
#[schemars(rename = "ClubStandings")]
#[ts(rename = "ClubStandings")]
pub struct Standings {
    /// With a unit, these are the nights in that unit, ranked by `net`. Without, all nights, ranked by `wins`.
    pub unit: Option<Unit>,
    /// When each of the nights finished, oldest first.
    pub nights: Vec<Timestamp>,
    pub statistics: Vec<Statistic>,
    pub rows: Vec<Standing>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[schemars(rename = "ClubStanding")]
#[ts(rename = "ClubStanding")]
pub struct Standing {
    pub person: UserId,
    /// Those who are level share a rank.
    pub rank: usize,
    pub wins: i64,
    /// Null without a unit.
    pub net: Option<i64>,
    /// For each night that they played, its index and their total after it: of `net`, or else of `wins`.
    pub history: Vec<(usize, i64)>,
    /// In the order of the standings' own `statistics`.
    pub statistics: Vec<Option<u64>>,
}

impl Books {
    /// One table for each unit, the most played first, and then the table of wins. There are none without nights.
    pub fn standings(&self, selection: &Selection) -> Result<Vec<Standings>, Rejection> {
        let (nights, mut by_unit) = (self.selected(selection)?, BTreeMap::<_, Vec<_>>::new());
        for (unit, night) in nights.iter().filter_map(|night| Some((night.unit.as_ref()?, *night))) {
            by_unit.entry(unit).or_default().push(night);
        }
        let mut tables =
            Vec::from_iter(by_unit.into_iter().map(|(unit, nights)| Standings::of(&nights, Some(unit))));
        tables.sort_by_key(|table| Reverse((table.nights.len(), table.nights.last().copied())));
        tables.extend((!nights.is_empty()).then(|| Standings::of(&nights, None)));
        Ok(tables)
    }
}

impl Standings {
    fn of(nights: &[&Night], unit: Option<&Unit>) -> Self {
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for (index, night) in nights.iter().enumerate() {
            for result in &night.results {
                let place = *places.entry(&result.person).or_insert_with(|| {
                    rows.push((
                        Standing::new(result.person.clone()),
                        NightResult::new(result.person.clone()),
                    ));
                    rows.len() - 1
                });
                let (row, total) = &mut rows[place];
                total.add(result);
                row.wins += i64::from(result.won);
                row.net = unit.map(|_| total.net);
                row.history.push((index, row.score()));
            }
        }
        rows.sort_by_key(|(row, _)| Reverse(row.score()));
        let statistics = Statistic::all_in(rows.iter().map(|(_, total)| total), unit.is_some());
        let scores = Vec::from_iter(rows.iter().map(|(row, _)| row.score()));
        let rows = rows.into_iter().map(|(row, total)| Standing {
            rank: 1 + scores.partition_point(|score| *score > row.score()),
            statistics: statistics.iter().map(|statistic| statistic.value(&total)).collect(),
            ..row
        });
        let (rows, nights) = (rows.collect(), nights.iter().map(|night| night.finished_at).collect());
        Self { unit: unit.cloned(), nights, statistics, rows }
    }
}

impl Standing {
    fn new(person: UserId) -> Self {
        Self { person, rank: 0, wins: 0, net: None, history: Vec::new(), statistics: Vec::new() }
    }

    fn score(&self) -> i64 {
        self.net.unwrap_or(self.wins)
    }
}
