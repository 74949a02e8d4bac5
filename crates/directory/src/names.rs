//! Display names, which are kept outside the log.

use std::collections::HashMap;

use parlor_lobby::{Lobby, Member, Name, UserId};
use parlor_log::LogError;

use crate::store::Directory;
use crate::tables::NAMES;

pub(crate) const ERASED_USER_NAME: &str = "Former player";

/// Each user's name is fetched once. An erased user has none.
#[derive(Default)]
pub struct Names {
    users: HashMap<UserId, Option<String>>,
    members: Vec<Name>,
}

impl Names {
    pub async fn of(directory: &Directory, lobby: &Lobby) -> Result<Self, LogError> {
        let mut names = Self::default();
        names.fetch(directory, lobby).await.map(|()| names)
    }

    pub async fn fetch_one(directory: &Directory, user: &UserId) -> Result<String, LogError> {
        Ok(directory.get(NAMES, user).await?.unwrap_or_else(|| ERASED_USER_NAME.to_owned()))
    }

    /// Brings [`members`](Self::members) up to date.
    pub async fn fetch(&mut self, directory: &Directory, lobby: &Lobby) -> Result<(), LogError> {
        for user in lobby.members().iter().filter_map(Member::user) {
            self.learn(directory, user).await?;
        }
        self.members = lobby.names(|user| self.get(user));
        Ok(())
    }

    pub async fn learn(&mut self, directory: &Directory, user: &UserId) -> Result<(), LogError> {
        if !self.users.contains_key(user) {
            self.users.insert(user.clone(), directory.get(NAMES, user).await?);
        }
        Ok(())
    }

    /// The next fetch reads this name again. Says whether it was known.
    pub fn forget(&mut self, user: &UserId) -> bool {
        self.users.remove(user).is_some()
    }

    pub fn get(&self, user: &UserId) -> String {
        self.users.get(user).cloned().flatten().unwrap_or_else(|| ERASED_USER_NAME.to_owned())
    }

    pub fn is_erased(&self, user: &UserId) -> bool {
        self.users.get(user).is_some_and(Option::is_none)
    }

    /// Indexed by `Player`.
    pub fn members(&self) -> &[Name] {
        &self.members
    }
}
