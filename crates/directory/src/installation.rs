//! The rows that concern an installation as a whole.

use parlor_core::Seed;
use parlor_log::{Edit, LogError};

use crate::secret::random_text;
use crate::store::Directory;
use crate::tables::{DAILY_SECRET, PROBE, UNFINISHED_IMPORT, declaration_of};

#[derive(Clone)]
pub struct Installation(pub Directory);

impl Installation {
    /// It reads first, so that a server can start on a store that is full.
    pub async fn ensure_daily_secret(&self) -> Result<(), LogError> {
        if !self.0.has(DAILY_SECRET, &()).await? {
            self.0.edit(vec![DAILY_SECRET.create(&(), &random_text(size_of::<Seed>()))]).await?;
        }
        Ok(())
    }

    pub async fn daily_secret(&self) -> Result<Option<Seed>, LogError> {
        Ok(self
            .0
            .get(DAILY_SECRET, &())
            .await?
            .and_then(|secret| secret.as_bytes().try_into().ok())
            .map(Seed))
    }

    /// A write that changes nothing.
    pub async fn try_writing(&self) -> Result<(), LogError> {
        self.0.edit(vec![PROBE.put(&(), &()), PROBE.delete(&())]).await.map(drop)
    }

    pub async fn has_unfinished_import(&self) -> Result<bool, LogError> {
        self.0.has(UNFINISHED_IMPORT, &()).await
    }

    /// `false` if another import has begun.
    pub async fn begin_import(&self) -> Result<bool, LogError> {
        self.0.edit(vec![UNFINISHED_IMPORT.create(&(), &())]).await
    }

    pub async fn finish_import(&self) -> Result<(), LogError> {
        self.0.edit(vec![UNFINISHED_IMPORT.delete(&())]).await.map(drop)
    }

    /// A key that no table declares is exported, so that nothing is lost.
    pub fn is_exported(key: &str) -> bool {
        declaration_of(key).is_none_or(|table| table.is_exported)
    }

    /// The edit that stores an exported row as its table would.
    pub fn imported(key: String, value: String) -> Edit {
        match declaration_of(&key) {
            Some(table) => table.put(key, value),
            None => Edit::Put(key, value),
        }
    }
}
