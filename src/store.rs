//! Opening an installation's data, wherever it is.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use clap::Args;
use parlor_directory::{Directory, Installation};
use parlor_host::Archive;
use parlor_log::{Log, SqliteLog};

#[cfg(feature = "redis")]
pub use self::redis::{open_redis, with_services};

#[cfg(not(feature = "redis"))]
pub const NO_REDIS: &str = "--bus needs Parlor's feature `redis`, and this program was built without it";
pub const REMEDY: &str =
    "To try again, first delete the data folder's parlor.db, or Redis's keys that start with `parlor:`.";

#[derive(Args)]
pub struct DataFolder {
    /// The folder that holds the database
    #[arg(long = "data", value_name = "DIR", default_value = "parlor-data", env = "PARLOR_DATA")]
    pub path: PathBuf,
}

#[derive(Args)]
pub struct Store {
    #[command(flatten)]
    data: DataFolder,
    /// Use the cluster in this Redis, and not the folder
    #[arg(long, value_name = "URL", env = "PARLOR_BUS", hide_env_values = true)]
    bus: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    /// This and `Write` are refused while a server is running.
    ReadAlone,
    Write,
}

impl Store {
    /// Works beside running servers.
    pub async fn open_for_reading(&self) -> anyhow::Result<Arc<dyn Log>> {
        let log = self.open(Access::Read).await?;
        ensure!(!is_empty(&*log).await?, "there is no Parlor data there");
        ensure_whole(log.clone()).await?;
        Ok(log)
    }

    /// Refuses while a server is running, and changes nothing.
    pub async fn open_for_reading_alone(&self) -> anyhow::Result<Arc<dyn Log>> {
        drop(self.open_for_reading().await?);
        self.open(Access::ReadAlone).await
    }

    /// Refuses while a server is running.
    pub async fn open_alone(&self) -> anyhow::Result<Arc<dyn Log>> {
        // Opening for writing would make a folder that was only mistyped.
        drop(self.open_for_reading().await?);
        self.open(Access::Write).await
    }

    pub async fn open_empty(&self) -> anyhow::Result<Arc<dyn Log>> {
        // A Redis on which servers run is not empty, and that is the clearer error.
        let log = self.open(if self.bus.is_some() { Access::Read } else { Access::Write }).await?;
        ensure_whole(log.clone()).await?;
        ensure!(
            is_empty(&*log).await?,
            "the target is not empty; choose a folder or a Redis that no server has used"
        );
        Ok(log)
    }

    /// Lets the rooms of services be decided and shown, if this is a Redis on which their services run.
    pub async fn reach_services(&self, archive: Archive) -> anyhow::Result<Archive> {
        #[cfg(feature = "redis")]
        if let Some(url) = &self.bus {
            return Ok(with_services(archive, &parlor_redis::Redis::open(url)?).await);
        }
        Ok(archive)
    }

    async fn open(&self, access: Access) -> anyhow::Result<Arc<dyn Log>> {
        match &self.bus {
            #[cfg(feature = "redis")]
            Some(url) => {
                let log = open_redis(url).await?;
                let nodes = if access == Access::Read { 0 } else { log.living_nodes().await? };
                ensure!(nodes == 0, "stop the cluster's servers first; still running: {nodes}");
                Ok(Arc::new(log))
            }
            #[cfg(not(feature = "redis"))]
            Some(_) => anyhow::bail!(NO_REDIS),
            None => Ok(Arc::new(match access {
                Access::Read => SqliteLog::open_read_only(&self.data.path)?,
                Access::ReadAlone => SqliteLog::open_read_only_alone(&self.data.path)?,
                Access::Write => SqliteLog::open(&self.data.path)?,
            })),
        }
    }
}

pub async fn ensure_whole(log: Arc<dyn Log>) -> anyhow::Result<()> {
    let is_unfinished = Installation(Directory::new(log)).has_unfinished_import().await?;
    ensure!(!is_unfinished, "an import here has not finished. {REMEDY}");
    Ok(())
}

async fn is_empty(log: &dyn Log) -> anyhow::Result<bool> {
    Ok(log.values(String::new(), 1).await?.is_empty() && log.streams(String::new(), 1).await?.is_empty())
}

#[cfg(feature = "redis")]
mod redis {
    use anyhow::Context;
    use parlor_host::Archive;
    use parlor_log::RedisLog;
    use parlor_redis::Redis;
    use parlor_service::RedisExchange;

    pub async fn open_redis(url: &str) -> anyhow::Result<RedisLog> {
        let redis = Redis::open(url).context("--bus needs a URL such as redis://HOST:6379")?;
        let address = redis.address();
        RedisLog::open(redis).await.with_context(|| format!("cannot use Redis at {address}"))
    }

    /// No service can take the id of a game that is in the catalog already.
    pub async fn with_services(archive: Archive, redis: &Redis) -> Archive {
        let reserved = archive.catalog.reserved_ids().into_iter().collect();
        Archive::new(archive.log, archive.catalog.with_services(RedisExchange::start(redis, reserved).await))
    }
}
