//! Guests, accounts and tokens, as keyed values in the log's store.

mod admin;
mod devices;
mod expiry;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use admin::{KnownUser, NewPassword, Users};
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use axum::http::StatusCode;
pub use expiry::Expiry;
use parking_lot::Mutex;
use parlor_core::Timestamp;
use parlor_host::wire::to_text;
use parlor_host::{RoomError, name_key, random_text, unused_key};
use parlor_lobby::UserId;
use parlor_log::{Edit, Log, Scan};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::sync::Semaphore;

use crate::error::ApiError;
use crate::text;
use crate::wire::{Credentials, PasswordChange, Session, User};

/// 260 bits.
const TOKEN_LENGTH: usize = 52;
const USER_ID_LENGTH: usize = 16;
/// Each hash takes a core and 19 MB.
const HASHES_AT_ONCE: usize = 2;
const TOKENS: &str = "token/";
const BANNED: &str = "banned/";

pub(crate) struct Identities {
    log: Arc<dyn Log>,
    hashing: Arc<Semaphore>,
    /// The tokens whose use has not been stored yet.
    used: Mutex<HashSet<TokenHash>>,
}

/// All that is kept of a token. Tokens are random, so a plain hash is enough.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash([u8; 32]);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Account {
    user: UserId,
    password: String,
}

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }

    pub fn key(self) -> String {
        format!("{TOKENS}{}", hex::encode(self.0))
    }

    pub fn from_key(key: &str) -> Option<Self> {
        hex::FromHex::from_hex(key.strip_prefix(TOKENS)?).ok().map(Self)
    }
}

impl Identities {
    pub fn new(log: Arc<dyn Log>) -> Self {
        Self { log, hashing: Arc::new(Semaphore::new(HASHES_AT_ONCE)), used: Mutex::default() }
    }

    pub async fn admit_guest(&self, name: String) -> Result<Session, ApiError> {
        let user = User { id: UserId(random_text(USER_ID_LENGTH).into()), name, username: None };
        let edits = vec![
            Edit::Put(name_key(&user.id), user.name.clone()),
            Edit::Put(unused_key(&user.id), now().0.to_string()),
        ];
        self.begin_session(edits, user).await
    }

    /// A refusal stores nothing.
    pub async fn sign_up(&self, name: String, credentials: Credentials) -> Result<Session, ApiError> {
        let id = UserId(random_text(USER_ID_LENGTH).into());
        let (username, mut edits) = self.new_account(&id, credentials).await?;
        let token = random_text(TOKEN_LENGTH);
        edits.extend([
            Edit::Put(name_key(&id), name.clone()),
            Edit::Put(TokenHash::of(&token).key(), id.to_string()),
        ]);
        let session = Session { token, user: User { id, name, username: Some(username) } };
        self.log.edit(edits).await?.then_some(session).ok_or_else(username_taken)
    }

    pub async fn authenticate(&self, token: TokenHash) -> Result<UserId, ApiError> {
        let user = match self.log.get(token.key()).await? {
            Some(value) if value.starts_with(BANNED) => return Err(banned()),
            user => user.map(|user| UserId(user.into())).ok_or_else(ApiError::unauthorized)?,
        };
        self.used.lock().insert(token);
        Ok(user)
    }

    pub async fn rename(&self, id: UserId, name: String) -> Result<User, ApiError> {
        self.log.edit(vec![Edit::Put(name_key(&id), name)]).await?;
        self.user(id).await
    }

    /// Ends the user's other tokens, and gives them.
    pub async fn change_password(
        &self,
        user: &UserId,
        kept: TokenHash,
        PasswordChange { current, password }: PasswordChange,
    ) -> Result<Vec<TokenHash>, ApiError> {
        let username = self.username_of(user).await?;
        text::password(&password)?;
        // Not a 401, which would tell a client that its token is no good.
        let wrong =
            || ApiError::new(StatusCode::FORBIDDEN, "wrong_password", "That is not your current password.");
        self.check_password(self.account(&username).await?, current).await?.ok_or_else(wrong)?;
        self.set_password(user, &username, password, Some(kept)).await
    }

    pub async fn user(&self, id: UserId) -> Result<User, ApiError> {
        let name = self.log.get(name_key(&id)).await?.ok_or_else(ApiError::unauthorized)?;
        Ok(User { name, username: self.log.get(username_key(&id)).await?, id })
    }

    /// The guest's id does not change, so neither do their seats.
    pub async fn upgrade(&self, guest: UserId, credentials: Credentials) -> Result<User, ApiError> {
        let (_, mut edits) = self.new_account(&guest, credentials).await?;
        edits.push(Edit::Delete(unused_key(&guest)));
        let created = self.log.edit(edits).await?;
        match self.user(guest).await? {
            user if created => Ok(user),
            User { username: None, .. } => Err(username_taken()),
            _ => Err(ApiError::new(StatusCode::CONFLICT, "has_account", "You already have an account.")),
        }
    }

    pub async fn log_in(&self, Credentials { username, password }: Credentials) -> Result<Session, ApiError> {
        let wrong = || {
            ApiError::new(
                StatusCode::UNAUTHORIZED,
                "wrong_password",
                "The username or the password is wrong.",
            )
        };
        let username = text::username(&username).map_err(|_| wrong())?;
        let account = self.account(&username).await?;
        let user =
            self.user(self.check_password(account.clone(), password).await?.ok_or_else(wrong)?).await?;
        let session = self.begin_session(Vec::new(), user).await?;
        // Only now, since a ban or a reset that came meanwhile may have missed this token.
        let is_banned = self.is_banned(&session.user.id).await?;
        if is_banned || self.account(&username).await? != account {
            self.log_out(TokenHash::of(&session.token)).await?;
            return Err(if is_banned { banned() } else { wrong() });
        }
        Ok(session)
    }

