//! Users and their tokens.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_lobby::UserId;
use parlor_log::{Edit, LogError};
use tokio::sync::Semaphore;

use super::error::AccountError;
use crate::rows::{TokenHash, TokenOwner};
use crate::secret::{random_text, system_time};
use crate::store::Directory;
use crate::tables::{BANS, LAST_USES, NAMES, TOKENS, TOKENS_BY_USER, UNUSED_GUESTS, USERNAMES};
use crate::wire::{Session, User};

/// 260 bits.
const TOKEN_LENGTH: usize = 52;
const USER_ID_LENGTH: usize = 16;
/// Each hash takes a core and 19 MB.
const HASHES_AT_ONCE: usize = 2;

pub struct Accounts {
    pub(super) directory: Directory,
    pub(super) hashing: Arc<Semaphore>,
    /// The tokens whose use has not been stored yet.
    pub(super) used: Mutex<HashSet<TokenHash>>,
}

impl Accounts {
    pub fn new(directory: Directory) -> Self {
        Self { directory, hashing: Arc::new(Semaphore::new(HASHES_AT_ONCE)), used: Mutex::default() }
    }

    pub async fn admit_guest(&self, name: String) -> Result<Session, AccountError> {
        let user = User { id: new_user_id(), name, username: None };
        let edits = vec![NAMES.put(&user.id, &user.name), UNUSED_GUESTS.put(&user.id, &system_time())];
        self.begin_session(user, edits, AccountError::NotSignedIn).await
    }

    pub async fn authenticate(&self, token: TokenHash) -> Result<UserId, AccountError> {
        let owner = self.directory.get(TOKENS, &token).await?.ok_or(AccountError::NotSignedIn)?;
        if owner.is_banned {
            return Err(AccountError::Banned);
        }
        self.used.lock().insert(token);
        Ok(owner.user)
    }

    pub async fn user(&self, id: UserId) -> Result<User, AccountError> {
        let name = self.directory.get(NAMES, &id).await?.ok_or(AccountError::NotSignedIn)?;
        Ok(User { name, username: self.directory.get(USERNAMES, &id).await?, id })
    }

    pub async fn rename(&self, id: UserId, name: String) -> Result<User, AccountError> {
        self.directory.edit(vec![NAMES.put(&id, &name)]).await?;
        self.user(id).await
    }

    pub async fn log_out(&self, user: &UserId, token: TokenHash) -> Result<(), AccountError> {
        self.directory.edit(end_token(user, token).into()).await?;
        Ok(())
    }

    /// `false` for a user who is banned or erased, and for a guest who has no token left.
    pub async fn can_return(&self, user: &UserId) -> Result<bool, LogError> {
        let has_token = !self.directory.last(TOKENS_BY_USER, user, 1).await?.is_empty();
        Ok((has_token || self.directory.has(USERNAMES, user).await?)
            && !self.directory.has(BANS, user).await?)
    }

    /// Stores a new token with the edits. If one of them would create a row that exists, the error is `taken`.
    pub(super) async fn begin_session(
        &self,
        user: User,
        mut edits: Vec<Edit>,
        taken: AccountError,
    ) -> Result<Session, AccountError> {
        let token = random_text(TOKEN_LENGTH);
        let (hash, owner) = (TokenHash::of(&token), TokenOwner { user: user.id.clone(), is_banned: false });
        edits.extend([TOKENS.put(&hash, &owner), TOKENS_BY_USER.put(&(owner.user, hash), &())]);
        self.directory.edit(edits).await?.then_some(Session { token, user }).ok_or(taken)
    }

    pub(super) async fn tokens_of(&self, user: &UserId) -> Result<Vec<TokenHash>, AccountError> {
        let rows = self.directory.scan(TOKENS_BY_USER, user).all().await?;
        Ok(rows.into_iter().map(|((_, token), ())| token).collect())
    }
}

pub(super) fn new_user_id() -> UserId {
    UserId(random_text(USER_ID_LENGTH).into())
}

pub(super) fn end_token(user: &UserId, token: TokenHash) -> [Edit; 3] {
    [TOKENS.delete(&token), LAST_USES.delete(&token), TOKENS_BY_USER.delete(&(user.clone(), token))]
}
