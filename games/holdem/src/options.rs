use std::ops::RangeInclusive;

use parlor_core::Rejection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Chips;
use crate::seat_set::MOST_SEATS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Options {
    pub seats: u8,
    /// What each player sits down with, and what a rebuy brings.
    pub stack: Chips,
    pub small_blind: Chips,
    pub big_blind: Chips,
    pub turn_seconds: u32,
    /// Between hands.
    pub pause_seconds: u32,
}

const LARGEST_STACK: u64 = 1_000_000_000_000;

/// The options as a host writes them. What is left out follows from the rest.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object of hold'em options")]
struct Given {
    seats: Option<u8>,
    stack: Option<Chips>,
    small_blind: Option<Chips>,
    big_blind: Option<Chips>,
    turn_seconds: Option<u32>,
    pause_seconds: Option<u32>,
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), Rejection> {
        within("seats", self.seats.into(), 2..=MOST_SEATS as u64)?;
        within("big_blind", self.big_blind.0, 1..=LARGEST_STACK)?;
        within("small_blind", self.small_blind.0, 1..=self.big_blind.0)?;
        within("stack", self.stack.0, 1..=LARGEST_STACK)?;
        within("turn_seconds", self.turn_seconds.into(), 1..=86_400)?;
        within("pause_seconds", self.pause_seconds.into(), 0..=86_400)
    }
}

impl Default for Options {
    fn default() -> Self {
        Given::default().into()
    }
}

impl From<Given> for Options {
    fn from(given: Given) -> Self {
        let doubled = given.small_blind.map(|small| (small + small).clamp(Chips(1), Chips(LARGEST_STACK)));
        let big_blind = given.big_blind.or(doubled).unwrap_or(Chips(10));
        Self {
            seats: given.seats.unwrap_or(MOST_SEATS as u8),
            stack: given.stack.unwrap_or(Chips(big_blind.0.saturating_mul(100).min(LARGEST_STACK))),
            small_blind: given.small_blind.unwrap_or(Chips((big_blind.0 / 2).max(1))),
            big_blind,
            turn_seconds: given.turn_seconds.unwrap_or(30),
            pause_seconds: given.pause_seconds.unwrap_or(5),
        }
    }
}

fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<(), Rejection> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (least, most) = allowed.into_inner();
    Err(Rejection::invalid("bad_options", format!("`{name}` must be from {least} to {most}.")))
}
