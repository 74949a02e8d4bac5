//! The admins, what they have done, and the settings that they change from the browser.

use parlor_core::Timestamp;
use parlor_lobby::UserId;
use parlor_log::LogError;

use crate::key::Inverted;
use crate::rows::{AdminAction, BackupSchedule, Registration, TokenHash};
use crate::secret::{random_text, system_time};
use crate::store::Directory;
use crate::tables::{ADMIN_LOG, ADMINS, BACKUP_SCHEDULE, BANS, REGISTRATION};

const ACTIONS_PER_PAGE: usize = 50;

#[derive(Clone)]
pub struct Administration(pub Directory);

/// An entry of the log whose outcome is not known yet.
pub struct Attempt((Inverted, String), AdminAction);

impl Administration {
    pub async fn is_admin(&self, user: &UserId) -> Result<bool, LogError> {
        self.0.has(ADMINS, user).await
    }

    /// One who is banned does not count.
    pub async fn has_admin(&self) -> Result<bool, LogError> {
        for (admin, ()) in self.0.scan(ADMINS, &()).all().await? {
            if !self.0.has(BANS, &admin).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn set_admin(&self, user: &UserId, is_admin: bool) -> Result<(), LogError> {
        self.0.edit(vec![ADMINS.set(user, is_admin.then_some(&()))]).await.map(drop)
    }

    /// It is stored before the action is taken, so that no crash can hide one.
    pub async fn begin(
        &self,
        by: Option<UserId>,
        action: &str,
        subject: Option<String>,
    ) -> Result<Attempt, LogError> {
        let at = system_time();
        let entry = AdminAction { at, by, action: action.to_owned(), subject, outcome: None };
        let key = (Inverted(at), random_text(8));
        self.0.edit(vec![ADMIN_LOG.put(&key, &entry)]).await?;
        Ok(Attempt(key, entry))
    }

    pub async fn finish(&self, Attempt(key, entry): Attempt, outcome: &str) -> Result<(), LogError> {
        let entry = AdminAction { outcome: Some(outcome.to_owned()), ..entry };
        self.0.edit(vec![ADMIN_LOG.put(&key, &entry)]).await.map(drop)
    }

    /// Newest first, and the cursor of the next page. A cursor that is not one gives the first page.
    pub async fn actions(
        &self,
        before: Option<&str>,
    ) -> Result<(Vec<AdminAction>, Option<String>), LogError> {
        let read = |(at, id): (&str, &str)| Some((Inverted(Timestamp(at.parse().ok()?)), id.to_owned()));
        let before = before.and_then(|cursor| cursor.split_once('-')).and_then(read);
        let rows = self.0.first(ADMIN_LOG, &(), before.as_ref(), ACTIONS_PER_PAGE).await?;
        let next = rows.get(ACTIONS_PER_PAGE - 1).map(|((Inverted(at), id), _)| format!("{}-{id}", at.0));
        Ok((rows.into_iter().map(|(_, entry)| entry).collect(), next))
    }

    /// An admin's choice holds until the server is started with another `--registration-code`.
    pub async fn registration_code(&self, flag: Option<&str>) -> Result<Option<String>, LogError> {
        let chosen = self
            .0
            .get(REGISTRATION, &())
            .await?
            .filter(|it| flag.is_none() || it.replaces == flag.map(TokenHash::of));
        Ok(chosen.map_or_else(|| flag.map(str::to_owned), |chosen| chosen.code))
    }

    /// Call it at the start, so that a choice which another flag has ended does not come back with the old flag.
    pub async fn note_registration_flag(&self, flag: Option<&str>) -> Result<(), LogError> {
        let replaces = flag.map(TokenHash::of);
        let chosen = self.0.get(REGISTRATION, &()).await?.filter(|it| it.replaces != replaces);
        let Some(Registration { code, .. }) = chosen else { return Ok(()) };
        let kept = flag.is_none().then_some(Registration { code, replaces });
        self.0.edit(vec![REGISTRATION.set(&(), kept.as_ref())]).await.map(drop)
    }

    pub async fn set_registration_code(
        &self,
        code: Option<String>,
        flag: Option<&str>,
    ) -> Result<(), LogError> {
        let chosen = Registration { code, replaces: flag.map(TokenHash::of) };
        self.0.edit(vec![REGISTRATION.put(&(), &chosen)]).await.map(drop)
    }

    pub async fn backup_schedule(&self) -> Result<BackupSchedule, LogError> {
        Ok(self.0.get(BACKUP_SCHEDULE, &()).await?.unwrap_or(BackupSchedule { every_hours: None, keep: 7 }))
    }

    pub async fn set_backup_schedule(&self, schedule: BackupSchedule) -> Result<(), LogError> {
        self.0.edit(vec![BACKUP_SCHEDULE.put(&(), &schedule)]).await.map(drop)
    }
}
