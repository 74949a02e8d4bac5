//! The flags that make a server one node of a cluster.

use std::sync::Arc;

use anyhow::{bail, ensure};
use clap::{Args, ValueEnum};
use parlor_host::{Catalog, Roles};
use parlor_log::RedisLog;

use crate::store::open_redis;

#[derive(Args)]
#[group(id = "cluster")]
pub struct Flags {
    /// Keep everything in Redis, and join the other nodes there: redis://… or rediss://…
    #[arg(long, value_name = "URL", env = "PARLOR_BUS", hide_env_values = true)]
    bus: Option<String>,
    /// What this node does [default: all three]
    #[arg(long, value_name = "ROLES", env = "PARLOR_ROLE", value_delimiter = ',')]
    role: Vec<Role>,
    /// The only games that this node carries [default: all]
    #[arg(long, value_name = "IDS", env = "PARLOR_GAMES", value_delimiter = ',', requires = "bus")]
    games: Vec<String>,
    /// About how many entries Redis keeps in the feed of public events; 0 for no feed
    #[arg(long, value_name = "N", env = "PARLOR_FEED_LENGTH", default_value_t = RedisLog::FEED_LENGTH)]
    feed_length: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Role {
    Gateway,
    Lobby,
    Games,
}

impl Flags {
    /// `None` for a server on its own.
    pub async fn connect(&self) -> anyhow::Result<Option<Arc<RedisLog>>> {
        let Some(url) = &self.bus else {
            let has_all = Role::value_variants().iter().all(|role| self.has(*role));
            ensure!(has_all, "a server with only some roles needs --bus, to reach the others");
            return Ok(None);
        };
        let log = open_redis(url).await?.with_feed(self.feed_length);
        log.redis().risks().await.iter().for_each(|risk| tracing::warn!("{risk}"));
        Ok(Some(Arc::new(log)))
    }

    pub fn roles(&self, catalog: &Catalog) -> anyhow::Result<Roles> {
        let (known, only) = (catalog.summaries(), self.games.clone());
        for id in only.iter().filter(|id| known.iter().all(|game| game.id != **id)) {
            tracing::warn!(
                "--games names {id:?}, which is not built in; it is carried once a service offers it"
            );
        }
        if !only.is_empty() && !self.has(Role::Games) {
            bail!("--games needs the role `games`");
        }
        Ok(Roles {
            gateway: self.has(Role::Gateway),
            lobby: self.has(Role::Lobby),
            games: self.has(Role::Games),
            only,
        })
    }

    fn has(&self, role: Role) -> bool {
        self.role.is_empty() || self.role.contains(&role)
    }
}
