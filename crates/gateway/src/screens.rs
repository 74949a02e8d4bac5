//! The web screens that games bring along: see docs/tables.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// JavaScript modules by game. A file in the folder wins over one that is compiled in.
#[derive(Clone, Default)]
pub struct Screens {
    pub compiled: BTreeMap<String, &'static str>,
    /// Holds `GAME.js`. It is read at each request, so a change needs no restart.
    pub folder: Option<PathBuf>,
}

impl Screens {
    pub async fn games(&self) -> Vec<String> {
        let files = self.in_folder(|folder| {
            let names =
                folder.read_dir().ok()?.flatten().filter_map(|file| file.file_name().into_string().ok());
            Some(Vec::from_iter(names.filter_map(|name| Some(name.strip_suffix(".js")?.to_owned()))))
        });
        let games = files.await.into_iter().flatten().filter(|game| is_id(game));
        Vec::from_iter(BTreeSet::from_iter(games.chain(self.compiled.keys().cloned())))
    }

    pub async fn module(&self, game: &str) -> Option<Vec<u8>> {
        let name = is_id(game).then(|| format!("{game}.js"))?;
        let file = self.in_folder(|folder| std::fs::read(folder.join(name)).ok()).await;
        file.or_else(|| self.compiled.get(game).map(|module| module.as_bytes().to_vec()))
    }

    async fn in_folder<T: Send + 'static>(
        &self,
        read: impl FnOnce(PathBuf) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let folder = self.folder.clone()?;
        tokio::task::spawn_blocking(|| read(folder)).await.ok()?
    }
}

/// This also keeps a request inside the folder.
fn is_id(game: &str) -> bool {
    !game.is_empty() && game.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}
