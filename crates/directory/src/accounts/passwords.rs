//! Accounts: users who have a username and a password.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use parlor_lobby::UserId;
use parlor_log::{Edit, LogError};

use super::error::AccountError;
use super::sessions::{Accounts, end_token, new_user_id};
use crate::rows::{Account, TokenHash};
use crate::tables::{ACCOUNTS, BANS, NAMES, UNUSED_GUESTS, USERNAMES};
use crate::wire::{Session, User};

impl Accounts {
    /// A refusal stores nothing.
    pub async fn sign_up(
        &self,
        name: String,
        username: String,
        password: String,
    ) -> Result<Session, AccountError> {
        let id = new_user_id();
        let mut edits = self.new_account(&id, &username, password).await?;
        edits.push(NAMES.put(&id, &name));
        self.begin_session(User { id, name, username: Some(username) }, edits, AccountError::UsernameTaken)
            .await
    }

    /// The guest's id does not change, so neither do their seats.
    pub async fn upgrade(
        &self,
        guest: UserId,
        username: String,
        password: String,
    ) -> Result<User, AccountError> {
        let mut edits = self.new_account(&guest, &username, password).await?;
        edits.push(UNUSED_GUESTS.delete(&guest));
        let created = self.directory.edit(edits).await?;
        match self.user(guest).await? {
            user if created => Ok(user),
            User { username: None, .. } => Err(AccountError::UsernameTaken),
            _ => Err(AccountError::HasAccount),
        }
    }

    pub async fn log_in(&self, username: String, password: String) -> Result<Session, AccountError> {
        let account = self.directory.get(ACCOUNTS, &username).await?;
        let id = self.check_password(account.clone(), password).await?.ok_or(AccountError::WrongLogin)?;
        let session =
            self.begin_session(self.user(id.clone()).await?, Vec::new(), AccountError::WrongLogin).await?;
        // These are checked last, since a ban or a reset that came meanwhile may have missed the new token.
        let is_banned = self.directory.has(BANS, &id).await?;
        if is_banned || self.directory.get(ACCOUNTS, &username).await? != account {
            self.log_out(&id, TokenHash::of(&session.token)).await?;
            return Err(if is_banned { AccountError::Banned } else { AccountError::WrongLogin });
        }
        Ok(session)
    }

    /// Ends the user's other tokens, and gives them.
    pub async fn change_password(
        &self,
        user: &UserId,
        kept: TokenHash,
        current: String,
        password: String,
    ) -> Result<Vec<TokenHash>, AccountError> {
        let account = self.directory.get(ACCOUNTS, &self.username_of(user).await?).await?;
        self.check_password(account, current).await?.ok_or(AccountError::WrongPassword)?;
        self.set_password(user, password, Some(kept)).await
    }

    /// Ends every token but `kept`, and gives them.
    pub(super) async fn set_password(
        &self,
        user: &UserId,
        password: String,
        kept: Option<TokenHash>,
    ) -> Result<Vec<TokenHash>, AccountError> {
        let username = self.username_of(user).await?;
        let account = Account { user: user.clone(), password: self.hash_password(password).await? };
        self.directory.edit(vec![ACCOUNTS.put(&username, &account)]).await?;
        let mut tokens = self.tokens_of(user).await?;
        tokens.retain(|token| Some(*token) != kept);
        self.directory.edit(tokens.iter().flat_map(|token| end_token(user, *token)).collect()).await?;
        Ok(tokens)
    }

    /// The edits fail if the username is taken, or the user has one.
    async fn new_account(
        &self,
        user: &UserId,
        username: &String,
        password: String,
    ) -> Result<Vec<Edit>, AccountError> {
        let account = Account { user: user.clone(), password: self.hash_password(password).await? };
        Ok(vec![ACCOUNTS.create(username, &account), USERNAMES.create(user, username)])
    }

    async fn username_of(&self, user: &UserId) -> Result<String, AccountError> {
        self.directory.get(USERNAMES, user).await?.ok_or(AccountError::NoAccount)
    }

    async fn check_password(
        &self,
        account: Option<Account>,
        password: String,
    ) -> Result<Option<UserId>, AccountError> {
        let verified = self.with_argon2(move |argon2| match account {
            Some(account) => {
                let hash = PasswordHash::new(&account.password).ok()?;
                argon2.verify_password(password.as_bytes(), &hash).ok().map(|()| account.user)
            }
            // An unknown username takes as long as a wrong password.
            None => argon2.hash_password(password.as_bytes()).ok().and(None),
        });
        verified.await
    }

    async fn hash_password(&self, password: String) -> Result<String, AccountError> {
        let hash =
            move |argon2: Argon2<'_>| argon2.hash_password(password.as_bytes()).map(|hash| hash.to_string());
        self.with_argon2(hash).await?.map_err(failed)
    }

    /// Argon2id with the library's default costs, off the threads that serve rooms.
    async fn with_argon2<T: Send + 'static>(
        &self,
        work: impl FnOnce(Argon2<'_>) -> T + Send + 'static,
    ) -> Result<T, AccountError> {
        let permit = self.hashing.clone().acquire_owned().await;
        tokio::task::spawn_blocking(move || (work(Argon2::default()), permit).0).await.map_err(failed)
    }
}

fn failed(cause: impl std::fmt::Display) -> AccountError {
    LogError::Store(format!("a password cannot be hashed: {cause}")).into()
}
