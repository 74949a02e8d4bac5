//! Deterministic simulation: the real host, cluster, lobby and games on one thread, in paused time, over a
//! simulated store and network. One seed decides everything, so a failure repeats. See docs/guarantees.md.
//!
//! `scenario` is the course of a run, and `judge` has the checks. `client` is on one side of the servers, and
//! `link` and `network` are on the other.

mod client;
mod judge;
mod link;
mod network;
mod nodes;
mod outcome;
mod scenario;
mod socket;
mod store;
mod world;

use std::sync::Arc;

pub use outcome::{Counted, Promise, Run, Tally, Violation};
use parlor_core::{Game, Seed};
use parlor_fourplay::{Fourplay, WordList};
use parlor_habitat::Habitat;
use parlor_holdem::Holdem;
use parlor_host::Catalog;
use parlor_rps::Rps;

use crate::world::World;

/// Short clocks, so that timers fire within a run.
const HOLDEM: &str = r#"{"seats": 4, "turn_seconds": 2, "pause_seconds": 1}"#;
const HABITAT: &str = r#"{"grace_seconds": 1, "turn_seconds": 2}"#;

pub struct Simulator {
    catalog: Catalog,
    fourplay: Arc<Fourplay>,
}

impl Default for Simulator {
    fn default() -> Self {
        let fourplay = Arc::new(Fourplay::new(WordList::built_in(), Seed::from_number(0)));
        let catalog = Catalog::default().with(Rps).with(Holdem).with(Habitat).with_shared(fourplay.clone());
        Self { catalog, fourplay }
    }
}

impl Simulator {
    pub fn run(&self, seed: u64, traced: bool) -> Run {
        match seed % 4 {
            0 => self.play(&Rps, r#"{"rounds": 30}"#, seed, traced),
            1 => self.play(&Holdem, HOLDEM, seed, traced),
            2 => self.play(&Habitat, HABITAT, seed, traced),
            _ => self.play(&*self.fourplay, "{}", seed, traced),
        }
    }

    fn play(&self, game: &impl Game, options: &'static str, seed: u64, traced: bool) -> Run {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
        runtime.expect("a runtime without I/O starts").block_on(async {
            let world = World::new(seed, self.catalog.clone(), traced);
            let outcome = scenario::play(&world, game, options).await;
            world.conclude(outcome.err())
        })
    }
}
