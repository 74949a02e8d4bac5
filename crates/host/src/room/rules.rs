//! Who answers for a room's game.

use std::sync::Arc;

use parlor_core::Seated;

use super::{AnyGame, AnyTable, Creation};
use crate::service::{Service, ServiceTable};
use crate::wire::Json;
use crate::{Catalog, RoomError};

pub(super) enum Rules {
    BuiltIn(Arc<dyn AnyGame>),
    Service(Service),
}

impl Rules {
    /// Also gives the public options.
    pub fn find(creation: &Creation, catalog: &Catalog) -> Result<(Self, Json), RoomError> {
        let id = &creation.settings.game;
        if let Some(public_options) = &creation.service_options {
            return Ok((Self::Service(catalog.service(id)), public_options.clone()));
        }
        let lacking = || RoomError::Stopped(format!("this server lacks the game {id:?}"));
        let game = catalog.get(id).ok_or_else(lacking)?;
        let public_options = game.public_options(&creation.options)?;
        Ok((Self::BuiltIn(game), public_options))
    }

    /// A service's version is put in the records that it decides, and the others have 0.
    pub fn version(&self) -> u32 {
        match self {
            Self::BuiltIn(game) => game.info().rules_version,
            Self::Service(_) => 0,
        }
    }

    pub fn has_no_host_among_strangers(&self) -> bool {
        matches!(self, Self::BuiltIn(game) if game.info().no_host_among_strangers)
    }

    pub fn bot_names(&self) -> Vec<&'static str> {
        match self {
            Self::BuiltIn(game) => game.bot_names(),
            Self::Service(_) => vec!["random"],
        }
    }

    pub fn setup(&self, options: &Json, players: Vec<Seated>) -> serde_json::Result<Box<dyn AnyTable>> {
        match self {
            Self::BuiltIn(game) => game.clone().setup(options, &players),
            Self::Service(service) => {
                Ok(Box::new(ServiceTable::new(service.clone(), options.clone(), players)))
            }
        }
    }
}
