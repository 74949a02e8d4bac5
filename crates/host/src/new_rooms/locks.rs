use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

/// A lock for each name, kept only while someone holds it or waits for it.
#[derive(Default)]
pub(super) struct NamedLocks(Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>);

impl NamedLocks {
    pub fn of(&self, name: &str) -> Arc<tokio::sync::Mutex<()>> {
        let mut locks = self.0.lock();
        locks.retain(|_, lock| Arc::strong_count(lock) > 1);
        locks.entry(name.to_owned()).or_default().clone()
    }
}
