//! The keys that say which format a Redis holds, and which installation.

use std::time::Duration;

use parlor_redis::{Redis, RedisError};
use redis::cmd;
use tokio::time::{Instant, sleep};

use super::functions::FUNCTIONS;
use crate::LogError;

const FORMAT_KEY: &str = "parlor:format";
const FORMAT_VERSION: &str = "2";
const READABLE_FORMATS: [&str; 2] = ["1", FORMAT_VERSION];
const STORE_ID_KEY: &str = "parlor:store";
/// Longer than the lease of an older node that has just been killed.
const OLDER_NODES_TIMEOUT: Duration = Duration::from_secs(3);

/// Refuses data from a newer release, and leaves it untouched.
pub(super) async fn check_format(redis: &Redis) -> Result<(), LogError> {
    let found = get_or_set(redis, FORMAT_KEY, FORMAT_VERSION).await?;
    if READABLE_FORMATS.contains(&found.as_str()) {
        return Ok(());
    }
    Err(LogError::Store(format!(
        "its data has format {found:?}, and this Parlor reads up to {FORMAT_VERSION}; use a newer Parlor"
    )))
}

/// Nodes of an older format must have stopped, since they would write data that lacks this format's indexes.
pub(super) async fn raise_format(redis: &Redis) -> Result<(), LogError> {
    let deadline = Instant::now() + OLDER_NODES_TIMEOUT;
    loop {
        // The nodes are counted first, so that one of this format that has just joined is not taken for an older one.
        let nodes = living_nodes(redis).await?;
        if get_or_set(redis, FORMAT_KEY, FORMAT_VERSION).await? == FORMAT_VERSION {
            return Ok(());
        } else if nodes == 0 {
            return Ok(redis.query(cmd("SET").arg(FORMAT_KEY).arg(FORMAT_VERSION)).await?);
        } else if deadline < Instant::now() {
            let cause = format!("{nodes} nodes of an older release are running; stop them all first");
            return Err(LogError::Store(cause));
        }
        sleep(OLDER_NODES_TIMEOUT / 20).await;
    }
}

pub(super) async fn living_nodes(redis: &Redis) -> Result<u64, LogError> {
    Ok(redis.query(&FUNCTIONS.call("living")).await?)
}

/// A random id, which is gone when Redis has been emptied. It is empty if Redis is too full to store one.
pub(super) async fn store_id(redis: &Redis) -> Result<String, LogError> {
    let fresh = getrandom::u64().map_err(|error| LogError::Store(error.to_string()))?;
    match get_or_set(redis, STORE_ID_KEY, &format!("{fresh:016x}")).await {
        Err(error) if error.is_out_of_memory => Ok(String::new()),
        id => Ok(id?),
    }
}

/// It reads first, because a Redis that is out of memory refuses even a `SET` that would change nothing.
async fn get_or_set(redis: &Redis, key: &str, value: &str) -> Result<String, RedisError> {
    if let Some(found) = redis.query(cmd("GET").arg(key)).await? {
        return Ok(found);
    }
    let earlier: Option<String> = redis.query(cmd("SET").arg(key).arg(value).arg("NX").arg("GET")).await?;
    Ok(earlier.unwrap_or_else(|| value.to_owned()))
}
