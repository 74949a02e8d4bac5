use std::sync::Arc;

use parlor_core::{Game, GameInfo, Rejection};
use parlor_log::Redis;
use serde_json::value::RawValue;

use crate::room::{AnyGame, Typed};
use crate::service::{Service, Services};
use crate::wire::{GameSummary, Json};

/// The games that a server offers: those built in, and those of the services that are running.
#[derive(Clone, Default)]
pub struct Catalog {
    built_in: Vec<(GameSummary, Arc<dyn AnyGame>)>,
    services: Option<Arc<Services>>,
}

/// What a game makes of a new room's options.
pub(crate) struct Terms {
    /// With the defaults filled in.
    pub options: Json,
    /// Its seats are those that the options allow.
    pub info: GameInfo,
    pub allows_bots: bool,
    /// The public options, if the game is a service's.
    pub service_options: Option<Json>,
}

impl Catalog {
    #[must_use]
    pub fn with(self, game: impl Game) -> Self {
        self.with_shared(Arc::new(game))
    }

    #[must_use]
    pub fn with_shared(mut self, game: Arc<impl Game>) -> Self {
        let game: Arc<dyn AnyGame> = Arc::new(Typed::new(game));
        self.built_in.push((summary(&*game), game));
        self
    }

    /// Listens for services from now on. None can take the id of a game that is in the catalog at this call.
    #[must_use]
    pub fn with_services(mut self, redis: &Redis) -> Self {
        let reserved = self.built_in.iter().map(|(summary, _)| summary.id.clone()).collect();
        self.services = Some(Services::start(redis, reserved));
        self
    }

    pub fn summaries(&self) -> Vec<GameSummary> {
        let services = self.services.iter().flat_map(|services| services.summaries());
        self.built_in.iter().map(|(summary, _)| summary.clone()).chain(services).collect()
    }

    /// A built-in game.
    pub(crate) fn get(&self, id: &str) -> Option<Arc<dyn AnyGame>> {
        self.built_in.iter().find(|(summary, _)| summary.id == id).map(|(_, game)| game.clone())
    }

    pub(crate) fn service(&self, id: &str) -> Service {
        Service { game: id.to_owned(), services: self.services.clone() }
    }

    pub(crate) async fn configure(&self, id: &str, options: Option<&RawValue>) -> Result<Terms, Rejection> {
        if let Some(game) = self.get(id) {
            let ((options, seats), mut info) = (game.configure(options)?, game.info().clone());
            info.seats = seats;
            return Ok(Terms {
                allows_bots: game.allows_bots(&options),
                options,
                info,
                service_options: None,
            });
        }
        let service = self.service(id);
        if service.rules_version().is_some() {
            return service.configure(options).await;
        }
        let known = Vec::from_iter(self.summaries().into_iter().map(|game| game.id)).join(", ");
        Err(Rejection::invalid("no_such_game", format!("There is no such game. This server has: {known}.")))
    }
}

fn summary(game: &dyn AnyGame) -> GameSummary {
    let defaults = game.configure(None).ok().and_then(|(options, _)| game.public_options(&options).ok());
    GameSummary {
        id: game.info().id.to_owned(),
        name: game.info().name.to_owned(),
        tagline: None,
        min_players: *game.info().seats.start(),
        max_players: *game.info().seats.end(),
        daily: game.info().daily,
        bots: game.bot_names().into_iter().map(str::to_owned).collect(),
        options: defaults.and_then(|options| serde_json::from_str(options.get()).ok()).unwrap_or_default(),
    }
}
