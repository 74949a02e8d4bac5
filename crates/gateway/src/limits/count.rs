use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use axum::http::StatusCode;
use parking_lot::Mutex;

use crate::error::ApiError;

type Held<K> = Arc<Mutex<HashMap<K, usize>>>;

/// Allows each key so many at a time.
pub(crate) struct Count<K> {
    what: &'static str,
    /// `None` when limits are off.
    most: Option<usize>,
    held: Held<K>,
}

/// One of them, until it is dropped.
pub(crate) struct Share<K: Eq + Hash>(Option<(Held<K>, K)>);

impl<K: Clone + Eq + Hash> Count<K> {
    pub fn new(what: &'static str, most: Option<usize>) -> Self {
        Self { what, most, held: Arc::default() }
    }

    pub fn held(&self, key: &K) -> usize {
        self.held.lock().get(key).copied().unwrap_or(0)
    }

    pub fn take(&self, key: &K) -> Result<Share<K>, ApiError> {
        let Some(most) = self.most else { return Ok(Share(None)) };
        let mut held = self.held.lock();
        let count = held.entry(key.clone()).or_default();
        if *count >= most {
            let message = format!("Too many {}. Close one, and try again.", self.what);
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_connections", message));
        }
        *count += 1;
        Ok(Share(Some((self.held.clone(), key.clone()))))
    }
}

impl<K: Eq + Hash> Drop for Share<K> {
    fn drop(&mut self) {
        let Some((held, key)) = &self.0 else { return };
        let mut held = held.lock();
        match held.get_mut(key) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = held.remove(key),
        }
    }
}
