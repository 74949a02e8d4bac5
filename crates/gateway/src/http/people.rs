use axum::Json;
use axum::http::StatusCode;

use super::extract::{Address, Body, Caller};
use super::{Answer, App};
use crate::Gateway;
use crate::error::ApiError;
use crate::identity::is_same_secret;
use crate::wire::{Credentials, Empty, NewGuest, Session, User};

pub(super) async fn admit_guest(
    app: App,
    Address(address): Address,
    Body(guest): Body<NewGuest>,
) -> Answer<Session> {
    app.limits.guests.spend(&address)?;
    check_registration(&app, &guest).await?;
    app.identities.admit_guest(crate::text::name(&guest.name, app.limits.name_chars)?).await.map(Json)
}

/// Every account begins as a guest, so this closes both.
async fn check_registration(app: &Gateway, guest: &NewGuest) -> Result<(), ApiError> {
    let Some(code) = &app.config.registration_code else { return Ok(()) };
    let message = match (guest.registration_code.as_deref().map(str::trim), &guest.invitation) {
        (Some(given), _) if is_same_secret(given, code) => return Ok(()),
        (_, Some(invitation)) if app.host.is_current(invitation).await? => return Ok(()),
        (None | Some(""), _) => {
            "This server is private. Enter its registration code, or open a friend's invitation to a game that is still on."
        }
        _ => "That is not this server's registration code.",
    };
    Err(ApiError::new(StatusCode::FORBIDDEN, "registration_closed", message))
}

pub(super) async fn upgrade(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(body): Body<Credentials>,
) -> Answer<User> {
    app.limits.passwords.spend(&address)?;
    app.identities.upgrade(caller.user, body).await.map(Json)
}

pub(super) async fn log_in(
    app: App,
    Address(address): Address,
    Body(body): Body<Credentials>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    app.identities.log_in(body).await.map(Json)
}

pub(super) async fn log_out(app: App, caller: Caller, _: Body<Empty>) -> Answer<Empty> {
    app.identities.log_out(caller.token).await?;
    app.close_sockets_of(caller.token);
    Ok(Json(Empty {}))
}

pub(super) async fn me(app: App, caller: Caller) -> Answer<User> {
    app.identities.user(caller.user).await.map(Json)
}
