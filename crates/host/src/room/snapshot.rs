//! Snapshots are a cache. One that is damaged, or from another release, is ignored.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Facts, Room, Rules};
use crate::Catalog;
use crate::wire::{Json, to_text};

/// A release that folds the same records into other facts must have another version.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Snapshot<F> {
    rules: u32,
    facts: F,
    state: Option<Json>,
}

impl Room {
    /// A service's room has none, since the service may be replaced by one with another kind of state.
    pub fn snapshot(&self) -> Option<String> {
        let Rules::BuiltIn(_) = self.rules else { return None };
        let state = self.table.as_ref().and_then(|table| table.state());
        let body = to_text(&Snapshot { rules: self.rules_version(), facts: &self.facts, state });
        Some(format!("{} {body}", checksum(&body)))
    }

    pub fn from_snapshot(text: &str, catalog: &Catalog) -> Option<Self> {
        let (_, body) = text.split_once(' ').filter(|(sum, body)| *sum == checksum(body))?;
        let Snapshot::<Facts> { rules, facts, state } = serde_json::from_str(body).ok()?;
        let game = catalog.get(&facts.lobby.settings().game)?;
        let table = state.map(|state| game.clone().restore(&state)).transpose().ok()?;
        (rules == game.info().rules_version).then_some(Self { rules: Rules::BuiltIn(game), table, facts })
    }
}

fn checksum(body: &str) -> String {
    hex::encode(Sha256::new().chain_update(RELEASE).chain_update(body).finalize())
}
