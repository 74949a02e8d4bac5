use std::sync::Arc;

use parlor_core::Game;

use crate::room::{AnyGame, Typed};
use crate::wire::GameSummary;

/// The games that a server offers.
#[derive(Clone, Default)]
pub struct Catalog(Vec<Arc<dyn AnyGame>>);

impl Catalog {
    #[must_use]
    pub fn with(mut self, game: impl Game) -> Self {
        self.0.push(Arc::new(Typed::new(game)));
        self
    }

    pub fn summaries(&self) -> Vec<GameSummary> {
        let summary = |game: &Arc<dyn AnyGame>| GameSummary {
            id: game.info().id.to_owned(),
            name: game.info().name.to_owned(),
            min_players: *game.info().seats.start(),
            max_players: *game.info().seats.end(),
            daily: game.info().daily,
            bots: game.bot_names().into_iter().map(str::to_owned).collect(),
        };
        self.0.iter().map(summary).collect()
    }

    pub(crate) fn get(&self, id: &str) -> Option<Arc<dyn AnyGame>> {
        self.0.iter().find(|game| game.info().id == id).cloned()
    }
}
