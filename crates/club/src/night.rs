//! What a finished room leaves in its club's books. It needs nothing else of the room, which may be deleted.

use std::collections::{BTreeMap, HashMap};

use parlor_core::{Scoresheet, Timestamp, Unit};
use parlor_lobby::{Lobby, Member, RoomId, UserId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All bots are one person in the books, so that a night's amounts still add up to zero. No user has this id.
const BOTS: &str = "bots";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Night {
    pub room: RoomId,
    pub game: String,
    pub finished_at: Timestamp,
    /// Null if the game is not played for amounts. Plain chips have an empty symbol and no decimals.
    pub unit: Option<Unit>,
    pub results: Vec<NightResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct NightResult {
    /// A user's id, or `bots` for all the bots together.
    pub person: UserId,
    pub won: bool,
    pub net: i64,
    /// Figures that are added up over nights.
    pub counts: BTreeMap<String, u64>,
    /// Amounts of which the largest over all nights is kept.
    pub largest: BTreeMap<String, u64>,
}

impl Night {
    /// `None` if the game never began.
    pub fn of(
        room: &RoomId,
        lobby: &Lobby,
        sheet: Option<Scoresheet>,
        finished_at: Timestamp,
    ) -> Option<Self> {
        let outcome = lobby.outcome().filter(|outcome| !outcome.players.is_empty())?;
        let person = |player| lobby.member(player).and_then(Member::user).cloned().unwrap_or_else(bots);
        let Scoresheet { unit, scores, .. } = sheet.unwrap_or_default();
        let unit = scores.iter().any(|score| score.amount.is_some()).then(|| unit.unwrap_or_default());
        let figures =
            |list: Vec<(&str, u64)>| list.into_iter().map(|(name, it)| (name.to_owned(), it)).collect();
        let played = outcome
            .players
            .iter()
            .map(|it| NightResult { won: it.won, ..NightResult::new(person(it.player)) });
        let scored = scores.into_iter().map(|score| NightResult {
            net: score.amount.unwrap_or(0),
            counts: figures(score.counts),
            largest: figures(score.largest),
            ..NightResult::new(person(score.player))
        });
        let results = one_for_each_person(played.chain(scored));
        Some(Self { room: room.clone(), game: outcome.game, finished_at, unit, results })
    }
}

impl NightResult {
    pub(crate) fn new(person: UserId) -> Self {
        Self { person, won: false, net: 0, counts: BTreeMap::new(), largest: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.won |= other.won;
        self.net = self.net.saturating_add(other.net);
        for (name, count) in &other.counts {
            let total = self.counts.entry(name.clone()).or_default();
            *total = total.saturating_add(*count);
        }
        for (name, amount) in &other.largest {
            let largest = self.largest.entry(name.clone()).or_default();
            *largest = (*largest).max(*amount);
        }
    }
}

pub(crate) fn bots() -> UserId {
    UserId(BOTS.into())
}

pub(crate) fn is_bots(person: &UserId) -> bool {
    &*person.0 == BOTS
}

pub(crate) fn one_for_each_person(results: impl Iterator<Item = NightResult>) -> Vec<NightResult> {
    let (mut combined, mut places) = (Vec::<NightResult>::new(), HashMap::<UserId, usize>::new());
    for result in results {
        let place = *places.entry(result.person.clone()).or_insert(combined.len());
        match combined.get_mut(place) {
            Some(earlier) => earlier.add(&result),
            None => combined.push(result),
        }
    }
    combined
}