    pub async fn log_out(&self, token: TokenHash) -> Result<(), ApiError> {
        self.log.edit(vec![Edit::Delete(token.key())]).await?;
        Ok(())
    }

    /// The username as it is stored, and the edits that fail if it is taken or the user has one.
    async fn new_account(
        &self,
        user: &UserId,
        Credentials { username, password }: Credentials,
    ) -> Result<(String, Vec<Edit>), ApiError> {
        let username = text::username(&username)?;
        text::password(&password)?;
        let account = Account { user: user.clone(), password: self.hash_password(password).await? };
        let edits = vec![
            Edit::Create(account_key(&username), to_text(&account)),
            Edit::Create(username_key(user), username.clone()),
        ];
        Ok((username, edits))
    }

    async fn check_password(
        &self,
        account: Option<Account>,
        password: String,
    ) -> Result<Option<UserId>, ApiError> {
        let verified = self.hash(move |argon2| match account {
            Some(account) => {
                let hash = PasswordHash::new(&account.password).ok()?;
                argon2.verify_password(password.as_bytes(), &hash).ok().map(|()| account.user)
            }
            // An unknown username takes as long as a wrong password.
            None => argon2.hash_password(password.as_bytes()).ok().and(None),
        });
        verified.await
    }

    /// Ends every token but `kept`, and gives them.
    async fn set_password(
        &self,
        user: &UserId,
        username: &str,
        password: String,
        kept: Option<TokenHash>,
    ) -> Result<Vec<TokenHash>, ApiError> {
        let account = Account { user: user.clone(), password: self.hash_password(password).await? };
        self.log.edit(vec![Edit::Put(account_key(username), to_text(&account))]).await?;
        let mut tokens = self.tokens_of(user).await?;
        tokens.retain(|token| Some(*token) != kept);
        self.log.edit(tokens.iter().map(|token| Edit::Delete(token.key())).collect()).await?;
        Ok(tokens)
    }

    /// It reads every token. That is rare enough not to be worth an index, which each new guest would pay for.
    async fn tokens_of(&self, user: &UserId) -> Result<Vec<TokenHash>, ApiError> {
        let (mut tokens, mut own) = (Scan::new(&*self.log, TOKENS), Vec::new());
        let values = [user.to_string(), ban_key(user)];
        while let Some(page) = tokens.next_page().await? {
            let theirs = page.iter().filter(|(_, value)| values.contains(value));
            own.extend(theirs.filter_map(|(key, _)| TokenHash::from_key(key)));
        }
        Ok(own)
    }

    async fn username_of(&self, user: &UserId) -> Result<String, ApiError> {
        let guest = || ApiError::new(StatusCode::CONFLICT, "no_account", "A guest has no password.");
        self.log.get(username_key(user)).await?.ok_or_else(guest)
    }

    async fn account(&self, username: &str) -> Result<Option<Account>, ApiError> {
        Ok(self.log.get(account_key(username)).await?.and_then(|account| serde_json::from_str(&account).ok()))
    }

    async fn is_banned(&self, user: &UserId) -> Result<bool, ApiError> {
        Ok(self.log.get(ban_key(user)).await?.is_some())
    }

    async fn hash_password(&self, password: String) -> Result<String, ApiError> {
        let hashed =
            self.hash(move |argon2| argon2.hash_password(password.as_bytes()).map(|hash| hash.to_string()));
        Ok(hashed.await?.map_err(|_| RoomError::Unavailable)?)
    }

    async fn begin_session(&self, mut edits: Vec<Edit>, user: User) -> Result<Session, ApiError> {
        let token = random_text(TOKEN_LENGTH);
        let hash = TokenHash::of(&token);
        edits.push(Edit::Put(hash.key(), user.id.to_string()));
        self.log.edit(edits).await?;
        Ok(Session { token, user })
    }

    /// Argon2id with the library's default costs, off the threads that serve rooms.
    async fn hash<T: Send + 'static>(
        &self,
        work: impl FnOnce(Argon2<'_>) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let permit = self.hashing.clone().acquire_owned().await;
        let task = tokio::task::spawn_blocking(move || (work(Argon2::default()), permit).0);
        task.await.map_err(|_| RoomError::Unavailable.into())
    }
}

/// Digests have one length, so the time taken does not tell the secret's either.
pub(crate) fn is_same_secret(given: &str, secret: &str) -> bool {
    Sha256::digest(given)[..].ct_eq(&Sha256::digest(secret)[..]).into()
}

fn now() -> Timestamp {
    Timestamp(0).plus(SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO))
}

fn username_taken() -> ApiError {
    ApiError::new(StatusCode::CONFLICT, "username_taken", "That username is taken.")
}

fn banned() -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, "banned", "You have been banned from this server.")
}

/// Also the value of each of a banned user's tokens.
fn ban_key(user: &UserId) -> String {
    format!("{BANNED}{user}")
}

fn account_key(username: &str) -> String {
    format!("account/{username}")
}

fn username_key(user: &UserId) -> String {
    format!("username/{user}")
}
