//! The files that a room's reader can ask for. Each is made only from what that reader has seen.

mod chances;
mod ledger;
mod names;
mod phh;
mod phh_actions;
mod seen_hands;
mod stars;
mod transfers;

use parlor_core::Reports;

use crate::Holdem;

pub(crate) fn all() -> Reports<Holdem> {
    Reports::default()
        .with("chances.json", chances::json)
        .with("ledger.json", ledger::json)
        .with("ledger.csv", ledger::csv)
        .with_history("hands.phhs", phh::file)
        .with_history("hands.txt", stars::file)
}
