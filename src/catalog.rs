//! The only list of the games.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use anyhow::{Context, ensure};
use parlor_core::{Game, Seed};
use parlor_fourplay::{Fourplay, WordList};
use parlor_habitat::Habitat;
use parlor_holdem::Holdem;
use parlor_host::{Catalog, random_text};
use parlor_log::{Edit, Log};
use parlor_rps::Rps;
use parlor_sim::{Outcome, Plan, SimError};

/// The daily boards follow from it. It is made once, so a restart does not change today's.
const SECRET_KEY: &str = "secret/daily";

#[derive(Clone, Default)]
pub struct Games {
    pub built_in: bool,
    pub tables: BTreeMap<String, &'static str>,
    added: Vec<Arc<dyn Offered>>,
}

/// All that the commands do with a game, whatever its types.
pub trait Offered: Send + Sync {
    fn id(&self) -> &'static str;
    fn add_to(self: Arc<Self>, catalog: Catalog) -> Catalog;
    fn simulate(&self, plan: &Plan, progress: Progress<'_>) -> Result<Outcome, SimError>;
}

type Progress<'a> = &'a mut dyn FnMut(u64, &str) -> io::Result<()>;

impl Games {
    pub fn add(&mut self, game: impl Game) {
        self.added.push(Arc::new(game));
    }

    pub fn list(&self, words: WordList, secret: Seed) -> anyhow::Result<Vec<Arc<dyn Offered>>> {
        let mut games = self.added.clone();
        if self.built_in {
            let fourplay = Arc::new(Fourplay::new(words, secret));
            games.extend::<[Arc<dyn Offered>; _]>([
                Arc::new(Holdem),
                Arc::new(Habitat),
                fourplay,
                Arc::new(Rps),
            ]);
        }
        for (index, id) in games.iter().map(|game| game.id()).enumerate() {
            ensure!(is_game_id(id), "a game's id may hold a-z, 0-9, - and _, unlike {id:?}");
            ensure!(games[..index].iter().all(|earlier| earlier.id() != id), "two games have the id {id:?}");
        }
        for id in self.tables.keys() {
            ensure!(
                games.iter().any(|game| game.id() == id),
                "there is a table for {id:?}, but no such game"
            );
        }
        Ok(games)
    }

    pub async fn load(&self, log: &dyn Log, words: WordList) -> anyhow::Result<Catalog> {
        let secret =
            log.get(SECRET_KEY.to_owned()).await?.and_then(|secret| secret.as_bytes().try_into().ok());
        let secret = Seed(secret.context("the secret of the daily boards is missing or damaged")?);
        Ok(self
            .list(words, secret)?
            .into_iter()
            .fold(Catalog::default(), |catalog, game| game.add_to(catalog)))
    }
}

impl<G: Game> Offered for G {
    fn id(&self) -> &'static str {
        self.info().id
    }

    fn add_to(self: Arc<Self>, catalog: Catalog) -> Catalog {
        catalog.with_shared(self)
    }

    fn simulate(&self, plan: &Plan, progress: Progress<'_>) -> Result<Outcome, SimError> {
        parlor_sim::simulate(self, plan, progress)
    }
}

pub fn is_game_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    !id.is_empty() && id.bytes().all(is_plain)
}

pub async fn ensure_secret(log: &dyn Log) -> anyhow::Result<()> {
    crate::store::ensure_whole(log).await?;
    log.edit(vec![Edit::Create(SECRET_KEY.to_owned(), random_text(size_of::<Seed>()))]).await?;
    Ok(())
}
