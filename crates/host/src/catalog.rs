use std::sync::Arc;

use parlor_core::{Game, Rejection, Timestamp};
use parlor_room::wire::GameSummary;
use parlor_room::{BuiltIn, Creation, Room, Rules, RulesId};
use parlor_service::{Exchange, NoServices, Service};

use crate::error::HostError;

/// The games that a server offers: those built in, and those of the services that are running.
#[derive(Clone)]
pub struct Catalog {
    built_in: Vec<(GameSummary, Arc<dyn Rules>)>,
    pub(crate) services: Arc<dyn Exchange>,
    /// Tells this build of the program from any other, whose snapshots it must not use.
    pub(crate) build: Arc<str>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { built_in: Vec::new(), services: Arc::new(NoServices), build: "".into() }
    }
}

impl Catalog {
    #[must_use]
    pub fn with(self, game: impl Game) -> Self {
        self.with_shared(Arc::new(game))
    }

    #[must_use]
    pub fn with_shared(mut self, game: Arc<impl Game>) -> Self {
        let rules = BuiltIn::new(game);
        self.built_in.push((rules.summary(), Arc::new(rules)));
        self
    }

    #[must_use]
    pub fn with_services(self, services: Arc<dyn Exchange>) -> Self {
        Self { services, ..self }
    }

    #[must_use]
    pub fn of_build(self, build: &str) -> Self {
        Self { build: build.into(), ..self }
    }

    pub fn summaries(&self) -> Vec<GameSummary> {
        let services = self.services.manifests().into_iter().map(|manifest| manifest.summary());
        self.built_in.iter().map(|(summary, _)| summary.clone()).chain(services).collect()
    }

    /// The rules for a new room.
    pub(crate) fn offered(&self, game: &str) -> Result<Arc<dyn Rules>, Rejection> {
        let find = |is_service| self.rules(&RulesId { game: game.to_owned(), is_service });
        find(false).or_else(|| find(true).filter(|rules| rules.version().is_some())).ok_or_else(|| {
            let known = Vec::from_iter(self.summaries().into_iter().map(|game| game.id)).join(", ");
            Rejection::invalid("no_such_game", format!("There is no such game. This server has: {known}."))
        })
    }

    /// The rules of a stored room. A service's are found even while it is away.
    pub(crate) fn rules(&self, RulesId { game, is_service }: &RulesId) -> Option<Arc<dyn Rules>> {
        if *is_service {
            return Some(Arc::new(Service::new(game.clone(), self.services.clone())));
        }
        self.built_in.iter().find(|(summary, _)| summary.id == *game).map(|(_, rules)| rules.clone())
    }

    /// The room before its first record.
    pub(crate) fn new_room(&self, creation: &Creation, at: Timestamp) -> Result<Room, HostError> {
        let id = RulesId::of(creation);
        let rules = self
            .rules(&id)
            .ok_or_else(|| HostError::Stopped(format!("this server lacks the game {:?}", id.game)))?;
        Ok(Room::new(creation, at, rules)?)
    }
}
