//! The files that a room's reader can ask for. Each is made only from what that reader has seen.

mod amounts;
mod chances;
mod ledger;
mod names;
mod phh;
mod phh_actions;
mod scoresheet;
mod seen_hands;
mod stars;

use parlor_core::Reports;
pub(crate) use scoresheet::scoresheet;

use crate::{Event, Holdem};

pub(crate) fn all() -> Reports<Holdem> {
    Reports::default()
        .with_public("chances.json", chances::json)
        .with("ledger.json", ledger::json)
        .with("ledger.csv", ledger::csv)
        .in_parts("hands.phhs", begins_hand, phh::file)
        .in_parts("hands.txt", begins_hand, stars::file)
}

pub(crate) fn begins_hand(event: &Event) -> bool {
    matches!(event, Event::HandStarted { .. })
}
