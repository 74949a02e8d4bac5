//! The routes of the data folder's backups.

use axum::Json;
use axum::http::StatusCode;
use parlor_directory::BackupSchedule;
use tokio_util::io::ReaderStream;

use super::access::Admin;
use crate::admin_wire::{BackupFile, BackupList};
use crate::backups::Backups;
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::http::answers::{Answer, Download};
use crate::http::extract::{App, Body, Segments};
use crate::wire::Empty;

pub(super) async fn list(app: App, _: Admin) -> Answer<BackupList> {
    let (backups, schedule) = (backups_of(&app)?, app.administration.backup_schedule().await?);
    let files = backups.files().await.map_err(failed)?;
    Ok(Json(BackupList { schedule, files, folder: backups.folder(), last_failure: backups.last_failure() }))
}

pub(super) async fn make(app: App, admin: Admin, _: Body<Empty>) -> Answer<BackupFile> {
    let (backups, schedule) = (backups_of(&app)?, app.administration.backup_schedule().await?);
    admin.logged("back_up", None, async { backups.make(schedule.keep).await.map(Json).map_err(failed) }).await
}

pub(super) async fn schedule(app: App, admin: Admin, Body(schedule): Body<BackupSchedule>) -> Answer<Empty> {
    let backups = backups_of(&app)?;
    if !(1..=1000).contains(&schedule.keep)
        || schedule.every_hours.is_some_and(|hours| !(1..=8760).contains(&hours))
    {
        return Err(ApiError::invalid(
            "bad_schedule",
            "Keep from 1 to 1,000 backups, made every 1 to 8,760 hours.",
        ));
    }
    let when = schedule.every_hours.map_or_else(|| "never".to_owned(), |hours| format!("every {hours} h"));
    let work = async { Ok(app.administration.set_backup_schedule(schedule).await?) };
    admin.logged("schedule_backups", Some(format!("{when}, keep {}", schedule.keep)), work).await?;
    backups.note_new_schedule();
    Ok(Json(Empty {}))
}

pub(super) async fn download(
    app: App,
    admin: Admin,
    Segments(name): Segments<String>,
) -> Result<Download, ApiError> {
    let missing = || ApiError::new(StatusCode::NOT_FOUND, "no_such_backup", "There is no such backup.");
    let (file, bytes) = backups_of(&app)?.open(&name).await.ok_or_else(missing)?;
    let body = axum::body::Body::from_stream(ReaderStream::with_capacity(file, 64 << 10));
    admin.logged("download_backup", Some(name), async { Ok(Download { bytes, body }) }).await
}

fn backups_of(app: &Gateway) -> Result<&Backups, ApiError> {
    let message = "A cluster's data is in Redis, which makes its own backups.";
    app.config.backups.as_ref().ok_or_else(|| ApiError::new(StatusCode::CONFLICT, "cluster", message))
}

fn failed(cause: String) -> ApiError {
    ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "backup_failed", format!("The backup failed: {cause}."))
}
