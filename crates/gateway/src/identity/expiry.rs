//! Deleting the guests who never entered a room, and the tokens that the operator lets expire.

use std::collections::HashSet;
use std::time::Duration;

use parlor_core::Timestamp;
use parlor_host::{name_key, unused_key};
use parlor_lobby::UserId;
use parlor_log::{Edit, Scan};

use super::{BANNED, Identities, TOKENS, TokenHash, now};
use crate::error::ApiError;

/// Before a token's key, for the time of its last use.
const LAST_USED: &str = "last-used/";

/// How long things may go unused.
#[derive(Clone, Copy, Debug)]
pub struct Expiry {
    /// For a guest who has never entered a room.
    pub unused_guests: Duration,
    /// `None` keeps tokens for ever.
    pub tokens: Option<Duration>,
}

impl Expiry {
    /// So often that something in use never looks idle.
    pub(crate) fn sweep_interval(self) -> Duration {
        let shortest = self.tokens.map_or(self.unused_guests, |tokens| tokens.min(self.unused_guests));
        (shortest / 10).clamp(Duration::from_millis(100), Duration::from_hours(1))
    }
}

impl Default for Expiry {
    fn default() -> Self {
        Self { unused_guests: Duration::from_hours(90 * 24), tokens: None }
    }
}

impl Identities {
    /// Uses are gathered and stored together, so that no request waits for a write.
    pub async fn store_uses(&self, connected: Vec<TokenHash>) -> Result<(), ApiError> {
        let mut used = std::mem::take(&mut *self.used.lock());
        used.extend(connected);
        let stored = self.edit_unless_empty(used.iter().map(|token| mark_used(&token.key())).collect()).await;
        stored.inspect_err(|_| self.used.lock().extend(used))
    }

    pub async fn sweep(&self, expiry: Expiry) -> Result<(), ApiError> {
        let reachable = self.delete_idle_tokens(expiry).await?;
        self.delete_unused_guests(expiry.unused_guests, &reachable).await?;
        self.delete_uses_of_ended_tokens().await?;
        self.delete_old_device_codes().await
    }

    pub(super) async fn edit_unless_empty(&self, edits: Vec<Edit>) -> Result<(), ApiError> {
        if !edits.is_empty() {
            self.log.edit(edits).await?;
        }
        Ok(())
    }

    /// Gives the unused guests who still have a token. A token with no known use counts from now.
    async fn delete_idle_tokens(&self, expiry: Expiry) -> Result<HashSet<UserId>, ApiError> {
        let (mut tokens, mut reachable) = (Scan::new(&*self.log, TOKENS), HashSet::new());
        while let Some(page) = tokens.next_page().await? {
            let mut edits = Vec::new();
            for (key, value) in page {
                let user = UserId(value.trim_start_matches(BANNED).into());
                let is_unused = self.log.get(unused_key(&user)).await?.is_some();
                let limit = expiry.tokens.into_iter().chain(is_unused.then_some(expiry.unused_guests)).min();
                match (self.log.get(format!("{LAST_USED}{key}")).await?, limit) {
                    (Some(used), Some(limit)) if is_older(&used, limit) => {
                        edits.push(Edit::Delete(key));
                        continue;
                    }
                    (Some(_), _) => {}
                    (None, _) => edits.push(mark_used(&key)),
                }
                reachable.extend(is_unused.then_some(user));
            }
            self.edit_unless_empty(edits).await?;
        }
        Ok(reachable)
    }

    async fn delete_unused_guests(
        &self,
        limit: Duration,
        reachable: &HashSet<UserId>,
    ) -> Result<(), ApiError> {
        let prefix = unused_key(&UserId("".into()));
        let mut guests = Scan::new(&*self.log, &prefix);
        while let Some(page) = guests.next_page().await? {
            for (key, admitted) in page {
                let user = UserId(key[prefix.len()..].into());
                if is_older(&admitted, limit) && !reachable.contains(&user) {
                    self.forget_devices(&user).await?;
                    self.log.edit(vec![Edit::Delete(name_key(&user)), Edit::Delete(key)]).await?;
                }
            }
        }
        Ok(())
    }

    async fn delete_uses_of_ended_tokens(&self) -> Result<(), ApiError> {
        let mut uses = Scan::new(&*self.log, LAST_USED);
        while let Some(page) = uses.next_page().await? {
            let mut edits = Vec::new();
            for (key, _) in page {
                if self.log.get(key[LAST_USED.len()..].to_owned()).await?.is_none() {
                    edits.push(Edit::Delete(key));
                }
            }
            self.edit_unless_empty(edits).await?;
        }
        Ok(())
    }
}

fn mark_used(token_key: &str) -> Edit {
    Edit::Put(format!("{LAST_USED}{token_key}"), now().0.to_string())
}

fn is_older(stored_time: &str, limit: Duration) -> bool {
    stored_time.parse().is_ok_and(|time| now().since(Timestamp(time)) >= limit)
}
