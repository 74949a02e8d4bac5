use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use parking_lot::Mutex;
use parlor_lobby::UserId;

use crate::error::ApiError;

pub(crate) const MOST_MESSAGE_BYTES: usize = 64 * 1024;

/// Each is above what a party of forty behind one address brings. docs/hosting.md has the table.
pub(crate) struct Limits {
    pub guests: Rate<IpAddr>,
    pub passwords: Rate<IpAddr>,
    pub invitations: Rate<IpAddr>,
    pub new_rooms: Rate<UserId>,
    pub chat: Rate<UserId>,
    /// Actions, subscriptions and other requests, by HTTP and socket together.
    pub requests: Rate<UserId>,
    pub rooms_per_socket: usize,
}

/// Allows a burst, and then one call for each interval.
pub(crate) struct Rate<K> {
    what: &'static str,
    interval: Duration,
    burst: u32,
    /// When each key's allowance will be whole again. `None` when limits are off.
    whole_at: Option<Mutex<HashMap<K, Instant>>>,
}

impl Limits {
    pub fn new(on: bool) -> Self {
        Self {
            guests: Rate::new(on, "new guests", 120, 1000),
            passwords: Rate::new(on, "password attempts", 60, 2000),
            invitations: Rate::new(on, "invitations tried", 200, 500),
            new_rooms: Rate::new(on, "new rooms", 30, 5000),
            chat: Rate::new(on, "messages", 20, 500),
            requests: Rate::new(on, "requests", 300, 10),
            rooms_per_socket: if on { 64 } else { usize::MAX },
        }
    }
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new(on: bool, what: &'static str, burst: u32, interval_ms: u64) -> Self {
        Self { what, interval: Duration::from_millis(interval_ms), burst, whole_at: on.then(Mutex::default) }
    }

    pub fn spend(&self, key: &K) -> Result<(), ApiError> {
        self.whole_at
            .as_ref()
            .map_or(Ok(()), |whole_at| self.spend_at(&mut whole_at.lock(), key, Instant::now()))
    }

    fn spend_at(&self, whole_at: &mut HashMap<K, Instant>, key: &K, now: Instant) -> Result<(), ApiError> {
        let next = whole_at.get(key).map_or(now, |moment| now.max(*moment)) + self.interval;
        if next - now > self.interval * self.burst {
            let message = format!("Too many {}. Wait a moment, and try again.", self.what);
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message));
        }
        if whole_at.len() == whole_at.capacity() {
            whole_at.retain(|_, moment| *moment > now);
        }
        whole_at.insert(key.clone(), next);
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn a_rate_allows_its_burst_and_then_refills() {
    let (rate, start) = (Rate::new(true, "calls", 3, 100), Instant::now());
    let mut state = HashMap::new();
    let mut allowed = |key, ms| rate.spend_at(&mut state, &key, start + Duration::from_millis(ms)).is_ok();
    assert_eq!(
        [0, 0, 0, 0, 99, 100, 100].map(|ms| allowed('a', ms)),
        [true, true, true, false, false, true, false]
    );
    assert!(allowed('b', 100));
}
