//! Opening an installation's data, wherever it is.

use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;
use parlor_log::{Log, Redis, RedisLog, SqliteLog};

use crate::DataFolder;

/// An import's first write, and its last is to delete it.
pub const IMPORT_MARK: &str = "import/unfinished";

#[derive(Args)]
pub struct Store {
    #[command(flatten)]
    data: DataFolder,
    /// Use the cluster in this Redis, and not the folder
    #[arg(long, value_name = "URL", env = "PARLOR_BUS", hide_env_values = true)]
    bus: Option<String>,
}

impl Store {
    /// Works beside running servers.
    pub async fn open_for_reading(&self) -> anyhow::Result<Arc<dyn Log>> {
        let log: Arc<dyn Log> = match &self.bus {
            Some(url) => Arc::new(open_redis(url).await?),
            None => Arc::new(SqliteLog::open_read_only(&self.data.path)?),
        };
        ensure!(!is_empty(&*log).await?, "there is no Parlor data there");
        ensure_whole(&*log).await?;
        Ok(log)
    }

    /// Refuses while a server is running.
    pub async fn open_alone(&self) -> anyhow::Result<Arc<dyn Log>> {
        // Opening for writing would make a folder that was only mistyped.
        drop(self.open_for_reading().await?);
        let Some(url) = &self.bus else { return Ok(Arc::new(SqliteLog::open(&self.data.path)?)) };
        let log = open_redis(url).await?;
        let nodes = log.living_nodes().await?;
        ensure!(nodes == 0, "stop the cluster's servers first; still running: {nodes}");
        Ok(Arc::new(log))
    }

    pub async fn open_empty(&self) -> anyhow::Result<Arc<dyn Log>> {
        let log: Arc<dyn Log> = match &self.bus {
            Some(url) => Arc::new(open_redis(url).await?),
            None => Arc::new(SqliteLog::open(&self.data.path)?),
        };
        ensure_whole(&*log).await?;
        ensure!(
            is_empty(&*log).await?,
            "the target is not empty; choose a folder or a Redis that no server has used"
        );
        Ok(log)
    }
}

pub async fn ensure_whole(log: &dyn Log) -> anyhow::Result<()> {
    ensure!(log.get(IMPORT_MARK.to_owned()).await?.is_none(), "an import here has not finished. {REMEDY}");
    Ok(())
}

pub const REMEDY: &str =
    "To try again, first delete the data folder's parlor.db, or Redis's keys that start with `parlor:`.";

async fn is_empty(log: &dyn Log) -> anyhow::Result<bool> {
    Ok(log.values(String::new(), 1).await?.is_empty() && log.streams(String::new(), 1).await?.is_empty())
}

pub async fn open_redis(url: &str) -> anyhow::Result<RedisLog> {
    let redis = Redis::open(url).context("--bus needs a URL such as redis://HOST:6379")?;
    let address = redis.address();
    RedisLog::open(redis).await.with_context(|| format!("cannot use Redis at {address}"))
}
