use std::sync::Arc;
use std::time::{Duration, Instant};

use redis::aio::{MultiplexedConnection, PubSubSink, PubSubStream};
use redis::io::tcp::TcpSettings;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, IntoConnectionInfo, Pipeline, RedisResult};
use tokio::sync::Mutex;

use crate::Functions;

const TIMEOUT: Duration = Duration::from_secs(2);
/// After a failure to connect, callers fail at once for this long.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// One pipelined connection, made again after a failure. A failed command is never sent twice.
#[derive(Clone)]
pub struct Redis {
    client: Client,
    timeout: Duration,
    functions: Option<&'static Functions>,
    link: Arc<Mutex<Link>>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct RedisError {
    message: String,
    /// Redis is at its `maxmemory`, and did not run the command.
    pub is_out_of_memory: bool,
}

#[derive(Default)]
struct Link {
    connection: Option<Arc<MultiplexedConnection>>,
    failure: Option<(Instant, RedisError)>,
}

impl Redis {
    /// Only checks the URL. Errors do not repeat it, since it may hold a password.
    pub fn open(url: &str) -> Result<Self, RedisError> {
        let address = url.into_connection_info()?.set_tcp_settings(TcpSettings::default().set_nodelay(true));
        Ok(Self { client: Client::open(address)?, timeout: TIMEOUT, functions: None, link: Arc::default() })
    }

    /// The functions are loaded whenever the connection is made.
    #[must_use]
    pub fn with_functions(self, functions: &'static Functions) -> Self {
        Self { functions: Some(functions), link: Arc::default(), ..self }
    }

    /// A connection of its own, since a read that blocks holds up whatever is sent after it.
    #[must_use]
    pub fn for_blocking_reads(&self, longest_block: Duration) -> Self {
        Self { timeout: TIMEOUT + longest_block, functions: None, link: Arc::default(), ..self.clone() }
    }

    /// A connection of its own, on which all that is published to the channel from now on arrives, until it breaks.
    pub async fn subscribe(&self, channel: &str) -> Result<(PubSubSink, PubSubStream), RedisError> {
        in_time(async {
            let (mut sink, messages) = self.client.get_async_pubsub().await?.split();
            sink.subscribe(channel).await?;
            Ok((sink, messages))
        })
        .await
    }

    /// Shows that a subscription's connection still works.
    pub async fn ping(subscription: &mut PubSubSink) -> Result<(), RedisError> {
        in_time(subscription.ping::<redis::Value>()).await.map(drop)
    }

    /// Without the password.
    pub fn address(&self) -> String {
        self.client.get_connection_info().addr().to_string()
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, RedisError> {
        let connection = self.connection().await?;
        let result = command.query_async(&mut (*connection).clone()).await;
        self.checked(&connection, result).await
    }

    pub async fn pipeline<T: FromRedisValue>(&self, commands: &Pipeline) -> Result<T, RedisError> {
        let connection = self.connection().await?;
        let result = commands.query_async(&mut (*connection).clone()).await;
        self.checked(&connection, result).await
    }

    /// Every error ends the connection, except a lack of memory or permission. So it is made again after a
    /// primary has been demoted (READONLY), or the functions have been flushed.
    async fn checked<T>(
        &self,
        used: &Arc<MultiplexedConnection>,
        result: RedisResult<T>,
    ) -> Result<T, RedisError> {
        if result.as_ref().is_err_and(|error| !matches!(error.code(), Some("OOM" | "NOPERM"))) {
            self.link.lock().await.connection.take_if(|current| Arc::ptr_eq(current, used));
        }
        Ok(result?)
    }

    async fn connection(&self) -> Result<Arc<MultiplexedConnection>, RedisError> {
        let mut link = self.link.lock().await;
        match &*link {
            Link { connection: Some(connection), .. } => return Ok(connection.clone()),
            Link { failure: Some((when, error)), .. } if when.elapsed() < PAUSE_AFTER_FAILURE => {
                return Err(error.clone());
            }
            _ => {}
        }
        let made = self.connect().await.map(Arc::new).map_err(RedisError::from);
        *link = Link {
            connection: made.clone().ok(),
            failure: made.clone().err().map(|it| (Instant::now(), it)),
        };
        made
    }

    async fn connect(&self) -> RedisResult<MultiplexedConnection> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIMEOUT))
            .set_response_timeout(Some(self.timeout));
        let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        if let Some(functions) = self.functions {
            functions.ensure_loaded(&mut connection).await?;
        }
        Ok(connection)
    }
}

async fn in_time<T>(work: impl Future<Output = RedisResult<T>>) -> Result<T, RedisError> {
    let late = |_| redis::RedisError::from(std::io::Error::from(std::io::ErrorKind::TimedOut));
    Ok(tokio::time::timeout(TIMEOUT, work).await.map_err(late)??)
}

impl From<redis::RedisError> for RedisError {
    fn from(error: redis::RedisError) -> Self {
        Self { message: error.to_string(), is_out_of_memory: error.code() == Some("OOM") }
    }
}
