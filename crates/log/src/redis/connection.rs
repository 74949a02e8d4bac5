use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use redis::aio::MultiplexedConnection;
use redis::io::tcp::TcpSettings;
use redis::{
    AsyncConnectionConfig, Client, Cmd, FromRedisValue, IntoConnectionInfo, Pipeline, RedisError, RedisResult,
};
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;

use crate::LogError;

const SOURCE: &str = include_str!("functions.lua");
/// Releases with other functions can share one Redis, as they do during an upgrade.
static LIBRARY: LazyLock<String> =
    LazyLock::new(|| format!("parlor_{}", hex::encode(&Sha256::digest(SOURCE)[..6])));

const PATIENCE: Duration = Duration::from_secs(2);
/// After a failure to connect, callers fail at once for this long.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// One pipelined connection, made again after a failure. A failed command is never sent twice.
#[derive(Clone)]
pub struct Redis {
    client: Client,
    patience: Duration,
    link: Arc<Mutex<Link>>,
}

#[derive(Default)]
struct Link {
    connection: Option<Arc<MultiplexedConnection>>,
    failure: Option<(Instant, LogError)>,
}

impl Redis {
    /// Only checks the URL. Errors do not repeat it, since it may hold a password.
    pub fn open(url: &str) -> Result<Self, LogError> {
        let address = url.into_connection_info()?.set_tcp_settings(TcpSettings::default().set_nodelay(true));
        Ok(Self { client: Client::open(address)?, patience: PATIENCE, link: Arc::default() })
    }

    /// A connection of its own, since a read that blocks holds up whatever is sent after it.
    pub fn for_blocking_reads(&self, longest_block: Duration) -> Self {
        Self { client: self.client.clone(), patience: PATIENCE + longest_block, link: Arc::default() }
    }

    /// Without the password.
    pub fn address(&self) -> String {
        self.client.get_connection_info().addr().to_string()
    }

    /// A call of one of `functions.lua`, for the caller to add arguments to.
    pub fn function(name: &str) -> Cmd {
        let mut call = redis::cmd("FCALL");
        call.arg(format!("{}_{name}", *LIBRARY)).arg(0);
        call
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, LogError> {
        let connection = self.connection().await?;
        let result = command.query_async(&mut (*connection).clone()).await;
        self.checked(&connection, result).await
    }

    pub async fn pipeline<T: FromRedisValue>(&self, commands: &Pipeline) -> Result<T, LogError> {
        let connection = self.connection().await?;
        let result = commands.query_async(&mut (*connection).clone()).await;
        self.checked(&connection, result).await
    }

    /// Any error ends the connection but a refusal for want of memory or permission. That covers a primary
    /// that has been demoted (READONLY), and functions that have been flushed.
    async fn checked<T>(
        &self,
        used: &Arc<MultiplexedConnection>,
        result: RedisResult<T>,
    ) -> Result<T, LogError> {
        if result.as_ref().is_err_and(|error| !matches!(error.code(), Some("OOM" | "NOPERM"))) {
            self.link.lock().await.connection.take_if(|current| Arc::ptr_eq(current, used));
        }
        Ok(result?)
    }

    async fn connection(&self) -> Result<Arc<MultiplexedConnection>, LogError> {
        let mut link = self.link.lock().await;
        match &*link {
            Link { connection: Some(connection), .. } => return Ok(connection.clone()),
            Link { failure: Some((when, error)), .. } if when.elapsed() < PAUSE_AFTER_FAILURE => {
                return Err(error.clone());
            }
            _ => {}
        }
        let made = self.connect().await.map(Arc::new).map_err(LogError::from);
        *link = Link {
            connection: made.clone().ok(),
            failure: made.clone().err().map(|it| (Instant::now(), it)),
        };
        made
    }

    async fn connect(&self) -> RedisResult<MultiplexedConnection> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(PATIENCE))
            .set_response_timeout(Some(self.patience));
        let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        let mut list = redis::cmd("FUNCTION");
        list.arg("LIST").arg("LIBRARYNAME").arg(&*LIBRARY);
        if list.query_async::<Vec<redis::Value>>(&mut connection).await?.is_empty() {
            let source = format!("#!lua name={0}\n{1}", *LIBRARY, SOURCE.replace("LIBRARY", &LIBRARY));
            redis::cmd("FUNCTION").arg("LOAD").arg("REPLACE").arg(source).exec_async(&mut connection).await?;
        }
        Ok(connection)
    }
}

impl From<RedisError> for LogError {
    fn from(error: RedisError) -> Self {
        Self::Store(error.to_string())
    }
}
