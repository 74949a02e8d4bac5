//! Backups of a data folder. Redis makes its own.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use parlor_log::SqliteLog;

use crate::config::ConfigFile;
use crate::store::DataFolder;

#[derive(Args)]
pub struct Backup {
    #[command(flatten)]
    config: ConfigFile,
    #[command(flatten)]
    data: DataFolder,
    /// Taken only so that a cluster's operator does not back up an unused folder.
    #[arg(long, env = "PARLOR_BUS", hide = true)]
    bus: Option<String>,
    /// The backup
    file: PathBuf,
}

impl Backup {
    pub fn make(self) -> anyhow::Result<()> {
        self.refuse_cluster()?;
        SqliteLog::back_up(&self.data.path, &self.file)?;
        Ok(writeln!(io::stderr(), "backed up {} to {}", self.data.path.display(), self.file.display())?)
    }

    pub fn restore(self) -> anyhow::Result<()> {
        self.refuse_cluster()?;
        SqliteLog::restore(&self.file, &self.data.path)?;
        Ok(writeln!(io::stderr(), "restored {} to {}", self.file.display(), self.data.path.display())?)
    }

    fn refuse_cluster(&self) -> anyhow::Result<()> {
        ensure!(
            self.bus.is_none(),
            "a cluster's data is in Redis: use `redis-cli --rdb FILE`, as docs/operations.md describes"
        );
        Ok(())
    }
}
