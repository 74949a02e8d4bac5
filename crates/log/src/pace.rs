//! Batching under load. Waking a thread or syncing a file costs more than deciding a move, so a busy
//! process does each less often. A quiet process never waits.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Under load, commits are this far apart.
pub const COMMIT_INTERVAL: Duration = Duration::from_millis(5);
/// A batch of this many jobs counts as load. A lone room never reaches it.
const BUSY_JOBS: usize = 6;
/// Load counts for this long, so that one small batch does not end it.
const BUSY_LINGER: Duration = Duration::from_millis(12);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static BUSY_UNTIL_MICROS: AtomicU64 = AtomicU64::new(0);

/// Says whether this batch is large enough to count as load.
pub fn note_batch(jobs: usize) -> bool {
    if jobs >= BUSY_JOBS {
        BUSY_UNTIL_MICROS.store((START.elapsed() + BUSY_LINGER).as_micros() as u64, Ordering::Relaxed);
    }
    jobs >= BUSY_JOBS
}

pub fn is_busy() -> bool {
    (START.elapsed().as_micros() as u64) < BUSY_UNTIL_MICROS.load(Ordering::Relaxed)
}
