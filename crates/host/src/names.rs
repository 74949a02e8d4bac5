//! Display names, which are kept outside the log.

use std::collections::HashMap;

use parlor_lobby::{Lobby, Member, Name, UserId};
use parlor_log::Log;

use crate::{RoomError, name_key};

const NAMELESS: &str = "Former player";

/// Each user's name is fetched once. An erased user has none.
#[derive(Default)]
pub(crate) struct Names {
    users: HashMap<UserId, Option<String>>,
    members: Vec<Name>,
}

impl Names {
    pub async fn of(log: &dyn Log, lobby: &Lobby) -> Result<Self, RoomError> {
        let mut names = Self::default();
        names.fetch(log, lobby).await.map(|()| names)
    }

    pub async fn fetch_one(log: &dyn Log, user: &UserId) -> Result<String, RoomError> {
        Ok(log.get(name_key(user)).await?.unwrap_or_else(|| NAMELESS.to_owned()))
    }

    /// Brings [`members`](Self::members) up to date.
    pub async fn fetch(&mut self, log: &dyn Log, lobby: &Lobby) -> Result<(), RoomError> {
        for user in lobby.members().iter().filter_map(Member::user) {
            self.learn(log, user).await?;
        }
        self.members = lobby.names(|user| self.get(user));
        Ok(())
    }

    pub async fn learn(&mut self, log: &dyn Log, user: &UserId) -> Result<(), RoomError> {
        if !self.users.contains_key(user) {
            self.users.insert(user.clone(), log.get(name_key(user)).await?);
        }
        Ok(())
    }

    /// The next fetch reads this name again. Says whether it was known.
    pub fn forget(&mut self, user: &UserId) -> bool {
        self.users.remove(user).is_some()
    }

    pub fn get(&self, user: &UserId) -> String {
        self.users.get(user).cloned().flatten().unwrap_or_else(|| NAMELESS.to_owned())
    }

    pub fn is_erased(&self, user: &UserId) -> bool {
        self.users.get(user).is_some_and(Option::is_none)
    }

    /// Indexed by `Player`.
    pub fn members(&self) -> &[Name] {
        &self.members
    }
}
