//! The server as a whole: its load, its registration code, and the admins' log.

use axum::Json;
use axum::http::StatusCode;
use parlor_lobby::UserId;
use schemars::JsonSchema;
use serde::Deserialize;

use super::access::Admin;
use crate::admin_wire::{AdminLog, LoggedAction, RegistrationChange, ServerStatus, StoppedRoom};
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::http::answers::Answer;
use crate::http::extract::{App, Body, Parameters};
use crate::wire::Empty;
use crate::{metrics, text};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Page {
    /// The `next` of the page before.
    before: Option<String>,
}

pub(super) async fn status(app: App, _: Admin) -> Answer<ServerStatus> {
    let (counts, usage) = (app.node.counts(), metrics::own_usage());
    let stopped = app.node.stopped_rooms().into_iter().map(|(id, cause)| StoppedRoom { id, cause });
    Ok(Json(ServerStatus {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        uptime_seconds: app.started.elapsed().as_secs_f64(),
        sockets: app.sockets.count(),
        rooms_awake: counts.rooms_awake,
        records_stored: counts.records_stored,
        cpu_seconds: usage.map(|(seconds, _)| seconds),
        memory_bytes: usage.map(|(_, bytes)| bytes),
        disk: match &app.config.backups {
            Some(backups) => backups.disk_use().await.ok(),
            None => None,
        },
        stopped_rooms: stopped.collect(),
        registration_code: app.registration_code().await?,
        shared: app.config.tunnel.is_some(),
    }))
}

pub(super) async fn set_registration(
    app: App,
    admin: Admin,
    Body(change): Body<RegistrationChange>,
) -> Answer<Empty> {
    let bad_code = |rule| ApiError::invalid("bad_code", format!("For the code, {rule}."));
    let code = change.code.as_deref().map(text::registration_code).transpose().map_err(bad_code)?;
    if code.is_none() && app.config.tunnel.is_some() {
        let message = "Registration stays closed while the server runs with --share.";
        return Err(ApiError::new(StatusCode::CONFLICT, "shared", message));
    }
    let action = if code.is_some() { "set_registration_code" } else { "open_registration" };
    let flag = app.config.registration_code.as_deref();
    let work = async { Ok(app.administration.set_registration_code(code, flag).await?) };
    admin.logged(action, None, work).await.map(|()| Json(Empty {}))
}

pub(super) async fn log(app: App, _: Admin, Parameters(page): Parameters<Page>) -> Answer<AdminLog> {
    let (entries, next) = app.administration.actions(page.before.as_deref()).await?;
    let mut actions = Vec::new();
    for entry in entries {
        let by_name = name_of(&app, entry.by.clone()).await;
        let subject_name = name_of(&app, entry.subject.as_deref().map(|id| UserId(id.into()))).await;
        actions.push(LoggedAction { entry, by_name, subject_name });
    }
    Ok(Json(AdminLog { actions, next }))
}

/// The log holds only ids, so that erasing a user takes their name from it too.
async fn name_of(app: &Gateway, user: Option<UserId>) -> Option<String> {
    let user = app.accounts.user(user?).await.ok()?;
    Some(user.username.map_or(user.name, |username| format!("@{username}")))
}
