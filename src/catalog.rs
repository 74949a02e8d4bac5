//! The only list of the games.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use clap::Args;
use parlor_core::{Game, Seed};
use parlor_directory::{Directory, Installation};
use parlor_host::{Archive, Catalog};
use parlor_log::Log;
#[cfg(feature = "scripts")]
use parlor_script::Library;
use parlor_sim::{Outcome, Plan, SimError};

use crate::build_id::build_id;

#[derive(Clone, Default)]
pub struct Games {
    pub built_in: bool,
    pub screens: BTreeMap<String, &'static str>,
    added: Vec<Arc<dyn Offered>>,
    /// `None` means the built-in list.
    #[cfg(feature = "fourplay")]
    words: Option<parlor_fourplay::WordList>,
    /// `None` until the flags have been read.
    #[cfg(feature = "scripts")]
    scripts: Option<Arc<Library>>,
}

/// The flags of the commands that run games' rules.
#[derive(Args)]
pub struct GameFlags {
    #[cfg(feature = "fourplay")]
    #[command(flatten)]
    words: crate::fourplay::Words,
    #[cfg(feature = "scripts")]
    #[command(flatten)]
    scripts: crate::scripts::ScriptFlags,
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

    /// Reads the files that the flags name. For an author, scripts are read again when they change.
    #[cfg_attr(not(feature = "scripts"), allow(unused_variables))]
    pub fn with_flags(&self, flags: &GameFlags, is_for_author: bool) -> anyhow::Result<Self> {
        Ok(Self {
            #[cfg(feature = "scripts")]
            scripts: Some(self.library(&flags.scripts.paths, is_for_author)?),
            #[cfg(feature = "fourplay")]
            words: Some(flags.words.load()?),
            ..self.clone()
        })
    }

    pub fn list(&self, daily_secret: Seed) -> anyhow::Result<Vec<Arc<dyn Offered>>> {
        let mut games = self.added.clone();
        if self.built_in {
            games.extend(self.built_in_games(daily_secret));
        }
        let ids = games.iter().map(|game| game.id().to_owned());
        #[cfg(feature = "scripts")]
        let ids = ids.chain(self.scripts.iter().flat_map(|scripts| scripts.own_ids()));
        let ids = Vec::from_iter(ids);
        for (index, id) in ids.iter().enumerate() {
            ensure!(is_game_id(id), "a game's id may hold a-z, 0-9, - and _, unlike {id:?}");
            ensure!(!ids[..index].contains(id), "two games have the id {id:?}");
        }
        for id in self.screens.keys() {
            ensure!(ids.contains(id), "there is a table for {id:?}, but no such game");
        }
        Ok(games)
    }

    /// The outer error is that there is no such game.
    pub fn simulate(
        &self,
        id: &str,
        plan: &Plan,
        progress: Progress<'_>,
    ) -> anyhow::Result<Result<Outcome, SimError>> {
        let games = self.list(Seed::from_number(plan.seed))?;
        if let Some(game) = games.iter().find(|game| game.id() == id) {
            return Ok(game.simulate(plan, progress));
        }
        let ids = games.iter().map(|game| game.id());
        #[cfg(feature = "scripts")]
        let packages = self.scripts.as_ref().map_or_else(Vec::new, |scripts| scripts.packages());
        #[cfg(feature = "scripts")]
        let ids = match packages.iter().find(|package| package.summary().id == id) {
            Some(package) => {
                return Ok(parlor_sim::simulate_untyped(
                    &crate::scripts::Simulated(package.clone()),
                    plan,
                    progress,
                ));
            }
            None => ids
                .map(|id| -> &str { id })
                .chain(packages.iter().map(|package| package.summary().id.as_str())),
        };
        bail!("there is no game {id:?}; there are: {}", Vec::from_iter(ids).join(", "))
    }

    /// The rooms of a store that a server has used.
    pub async fn archive(&self, log: Arc<dyn Log>) -> anyhow::Result<Archive> {
        let secret = Installation(Directory::new(log.clone())).daily_secret().await?;
        let games = self.list(secret.context("the secret of the daily boards is missing or damaged")?)?;
        let catalog = Catalog::default().of_build(&build_id());
        #[cfg(feature = "scripts")]
        let catalog = catalog.with_scripts(self.scripts.clone().unwrap_or_default());
        Ok(Archive::new(log, games.into_iter().fold(catalog, |catalog, game| game.add_to(catalog))))
    }

    /// Makes a store ready to be written to, whether it is new or of an older format.
    pub async fn prepare(&self, log: Arc<dyn Log>) -> anyhow::Result<Archive> {
        crate::store::ensure_whole(log.clone()).await?;
        Installation(Directory::new(log.clone())).ensure_daily_secret().await?;
        let archive = self.archive(log).await?;
        archive.upgrade().await.context("cannot upgrade the stored data")?;
        archive.offer_uploads().await.context("cannot read the uploaded games")?;
        Ok(archive)
    }

    #[cfg(feature = "scripts")]
    fn library(&self, paths: &[std::path::PathBuf], is_for_author: bool) -> anyhow::Result<Arc<Library>> {
        let built_in = crate::scripts::BUILT_IN.filter(|_| self.built_in);
        let library = Arc::new(Library::load(paths, built_in, is_for_author).map_err(anyhow::Error::msg)?);
        if is_for_author {
            library.watch();
        }
        Ok(library)
    }

    #[cfg_attr(not(feature = "fourplay"), expect(unused_variables))]
    fn built_in_games(&self, daily_secret: Seed) -> Vec<Arc<dyn Offered>> {
        vec![
            #[cfg(feature = "holdem")]
            Arc::new(parlor_holdem::Holdem),
            #[cfg(feature = "habitat")]
            Arc::new(parlor_habitat::Habitat),
            #[cfg(feature = "fourplay")]
            Arc::new(parlor_fourplay::Fourplay::new(
                self.words.clone().unwrap_or_else(parlor_fourplay::WordList::built_in),
                daily_secret,
            )),
            #[cfg(feature = "rps")]
            Arc::new(parlor_rps::Rps),
        ]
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
