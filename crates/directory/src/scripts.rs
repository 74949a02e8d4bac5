//! Every version of a game in JavaScript that has been uploaded, or that a room has been made with.

use base64::prelude::{BASE64_STANDARD, Engine};
use parlor_log::LogError;
use parlor_room::OfferedScript;
use sha2::{Digest, Sha256};

use crate::rows::FileIndex;
use crate::store::Directory;
use crate::tables::{SCRIPT_FILES, SCRIPT_INDEXES, SCRIPTS, UPLOADS};

#[derive(Clone)]
pub struct StoredScripts(pub Directory);

impl StoredScripts {
    /// Stores a version, unless it is there. Each file is a write of its own, so that no commit is large.
    pub async fn keep(&self, script: &OfferedScript) -> Result<(), LogError> {
        let version = &script.id.version;
        if self.0.has(SCRIPT_INDEXES, version).await? {
            return Ok(());
        }
        let mut index = FileIndex(Default::default());
        for (path, bytes) in &script.files {
            let hash = hex::encode(Sha256::digest(bytes));
            self.0.edit(vec![SCRIPT_FILES.create(&hash, &BASE64_STANDARD.encode(bytes))]).await?;
            index.0.insert(path.clone(), hash);
        }
        self.0
            .edit(vec![SCRIPTS.put(version, &script.stored), SCRIPT_INDEXES.put(version, &index)])
            .await
            .map(drop)
    }

    pub async fn rules(&self, version: String) -> Result<Option<String>, LogError> {
        self.0.get(SCRIPTS, &version).await
    }

    /// Each uploaded game's id and version.
    pub async fn uploads(&self) -> Result<Vec<(String, String)>, LogError> {
        self.0.scan(UPLOADS, &()).all().await
    }

    pub async fn set_upload(&self, game: &str, version: Option<&String>) -> Result<(), LogError> {
        self.0.edit(vec![UPLOADS.set(&game.to_owned(), version)]).await.map(drop)
    }

    pub async fn paths(&self, version: &String) -> Result<Vec<String>, LogError> {
        let index = self.0.get(SCRIPT_INDEXES, version).await?;
        Ok(index.into_iter().flat_map(|index| index.0.into_keys()).collect())
    }

    pub async fn file(&self, version: String, path: &str) -> Result<Option<Vec<u8>>, LogError> {
        let index = self.0.get(SCRIPT_INDEXES, &version).await?;
        let Some(hash) = index.and_then(|mut index| index.0.remove(path)) else { return Ok(None) };
        Ok(self.0.get(SCRIPT_FILES, &hash).await?.and_then(|text| BASE64_STANDARD.decode(text).ok()))
    }
}
