use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use parking_lot::Mutex;
use parlor_host::HostError;
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, sleep};

use crate::error::ApiError;

const MOST_WAITING: usize = 128;
const PAUSE_BEFORE_PARSING: Duration = Duration::from_millis(2);

/// When a key's allowance will be whole again. Whoever holds the lock has the turn.
type Account = Arc<tokio::sync::Mutex<Instant>>;

/// Lets each key make one costly request at a time, and charges the milliseconds that each takes.
/// Past its allowance a key waits, so a program that asks for much is slowed and not refused.
pub(crate) struct Work<K> {
    /// `None` when limits are off.
    allowance: Option<(u32, Duration)>,
    accounts: Mutex<HashMap<K, Account>>,
}

/// The time until it is dropped is charged.
pub(crate) struct Turn {
    whole_at: OwnedMutexGuard<Instant>,
    began: Instant,
    /// For each millisecond.
    price: Duration,
}

impl<K: Clone + Eq + Hash> Work<K> {
    pub fn new(allowance: Option<(u32, Duration)>) -> Self {
        Self { allowance, accounts: Mutex::default() }
    }

    pub async fn turn(&self, key: &K) -> Result<Option<Turn>, ApiError> {
        let Some((burst, price)) = self.allowance else { return Ok(None) };
        let whole_at = self.account(key)?.lock_owned().await;
        let debt = whole_at.saturating_duration_since(Instant::now());
        if let Some(wait) = debt.checked_sub(price * burst) {
            sleep(wait).await;
        }
        Ok(Some(Turn { whole_at, began: Instant::now(), price }))
    }

    /// The work has a task of its own, so that a client who hangs up still pays for what it has started.
    pub async fn run<T: Send + 'static>(
        &self,
        key: &K,
        work: impl Future<Output = Result<T, HostError>> + Send + 'static,
    ) -> Result<T, ApiError> {
        let turn = self.turn(key).await?;
        let done = tokio::spawn(async move { (work.await, turn).0 }).await;
        Ok(done.unwrap_or(Err(HostError::Unavailable))?)
    }

    /// Before a large message is parsed. The pause is charged, and keeps many of them from being parsed in a row.
    pub async fn wait_to_parse(&self, key: &K) -> Result<(), ApiError> {
        let turn = self.turn(key).await?;
        if turn.is_some() {
            sleep(PAUSE_BEFORE_PARSING).await;
        }
        Ok(())
    }

    fn account(&self, key: &K) -> Result<Account, ApiError> {
        let (mut accounts, now) = (self.accounts.lock(), Instant::now());
        if accounts.len() == accounts.capacity() {
            accounts.retain(|_, it| {
                Arc::strong_count(it) > 1 || it.try_lock().is_ok_and(|whole_at| *whole_at > now)
            });
            // Or a table that stays full would be swept at every call.
            let living = accounts.len();
            accounts.reserve(living);
        }
        let account = accounts.entry(key.clone()).or_insert_with(|| Arc::new(now.into()));
        if Arc::strong_count(account) > MOST_WAITING {
            let message = "Too many of your requests are waiting. Wait a moment, and try again.";
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", message));
        }
        Ok(account.clone())
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let cost = self.price.mul_f64(self.began.elapsed().as_secs_f64() * 1000.0);
        *self.whole_at = self.began.max(*self.whole_at) + cost;
    }
}

#[cfg(test)]
#[tokio::test(start_paused = true)]
async fn past_its_allowance_a_key_gets_a_share_of_the_time_and_others_do_not_wait() {
    let (work, start) = (Work::new(Some((100, Duration::from_millis(5)))), Instant::now());
    let mut began = Vec::new();
    for key in ['a', 'a', 'a', 'a', 'b'] {
        let _turn = work.turn(&key).await.ok().unwrap();
        began.push(start.elapsed().as_millis());
        sleep(Duration::from_millis(100)).await;
    }
    assert_eq!(began, [0, 100, 500, 1000, 1100]);
}
