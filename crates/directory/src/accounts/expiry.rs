//! Deleting the guests who never entered a room, and the tokens that the operator lets expire.

use std::time::Duration;

use parlor_core::Timestamp;

use super::error::AccountError;
use super::sessions::{Accounts, end_token};
use crate::removal::Removal;
use crate::rows::{TokenHash, TokenOwner};
use crate::secret::system_time;
use crate::tables::{LAST_USES, TOKENS, UNUSED_GUESTS};

/// How long things may go unused.
#[derive(Clone, Copy, Debug)]
pub struct Expiry {
    /// For a guest who has never entered a room.
    pub unused_guests: Duration,
    /// `None` keeps tokens for ever.
    pub tokens: Option<Duration>,
}

impl Expiry {
    /// Uses must be stored this often, so that something in use never looks idle.
    pub fn sweep_interval(self) -> Duration {
        let shortest = self.tokens.map_or(self.unused_guests, |tokens| tokens.min(self.unused_guests));
        (shortest / 10).clamp(Duration::from_millis(100), Duration::from_hours(1))
    }
}

impl Default for Expiry {
    fn default() -> Self {
        Self { unused_guests: Duration::from_hours(90 * 24), tokens: None }
    }
}

impl Accounts {
    /// Uses are gathered and stored together, so that no request waits for a write.
    pub async fn store_uses(&self, connected: Vec<TokenHash>) -> Result<(), AccountError> {
        let mut used = std::mem::take(&mut *self.used.lock());
        used.extend(connected);
        let stored = self
            .directory
            .edit(used.iter().map(|token| LAST_USES.put(token, &system_time())).collect())
            .await;
        stored.inspect_err(|_| self.used.lock().extend(used))?;
        Ok(())
    }

    pub async fn sweep(&self, expiry: Expiry) -> Result<(), AccountError> {
        self.delete_idle_tokens(expiry).await?;
        self.delete_unused_guests(expiry.unused_guests).await?;
        self.delete_uses_of_ended_tokens().await?;
        self.delete_old_device_codes().await
    }

    /// A token with no known use counts from now.
    async fn delete_idle_tokens(&self, expiry: Expiry) -> Result<(), AccountError> {
        let mut tokens = self.directory.scan(TOKENS, &());
        while let Some(page) = tokens.next_page().await? {
            let mut edits = Vec::new();
            for (token, TokenOwner { user, .. }) in page {
                let is_unused = self.directory.has(UNUSED_GUESTS, &user).await?;
                let limit = expiry.tokens.into_iter().chain(is_unused.then_some(expiry.unused_guests)).min();
                match (self.directory.get(LAST_USES, &token).await?, limit) {
                    (Some(used), Some(limit)) if is_older(used, limit) => {
                        edits.extend(end_token(&user, token))
                    }
                    (Some(_), _) => {}
                    (None, _) => edits.push(LAST_USES.put(&token, &system_time())),
                }
            }
            self.directory.edit(edits).await?;
        }
        Ok(())
    }

    async fn delete_unused_guests(&self, limit: Duration) -> Result<(), AccountError> {
        let mut guests = self.directory.scan(UNUSED_GUESTS, &());
        while let Some(page) = guests.next_page().await? {
            for (user, admitted) in page {
                if is_older(admitted, limit) && self.tokens_of(&user).await?.is_empty() {
                    Removal(self.directory.clone()).delete_unused_guest(&user).await?;
                }
            }
        }
        Ok(())
    }

    /// A use may be stored just after its token has ended.
    async fn delete_uses_of_ended_tokens(&self) -> Result<(), AccountError> {
        let mut uses = self.directory.scan(LAST_USES, &());
        while let Some(page) = uses.next_page().await? {
            let mut edits = Vec::new();
            for (token, _) in page {
                if !self.directory.has(TOKENS, &token).await? {
                    edits.push(LAST_USES.delete(&token));
                }
            }
            self.directory.edit(edits).await?;
        }
        Ok(())
    }
}

fn is_older(time: Timestamp, limit: Duration) -> bool {
    system_time().since(time) >= limit
}
