//! The routes behind `parlor admin`. They have a token of their own, since the feed's is handed to other programs.

use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use parlor_directory::wire::{NewPassword, Users};
use parlor_host::{OpenRooms, Submission};
use parlor_lobby::{RoomId, UserId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::Answer;
use super::extract::{App, Body, Parameters, Room, bearer, needs_token};
use super::openapi::Routes;
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::text::is_same_secret;
use crate::wire::Empty;

/// A request with the admin token.
struct Admin;

/// The user in the path: an id, or `@` and a username.
struct Subject(UserId);

#[derive(Deserialize, JsonSchema)]
struct Page {
    /// The `next` of the page before.
    after: Option<String>,
}

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/admin/rooms", rooms, "openRooms", "A page of the unfinished rooms")
        .post("/admin/rooms/{room}/close", close, "closeRoom", "End a room")
        .get("/admin/users", users, "users", "A page of the guests and accounts")
        .post("/admin/users/{user}/ban", ban, "ban", "Shut a user out, and take them from their rooms")
        .post("/admin/users/{user}/unban", unban, "unban", "Let a banned user back in")
        .post("/admin/users/{user}/reset-password", reset, "resetPassword", "Give an account a new password")
        .post("/admin/users/{user}/erase", erase, "erase", "Delete a user's personal data")
}

async fn rooms(app: App, _: Admin, Parameters(page): Parameters<Page>) -> Answer<OpenRooms> {
    Ok(Json(app.archive.open_rooms(page.after.map(|id| RoomId(id.into()))).await?))
}

async fn close(app: App, _: Admin, Room(room): Room, _: Body<Empty>) -> Answer<Empty> {
    app.rooms.submit(&room, &UserId("".into()), Submission::Close).await?;
    tracing::info!(%room, "the operator closed a room");
    Ok(Json(Empty {}))
}

async fn users(app: App, _: Admin, Parameters(page): Parameters<Page>) -> Answer<Users> {
    Ok(Json(app.accounts.users(page.after.map(|id| UserId(id.into())).as_ref()).await?))
}

async fn ban(app: App, _: Admin, Subject(user): Subject, _: Body<Empty>) -> Answer<Empty> {
    shut_out(&app, &user).await?;
    if app.config.registration_code.is_some() {
        app.clubs.require_approval_in_clubs_of(&user).await?;
        app.user_rooms.renew_invitations(&user).await?;
    }
    tracing::info!(%user, "the operator banned a user");
    Ok(Json(Empty {}))
}

async fn unban(app: App, _: Admin, Subject(user): Subject, _: Body<Empty>) -> Answer<Empty> {
    app.accounts.unban(&user).await?;
    tracing::info!(%user, "the operator lifted a ban");
    Ok(Json(Empty {}))
}

async fn reset(app: App, _: Admin, Subject(user): Subject, _: Body<Empty>) -> Answer<NewPassword> {
    let (password, tokens) = app.accounts.reset_password(&user).await?;
    app.close_sockets_of(tokens);
    tracing::info!(%user, "the operator reset a password");
    Ok(Json(password))
}

/// The ban is the first thing stored and the last deleted, so after a failure this can be asked again.
async fn erase(app: App, _: Admin, Subject(user): Subject, _: Body<Empty>) -> Answer<Empty> {
    shut_out(&app, &user).await?;
    app.user_rooms.erase(&user).await?;
    tracing::info!(%user, "the operator erased a user");
    Ok(Json(Empty {}))
}

async fn shut_out(app: &Gateway, user: &UserId) -> Result<(), ApiError> {
    app.close_sockets_of(app.accounts.ban(user).await?);
    Ok(app.user_rooms.leave_all(user).await?)
}

impl FromRequestParts<Arc<Gateway>> for Admin {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Gateway>) -> Result<Self, ApiError> {
        match bearer(&parts.headers).zip(app.config.admin_token.as_deref()) {
            Some((given, token)) if is_same_secret(given, token) => Ok(Self),
            _ => Err(ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", "That is not the admin token.")),
        }
    }
}

impl FromRequestParts<Arc<Gateway>> for Subject {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Gateway>) -> Result<Self, ApiError> {
        let Path(who) = Path::<String>::from_request_parts(parts, app).await.map_err(ApiError::malformed)?;
        Ok(Self(app.accounts.find(&who).await?))
    }
}

impl OperationInput for Subject {}

impl OperationInput for Admin {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        needs_token(operation, "admin");
    }
}
