use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use parking_lot::Mutex;

use crate::error::ApiError;

/// Allows a burst, and then one call for each interval.
pub(crate) struct Rate<K> {
    what: &'static str,
    /// `None` when limits are off.
    allowance: Option<(u32, Duration)>,
    /// When each key's allowance will be whole again.
    whole_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    pub fn new(what: &'static str, allowance: Option<(u32, Duration)>) -> Self {
        Self { what, allowance, whole_at: Mutex::default() }
    }

    pub fn spend(&self, key: &K) -> Result<(), ApiError> {
        self.spend_many(key, 1)
    }

    /// It costs a whole burst at most, so that it is allowed in the end.
    pub fn spend_many(&self, key: &K, count: u32) -> Result<(), ApiError> {
        self.allowance.map_or(Ok(()), |allowance| self.spend_at(allowance, key, count, Instant::now()))
    }

    /// Gives back what was spent on an attempt that turned out to be honest.
    pub fn refund(&self, key: &K) {
        if let Some(((_, interval), moment)) = self.allowance.zip(self.whole_at.lock().get_mut(key)) {
            *moment = moment.checked_sub(interval).unwrap_or(*moment);
        }
    }

    fn spend_at(
        &self,
        (burst, interval): (u32, Duration),
        key: &K,
        count: u32,
        now: Instant,
    ) -> Result<(), ApiError> {
        let mut whole_at = self.whole_at.lock();
        let next = whole_at.get(key).map_or(now, |moment| now.max(*moment)) + interval * count.min(burst);
        if next - now > interval * burst {
            let message = format!("Too many {}. Wait a moment, and try again.", self.what);
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message));
        }
        if whole_at.len() == whole_at.capacity() {
            whole_at.retain(|_, moment| *moment > now);
            // Or a table that stays full would be swept at every call.
            let living = whole_at.len();
            whole_at.reserve(living);
        }
        whole_at.insert(key.clone(), next);
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn a_rate_allows_its_burst_and_then_refills() {
    let (allowance, start) = ((3, Duration::from_millis(100)), Instant::now());
    let rate = Rate::new("calls", Some(allowance));
    let allowed = |key, ms| rate.spend_at(allowance, &key, 1, start + Duration::from_millis(ms)).is_ok();
    assert_eq!(
        [0, 0, 0, 0, 99, 100, 100].map(|ms| allowed('a', ms)),
        [true, true, true, false, false, true, false]
    );
    assert!(allowed('b', 100));
    rate.refund(&'a');
    assert_eq!([100, 100].map(|ms| allowed('a', ms)), [true, false]);
}
