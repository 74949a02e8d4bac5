//! Snapshots are a cache. One that is damaged, or that another build of the program wrote, is ignored: that
//! build may have folded the same records differently.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use crate::json::{Json, to_text};
use crate::room::{Facts, Room};
use crate::rules::{Rules, RulesId};

#[derive(Serialize, Deserialize)]
struct Snapshot<F> {
    facts: F,
    /// In an array, so that a state that is null differs from a game that has not started.
    state: Option<[Json; 1]>,
}

impl Room {
    /// `None` while the game's state is not known.
    pub fn snapshot(&self, build: &str) -> Option<String> {
        let state = match &self.game {
            Some(game) => Some([game.save()?]),
            None => None,
        };
        let body = to_text(&Snapshot { facts: &self.facts, state });
        Some(format!("{} {body}", checksum(build, &body)))
    }

    pub fn from_snapshot(
        text: &str,
        build: &str,
        find_rules: impl FnOnce(&RulesId) -> Option<Arc<dyn Rules>>,
    ) -> Option<Self> {
        let (_, body) = text.split_once(' ').filter(|(sum, body)| *sum == checksum(build, body))?;
        let Snapshot::<Facts> { facts, state } = serde_json::from_str(body).ok()?;
        let rules = find_rules(&facts.rules)?;
        let game = match state {
            Some([state]) => Some(rules.clone().restore(&state)?),
            None => None,
        };
        Some(Self { rules, game, facts })
    }
}

fn checksum(build: &str, body: &str) -> String {
    format!("{:032x}", xxh3_128_with_seed(body.as_bytes(), xxh3_64(build.as_bytes())))
}
