//! The options for new rooms that a user has saved, or used last.

use parlor_club::{SettingsChange, SettingsList};
use parlor_lobby::UserId;
use parlor_log::LogError;

use crate::clubs::ClubError;
use crate::store::{Directory, MOST_ATTEMPTS, too_many_writers};
use crate::tables::USER_SETTINGS;

#[derive(Clone)]
pub struct UserSettings(pub Directory);

impl UserSettings {
    pub async fn of(&self, user: &UserId) -> Result<SettingsList, LogError> {
        Ok(self.0.get(USER_SETTINGS, user).await?.unwrap_or_default())
    }

    pub async fn change(&self, user: &UserId, change: &SettingsChange) -> Result<SettingsList, ClubError> {
        for _ in 0..MOST_ATTEMPTS {
            let (list, unchanged) = self.0.get_for_update(USER_SETTINGS, user).await?;
            let mut list = list.unwrap_or_default();
            list.change(change.clone())?;
            if self.0.edit(vec![unchanged, USER_SETTINGS.put(user, &list)]).await? {
                return Ok(list);
            }
        }
        Err(too_many_writers().into())
    }
}
