use std::borrow::Cow;
use std::sync::Arc;

use parlor_core::{Game, Rejection, Timestamp};
use parlor_room::wire::GameSummary;
use parlor_room::{Answers, BuiltIn, Creation, OfferedScript, Room, Rules, RulesId, ScriptFiles, Scripts};
use parlor_service::{Exchange, NoServices, Service};
use serde_json::value::RawValue;

use crate::error::HostError;
use crate::workers::Workers;

/// The games that a server offers: those in Rust, its scripts, and those of the services that are running.
#[derive(Clone)]
pub struct Catalog {
    built_in: Vec<RustGame>,
    pub(crate) scripts: Option<Arc<dyn Scripts>>,
    /// Held from reading the uploads to offering them, so that an older reading cannot undo a newer one.
    pub(crate) following_uploads: Arc<tokio::sync::Mutex<()>>,
    pub(crate) workers: Arc<Workers>,
    pub(crate) services: Arc<dyn Exchange>,
    /// Tells this build of the program from any other, whose snapshots it must not use.
    pub(crate) build: Arc<str>,
}

/// The rules for a new room, and their script if they have one.
type Offered = (Arc<dyn Rules>, Option<Arc<OfferedScript>>);

#[derive(Clone)]
struct RustGame {
    summary: GameSummary,
    rules: Arc<dyn Rules>,
    files: Vec<(&'static str, &'static [u8])>,
}

impl Default for Catalog {
    fn default() -> Self {
        let (built_in, scripts, following_uploads, workers) = Default::default();
        Self {
            built_in,
            scripts,
            following_uploads,
            workers,
            services: Arc::new(NoServices),
            build: "".into(),
        }
    }
}

impl Catalog {
    #[must_use]
    pub fn with(self, game: impl Game) -> Self {
        self.with_shared(Arc::new(game))
    }

    #[must_use]
    pub fn with_shared(mut self, game: Arc<impl Game>) -> Self {
        let (files, rules) = (game.about().files, BuiltIn::new(game));
        self.built_in.push(RustGame { summary: rules.summary(), rules: Arc::new(rules), files });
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

    #[must_use]
    pub fn with_scripts(self, scripts: Arc<dyn Scripts>) -> Self {
        Self { scripts: Some(scripts), ..self }
    }

    /// The operator's own scripts come first.
    pub fn summaries(&self) -> Vec<GameSummary> {
        let services = self.services.manifests().into_iter().map(|manifest| manifest.summary());
        let scripts = self.offered_scripts();
        let scripts = |is_built_in| {
            scripts.iter().filter(move |it| it.is_built_in == is_built_in).map(|it| &it.summary)
        };
        let in_rust = self.built_in.iter().map(|game| &game.summary);
        scripts(false).chain(in_rust).chain(scripts(true)).cloned().chain(services).collect()
    }

    /// The ids that no service can take.
    pub fn reserved_ids(&self) -> Vec<String> {
        let scripts = self.offered_scripts().into_iter().filter(|script| !script.is_built_in);
        let built_in = self.built_in.iter().map(|game| game.summary.id.clone());
        built_in.chain(scripts.map(|script| script.summary.id.clone())).collect()
    }

    /// A file of a game that is offered here. `owner` is a script's version, or a Rust game's id.
    pub fn file(&self, owner: &str, path: &str) -> Option<Cow<'static, [u8]>> {
        match self.find_built_in(owner) {
            Some(game) => {
                game.files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| Cow::Borrowed(*bytes))
            }
            None => self.offered_scripts().iter().find(|it| it.id.version == owner)?.files.get(path).cloned(),
        }
    }

    /// Checks a game that is being uploaded. That runs its module, so call this away from the rooms' threads.
    pub fn examine(&self, files: ScriptFiles) -> Result<Arc<OfferedScript>, HostError> {
        let bad =
            |cause: String| Rejection::invalid("bad_game", format!("This game cannot be loaded: {cause}."));
        let scripts =
            self.scripts.as_ref().ok_or_else(|| bad("this server runs no JavaScript".to_owned()))?;
        let script = scripts.examine(files).map_err(bad)?;
        let id = &script.summary.id;
        if self.find_built_in(id).is_some()
            || self.services.manifest(id).is_some()
            || scripts.is_from_flag(id)
        {
            let message = format!(
                "This server has a game with the id “{id}” that was not uploaded. Give yours another."
            );
            return Err(Rejection::conflict("id_taken", message).into());
        }
        Ok(script)
    }

    pub(crate) fn offered(&self, game: &str) -> Result<Offered, Rejection> {
        if let Some(game) = self.find_built_in(game) {
            return Ok((game.rules.clone(), None));
        }
        let script = self.offered_script(game);
        let id = RulesId {
            game: game.to_owned(),
            is_service: script.is_none(),
            script: script.as_ref().map(|script| Box::new(script.id.clone())),
        };
        self.rules(&id).filter(|rules| rules.version().is_some()).map(|rules| (rules, script)).ok_or_else(
            || {
                let known = Vec::from_iter(self.summaries().into_iter().map(|game| game.id)).join(", ");
                Rejection::invalid(
                    "no_such_game",
                    format!("There is no such game. This server has: {known}."),
                )
            },
        )
    }

    /// A script's newest version may not take the options that an older one did.
    pub(crate) fn still_takes(&self, game: &str, options: &RawValue) -> bool {
        match self.offered(game) {
            Ok((rules, Some(_))) => rules.configure(Some(options), &Answers::default()).is_ok(),
            _ => true,
        }
    }

    pub(crate) fn offered_script(&self, game: &str) -> Option<Arc<OfferedScript>> {
        self.offered_scripts().into_iter().find(|script| script.summary.id == game)
    }

    /// The rules of a stored room. A service's are found even while it is away, and a script's after it has gone.
    pub(crate) fn rules(&self, RulesId { game, is_service, script }: &RulesId) -> Option<Arc<dyn Rules>> {
        match script {
            Some(script) => Some(self.scripts.as_ref()?.rules(script)),
            None if *is_service => Some(Arc::new(Service::new(game.clone(), self.services.clone()))),
            None => self.find_built_in(game).map(|game| game.rules.clone()),
        }
    }

    fn find_built_in(&self, id: &str) -> Option<&RustGame> {
        self.built_in.iter().find(|game| game.summary.id == id)
    }

    fn offered_scripts(&self) -> Vec<Arc<OfferedScript>> {
        let is_taken = |id: &str| self.find_built_in(id).is_some() || self.services.manifest(id).is_some();
        let mut scripts = self.scripts.as_ref().map_or_else(Vec::new, |scripts| scripts.offered());
        scripts.retain(|script| match script.is_built_in {
            true => !is_taken(&script.summary.id),
            // A later release may bring a game with an uploaded one's id.
            false => self.find_built_in(&script.summary.id).is_none(),
        });
        scripts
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
