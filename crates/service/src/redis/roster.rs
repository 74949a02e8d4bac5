//! Which services are running, going by their heartbeats.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::checks;
use crate::protocol::Manifest;

/// A service counts as gone after this long without a heartbeat.
pub const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(4);
const MOST_SERVICES: usize = 200;

pub struct Roster {
    /// The ids of the built-in games.
    reserved: Vec<String>,
    /// By id and rules version, since two versions run side by side during a replacement.
    heard: BTreeMap<(String, u32), (Arc<Manifest>, Instant)>,
    /// Each is logged once, as a heartbeat comes every second.
    logged_causes: HashSet<&'static str>,
}

impl Roster {
    pub fn new(reserved: Vec<String>) -> Self {
        Self { reserved, heard: BTreeMap::new(), logged_causes: HashSet::new() }
    }

    pub fn hear(&mut self, heartbeat: &[u8]) {
        self.heard.retain(|_, (_, when)| when.elapsed() < HEARTBEAT_TIMEOUT);
        if let Err(cause) = checks::manifest(heartbeat).and_then(|manifest| self.enter(manifest))
            && self.logged_causes.insert(cause)
        {
            tracing::warn!(cause, "a service's manifest is ignored");
        }
    }

    /// The newest rules of each game.
    pub fn running(&self) -> BTreeMap<&str, &Arc<Manifest>> {
        let alive = self.heard.values().filter(|(_, when)| when.elapsed() < HEARTBEAT_TIMEOUT);
        alive.map(|(manifest, _)| (manifest.id.as_str(), manifest)).collect()
    }

    pub fn newest(&self, game: &str) -> Option<&Arc<Manifest>> {
        let mut versions =
            self.heard.range((game.to_owned(), 0)..=(game.to_owned(), u32::MAX)).map(|(_, heard)| heard);
        versions.rfind(|(_, when)| when.elapsed() < HEARTBEAT_TIMEOUT).map(|(manifest, _)| manifest)
    }

    fn enter(&mut self, manifest: Manifest) -> Result<(), &'static str> {
        let key = (manifest.id.clone(), manifest.rules_version);
        if self.reserved.contains(&manifest.id) {
            return Err("its id is that of a built-in game");
        }
        if !self.heard.contains_key(&key) {
            if self.heard.len() >= MOST_SERVICES {
                return Err("200 services are running already");
            }
            tracing::info!(game = manifest.id, rules = manifest.rules_version, "a service has registered");
        }
        self.heard.insert(key, (Arc::new(manifest), Instant::now()));
        Ok(())
    }
}
