//! What the operator does to users.

use axum::http::StatusCode;
use futures_util::future::try_join_all;
use parlor_host::{name_key, random_text};
use parlor_lobby::UserId;
use parlor_log::Edit;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Identities, TokenHash, account_key, ban_key, username_key};
use crate::error::ApiError;

const USERS_PER_PAGE: usize = 500;
/// 80 bits.
const PASSWORD_LENGTH: usize = 16;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Users {
    pub users: Vec<KnownUser>,
    /// The `after` of the next page, if there may be one.
    pub next: Option<UserId>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct KnownUser {
    pub id: UserId,
    pub name: String,
    /// Null for a guest.
    pub username: Option<String>,
    pub banned: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct NewPassword {
    pub password: String,
}

impl Identities {
    pub async fn users(&self, after: &UserId) -> Result<Users, ApiError> {
        let prefix = name_key(&UserId("".into()));
        let page = self.log.values(name_key(after), USERS_PER_PAGE).await?;
        let names =
            page.into_iter().map_while(|(key, name)| Some((UserId(key.strip_prefix(&prefix)?.into()), name)));
        let users = try_join_all(names.map(|(id, name)| self.describe(id, name))).await?;
        Ok(Users { next: users.get(USERS_PER_PAGE - 1).map(|last| last.id.clone()), users })
    }

    /// A username needs its `@`, since anyone can take another's id as their username.
    pub async fn find(&self, who: &str) -> Result<UserId, ApiError> {
        let found = match who.strip_prefix('@') {
            Some(username) => self.account(&username.to_ascii_lowercase()).await?.map(|account| account.user),
            None => {
                let id = UserId(who.into());
                (self.log.get(name_key(&id)).await?.is_some() || self.is_banned(&id).await?).then_some(id)
            }
        };
        let message = "There is no such user. Give an id, or @ and a username.";
        found.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "no_such_user", message))
    }

    /// Each token is marked too, so that checking one still takes a single read. Gives the tokens.
    pub async fn ban(&self, user: &UserId) -> Result<Vec<TokenHash>, ApiError> {
        self.log.edit(vec![Edit::Put(ban_key(user), String::new())]).await?;
        self.edit_tokens(user, |key| Edit::Put(key, ban_key(user))).await
    }

    pub async fn unban(&self, user: &UserId) -> Result<(), ApiError> {
        self.edit_tokens(user, |key| Edit::Put(key, user.to_string())).await?;
        self.log.edit(vec![Edit::Delete(ban_key(user))]).await?;
        Ok(())
    }

    /// Also gives the tokens that it has ended.
    pub async fn reset_password(&self, user: &UserId) -> Result<(NewPassword, Vec<TokenHash>), ApiError> {
        let (username, password) = (self.username_of(user).await?, random_text(PASSWORD_LENGTH));
        let ended = self.set_password(user, &username, password.clone(), None).await?;
        Ok((NewPassword { password }, ended))
    }

    /// Deletes a banned user's tokens and account, and what the store still holds of anything deleted.
    pub async fn erase(&self, user: &UserId) -> Result<(), ApiError> {
        self.edit_tokens(user, Edit::Delete).await?;
        self.forget_devices(user).await?;
        if let Some(username) = self.log.get(username_key(user)).await? {
            self.log
                .edit(vec![Edit::Delete(account_key(&username)), Edit::Delete(username_key(user))])
                .await?;
        }
        self.log.scrub().await?;
        self.log.edit(vec![Edit::Delete(ban_key(user))]).await?;
        Ok(())
    }

    async fn describe(&self, id: UserId, name: String) -> Result<KnownUser, ApiError> {
        let (username, banned) = (self.log.get(username_key(&id)).await?, self.is_banned(&id).await?);
        Ok(KnownUser { id, name, username, banned })
    }

    async fn edit_tokens(
        &self,
        user: &UserId,
        edit: impl Fn(String) -> Edit,
    ) -> Result<Vec<TokenHash>, ApiError> {
        let own = self.tokens_of(user).await?;
        self.log.edit(own.iter().map(|token| edit(token.key())).collect()).await?;
        Ok(own)
    }
}
