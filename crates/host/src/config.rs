use std::sync::Arc;
use std::time::Duration;

use parlor_core::Timestamp;
use parlor_directory::secret::{self, Entropy};
use parlor_lobby::PRESENCE_GRACE;

#[derive(Clone)]
pub struct HostConfig {
    pub clock: Arc<dyn Fn() -> Timestamp + Send + Sync>,
    pub entropy: Entropy,
    /// A room that nobody follows, and that has no span running, leaves memory after this long.
    pub sleep_after: Duration,
    /// How long after their last socket closes someone is marked as away.
    pub absence_grace: Duration,
    pub bot_pause: Duration,
    /// Bots think on the runtime's own threads, so that a simulation decides when they finish.
    pub bots_think_inline: bool,
    pub records_per_snapshot: u64,
    /// Everyone who was ever admitted to a room stays in its state.
    pub most_members: usize,
    /// Finished rooms are deleted after this long.
    pub keep_finished: Option<Duration>,
}

impl Default for HostConfig {
    fn default() -> Self {
        Self {
            clock: Arc::new(secret::system_time),
            entropy: Arc::new(secret::seed),
            // A room that sleeps forgets who has lately made a request.
            sleep_after: PRESENCE_GRACE,
            absence_grace: Duration::from_secs(3),
            bot_pause: Duration::from_millis(900),
            bots_think_inline: false,
            records_per_snapshot: 1000,
            most_members: 2000,
            keep_finished: None,
        }
    }
}
