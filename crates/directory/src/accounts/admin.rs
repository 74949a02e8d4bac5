//! What the operator does to users.

use futures_util::future::try_join_all;
use parlor_lobby::UserId;

use super::error::AccountError;
use super::sessions::Accounts;
use crate::rows::{TokenHash, TokenOwner};
use crate::secret::random_text;
use crate::tables::{ACCOUNTS, ADMINS, BANS, NAMES, TOKENS, USERNAMES};
use crate::wire::{KnownUser, NewPassword, Users};

const USERS_PER_PAGE: usize = 500;
/// 80 bits.
const PASSWORD_LENGTH: usize = 16;

impl Accounts {
    pub async fn users(&self, after: Option<&UserId>) -> Result<Users, AccountError> {
        let names = self.directory.first(NAMES, &(), after, USERS_PER_PAGE).await?;
        let users = try_join_all(names.into_iter().map(|(id, name)| self.describe(id, name))).await?;
        Ok(Users { next: users.get(USERS_PER_PAGE - 1).map(|last| last.id.clone()), users })
    }

    /// A username needs its `@`, since anyone can take another's id as their username.
    pub async fn find(&self, who: &str) -> Result<UserId, AccountError> {
        let found = match who.strip_prefix('@') {
            Some(username) => {
                self.directory.get(ACCOUNTS, &username.to_ascii_lowercase()).await?.map(|it| it.user)
            }
            None => {
                let id = UserId(who.into());
                (self.directory.has(NAMES, &id).await? || self.directory.has(BANS, &id).await?).then_some(id)
            }
        };
        found.ok_or(AccountError::NoSuchUser)
    }

    /// Gives the user's tokens.
    pub async fn ban(&self, user: &UserId) -> Result<Vec<TokenHash>, AccountError> {
        self.directory.edit(vec![BANS.put(user, &())]).await?;
        self.mark_tokens(user, true).await
    }

    pub async fn unban(&self, user: &UserId) -> Result<(), AccountError> {
        self.mark_tokens(user, false).await?;
        self.directory.edit(vec![BANS.delete(user)]).await?;
        Ok(())
    }

    /// Also gives the tokens that it has ended.
    pub async fn reset_password(&self, user: &UserId) -> Result<(NewPassword, Vec<TokenHash>), AccountError> {
        let password = random_text(PASSWORD_LENGTH);
        let ended = self.set_password(user, password.clone(), None).await?;
        Ok((NewPassword { password }, ended))
    }

    async fn describe(&self, id: UserId, name: String) -> Result<KnownUser, AccountError> {
        let (username, banned) =
            (self.directory.get(USERNAMES, &id).await?, self.directory.has(BANS, &id).await?);
        let admin = username.is_some() && self.directory.has(ADMINS, &id).await?;
        Ok(KnownUser { id, name, username, banned, admin })
    }

    async fn mark_tokens(&self, user: &UserId, is_banned: bool) -> Result<Vec<TokenHash>, AccountError> {
        let (tokens, owner) = (self.tokens_of(user).await?, TokenOwner { user: user.clone(), is_banned });
        self.directory.edit(tokens.iter().map(|token| TOKENS.put(token, &owner)).collect()).await?;
        Ok(tokens)
    }
}
