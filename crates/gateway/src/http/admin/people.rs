//! What admins do to rooms and users.

use std::sync::Arc;

use aide::OperationInput;
use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use parlor_directory::wire::{KnownUser, NewPassword, Users};
use parlor_host::{OpenRooms, Submission};
use parlor_lobby::{RoomId, UserId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::access::Admin;
use crate::admin_wire::Role;
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::http::answers::Answer;
use crate::http::extract::{App, Body, Parameters, Room};
use crate::wire::Empty;

/// The user in the path: an id, or `@` and a username.
pub(super) struct Subject(UserId);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Page {
    /// The `next` of the page before.
    after: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Search {
    /// The `next` of the page before.
    after: Option<String>,
    /// Leaves out those of the page whose name, username and id do not hold this, in any case.
    find: Option<String>,
}

pub(super) async fn rooms(app: App, _: Admin, Parameters(page): Parameters<Page>) -> Answer<OpenRooms> {
    Ok(Json(app.archive.open_rooms(page.after.map(|id| RoomId(id.into()))).await?))
}

pub(super) async fn close(app: App, admin: Admin, Room(room): Room, _: Body<Empty>) -> Answer<Empty> {
    let work = async { Ok(app.rooms.submit(&room, &UserId("".into()), Submission::Close).await?) };
    admin.logged("close_room", Some(room.0.chars().take(64).collect()), work).await.map(|_| Json(Empty {}))
}

pub(super) async fn users(app: App, _: Admin, Parameters(search): Parameters<Search>) -> Answer<Users> {
    let mut page = app.accounts.users(search.after.map(|id| UserId(id.into())).as_ref()).await?;
    let wanted = search.find.unwrap_or_default().trim().to_lowercase();
    page.users.retain(|KnownUser { id, name, username, .. }| {
        let username = username.as_ref().map(|username| format!("@{username}")).unwrap_or_default();
        *id.0 == wanted || name.to_lowercase().contains(&wanted) || username.contains(&wanted)
    });
    Ok(Json(page))
}

pub(super) async fn ban(app: App, admin: Admin, subject: Subject, _: Body<Empty>) -> Answer<Empty> {
    let user = subject.other_than(&admin)?;
    let work = async {
        shut_out(&app, &user).await?;
        if app.is_registration_closed().await? {
            app.clubs.require_approval_in_clubs_of(&user).await?;
            app.user_rooms.renew_invitations(&user).await?;
        }
        Ok(Json(Empty {}))
    };
    admin.logged("ban", Some(user.to_string()), work).await
}

pub(super) async fn unban(app: App, admin: Admin, Subject(user): Subject, _: Body<Empty>) -> Answer<Empty> {
    let work = async { Ok(app.accounts.unban(&user).await?) };
    admin.logged("unban", Some(user.to_string()), work).await.map(|()| Json(Empty {}))
}

pub(super) async fn reset(app: App, admin: Admin, subject: Subject, _: Body<Empty>) -> Answer<NewPassword> {
    let user = subject.other_than(&admin)?;
    let work = async {
        let (password, tokens) = app.accounts.reset_password(&user).await?;
        app.close_sockets_of(tokens);
        Ok(Json(password))
    };
    admin.logged("reset_password", Some(user.to_string()), work).await
}

/// The ban is the first thing stored and the last deleted, so after a failure this can be asked again.
pub(super) async fn erase(app: App, admin: Admin, subject: Subject, _: Body<Empty>) -> Answer<Empty> {
    let user = subject.other_than(&admin)?;
    let work = async {
        shut_out(&app, &user).await?;
        app.user_rooms.erase(&user).await?;
        Ok(Json(Empty {}))
    };
    admin.logged("erase", Some(user.to_string()), work).await
}

pub(super) async fn set_role(
    app: App,
    admin: Admin,
    subject: Subject,
    Body(role): Body<Role>,
) -> Answer<Empty> {
    let user = subject.other_than(&admin)?;
    let work = async {
        if role.admin {
            app.accounts
                .user(user.clone())
                .await
                .ok()
                .and_then(|it| it.username)
                .ok_or_else(ApiError::admin_needs_account)?;
        }
        app.administration.set_admin(&user, role.admin).await?;
        Ok(Json(Empty {}))
    };
    admin.logged(if role.admin { "make_admin" } else { "remove_admin" }, Some(user.to_string()), work).await
}

async fn shut_out(app: &Gateway, user: &UserId) -> Result<(), ApiError> {
    app.close_sockets_of(app.accounts.ban(user).await?);
    Ok(app.user_rooms.leave_all(user).await?)
}

impl Subject {
    /// So the last admin cannot lock everyone out.
    fn other_than(self, admin: &Admin) -> Result<UserId, ApiError> {
        let refusal =
            || ApiError::new(StatusCode::CONFLICT, "own_account", "Only another admin can do that to you.");
        (admin.user.as_ref() != Some(&self.0)).then_some(self.0).ok_or_else(refusal)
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
