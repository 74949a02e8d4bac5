//! Whether the store takes writes. A server that is not ready gets no traffic to find out by, so it tries one of its own.

use std::sync::Arc;
use std::time::Duration;

use parlor_log::{Edit, Log};
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

/// Anyone may ask, so an answer stands for this long.
const FRESH_FOR: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(10);
const KEY: &str = "probe";

pub(crate) struct WriteProbe {
    log: Arc<dyn Log>,
    /// When the next write is due, and how the last one went.
    last: Arc<Mutex<(Instant, bool)>>,
}

impl WriteProbe {
    pub fn new(log: Arc<dyn Log>) -> Self {
        Self { log, last: Arc::new(Mutex::new((Instant::now(), false))) }
    }

    pub async fn succeeds(&self) -> bool {
        let (mut last, log) = (self.last.clone().lock_owned().await, self.log.clone());
        // In a task of its own, so that a caller who hangs up does not cause another write.
        let probe = tokio::spawn(async move {
            if last.0 <= Instant::now() {
                let edits = vec![Edit::Put(KEY.to_owned(), String::new()), Edit::Delete(KEY.to_owned())];
                let written = timeout(PATIENCE, log.edit(edits)).await;
                *last = (Instant::now() + FRESH_FOR, matches!(written, Ok(Ok(_))));
            }
            last.1
        });
        probe.await.unwrap_or(false)
    }
}
