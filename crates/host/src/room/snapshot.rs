//! Snapshots are a cache. One that is damaged, or from another release, is ignored.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Facts, Room, find_game};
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
    pub fn snapshot(&self) -> String {
        let state = self.table.as_ref().map(|table| table.state());
        let body = to_text(&Snapshot { rules: self.rules_version(), facts: &self.facts, state });
        format!("{} {body}", checksum(&body))
    }

    pub fn from_snapshot(text: &str, catalog: &Catalog) -> Option<Self> {
        let (_, body) = text.split_once(' ').filter(|(sum, body)| *sum == checksum(body))?;
        let Snapshot::<Facts> { rules, facts, state } = serde_json::from_str(body).ok()?;
        let game = find_game(catalog, &facts.lobby.settings().game).ok()?;
        let table = state.map(|state| game.clone().restore(&state)).transpose().ok()?;
        (rules == game.info().rules_version).then_some(Self { game, table, facts })
    }
}

fn checksum(body: &str) -> String {
    hex::encode(Sha256::new().chain_update(RELEASE).chain_update(body).finalize())
}
