//! Whether the store takes writes. A server that is not ready gets no traffic to find out by, so it tries one of its own.

use std::sync::Arc;
use std::time::Duration;

use parlor_directory::Installation;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

/// Anyone may ask, so an answer stands for this long.
const FRESH_FOR: Duration = Duration::from_secs(1);
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct WriteProbe {
    installation: Installation,
    /// When the next write is due, and how the last one went.
    last: Arc<Mutex<(Instant, bool)>>,
}

impl WriteProbe {
    pub fn new(installation: Installation) -> Self {
        Self { installation, last: Arc::new(Mutex::new((Instant::now(), false))) }
    }

    pub async fn succeeds(&self) -> bool {
        let (mut last, installation) = (self.last.clone().lock_owned().await, self.installation.clone());
        // In a task of its own, so that a caller who hangs up does not cause another write.
        let probe = tokio::spawn(async move {
            if last.0 <= Instant::now() {
                let written = timeout(WRITE_TIMEOUT, installation.try_writing()).await;
                *last = (Instant::now() + FRESH_FOR, matches!(written, Ok(Ok(_))));
            }
            last.1
        });
        probe.await.unwrap_or(false)
    }
}
