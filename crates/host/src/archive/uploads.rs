//! The games that admins have uploaded. The store is the truth, and each node's catalog follows it.

use parlor_core::Rejection;
use parlor_directory::StoredScripts;
use parlor_room::OfferedScript;
use parlor_room::wire::GameSummary;

use super::reading::Archive;
use crate::error::HostError;

const MOST_UPLOADS: usize = 100;

impl Archive {
    /// Rooms that are running keep the version that they began with.
    pub async fn upload(&self, script: &OfferedScript) -> Result<(), HostError> {
        let stored = StoredScripts(self.directory.clone());
        let uploads = stored.uploads().await?;
        if uploads.len() >= MOST_UPLOADS && uploads.iter().all(|(game, _)| *game != script.summary.id) {
            let message = format!("A server takes {MOST_UPLOADS} uploaded games. Remove one first.");
            return Err(Rejection::conflict("too_many_games", message).into());
        }
        stored.keep(script).await?;
        stored.set_upload(&script.summary.id, Some(&script.id.version)).await?;
        self.offer_uploads().await.map(drop)
    }

    pub async fn remove_upload(&self, game: &str) -> Result<(), HostError> {
        let stored = StoredScripts(self.directory.clone());
        if stored.uploads().await?.iter().all(|(id, _)| id != game) {
            return Err(Rejection::invalid("no_such_game", "No game with that id has been uploaded.").into());
        }
        stored.set_upload(game, None).await?;
        self.offer_uploads().await.map(drop)
    }

    /// Brings the catalog in line with the store, and gives the uploaded games.
    pub async fn offer_uploads(&self) -> Result<Vec<GameSummary>, HostError> {
        let Some(scripts) = &self.catalog.scripts else { return Ok(Vec::new()) };
        let _turn = self.catalog.following_uploads.lock().await;
        let (stored, known) = (StoredScripts(self.directory.clone()), scripts.uploaded());
        let versions = Vec::from_iter(stored.uploads().await?.into_iter().map(|(_, version)| version));
        for version in versions.iter().filter(|version| known.iter().all(|it| it.id.version != **version)) {
            let (rules, paths) = (stored.rules(version.clone()).await?, stored.paths(version).await?);
            scripts.add_uploaded(version, &rules.unwrap_or_default(), &paths);
        }
        scripts.retain_uploaded(&versions);
        Ok(scripts.uploaded().iter().map(|script| script.summary.clone()).collect())
    }
}
