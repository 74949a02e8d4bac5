use axum::Json;
use axum::http::StatusCode;

use super::extract::{Address, Body, Caller};
use super::{Answer, App};
use crate::Gateway;
use crate::error::ApiError;
use crate::identity::is_same_secret;
use crate::wire::{
    Code, Credentials, DeviceCode, Empty, NewGuest, NewName, PasswordChange, Session, SignUp, User,
};

pub(super) async fn admit_guest(
    app: App,
    Address(address): Address,
    Body(guest): Body<NewGuest>,
) -> Answer<Session> {
    app.limits.guests.spend(&address)?;
    check_registration(&app, &guest).await?;
    app.identities.admit_guest(crate::text::name(&guest.name, app.limits.name_chars)?).await.map(Json)
}

pub(super) async fn sign_up(
    app: App,
    Address(address): Address,
    Body(form): Body<SignUp>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    app.limits.guests.spend(&address)?;
    check_registration(&app, &form.guest).await?;
    let name = crate::text::name(&form.guest.name, app.limits.name_chars)?;
    app.identities.sign_up(name, form.credentials).await.map(Json)
}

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

/// A guest who can never come back leaves their rooms. A room that cannot be reached goes on without them later.
pub(super) async fn log_out(app: App, caller: Caller, _: Body<Empty>) -> Answer<Empty> {
    app.identities.log_out(caller.token).await?;
    app.close_sockets_of(caller.token);
    if app.identities.is_lost_guest(&caller.user).await? {
        app.host.leave_all_rooms(&caller.user).await.ok();
    }
    Ok(Json(Empty {}))
}

pub(super) async fn me(app: App, caller: Caller) -> Answer<User> {
    app.identities.user(caller.user).await.map(Json)
}

pub(super) async fn rename(app: App, caller: Caller, Body(NewName { name }): Body<NewName>) -> Answer<User> {
    app.limits.profile.spend(&caller.user)?;
    let user = app.identities.rename(caller.user, crate::text::name(&name, app.limits.name_chars)?).await?;
    app.host.note_new_name(&user.id).await?;
    Ok(Json(user))
}

pub(super) async fn change_password(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Answer<Empty> {
    app.limits.passwords.spend(&address)?;
    let ended = app.identities.change_password(&caller.user, caller.token, change).await?;
    ended.into_iter().for_each(|token| app.close_sockets_of(token));
    Ok(Json(Empty {}))
}

pub(super) async fn offer_device_code(app: App, caller: Caller, _: Body<Empty>) -> Answer<DeviceCode> {
    app.limits.profile.spend(&caller.user)?;
    app.identities.offer_device_code(caller.token).await.map(Json)
}

pub(super) async fn add_device(
    app: App,
    Address(address): Address,
    Body(Code { code }): Body<Code>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    app.identities.redeem_device_code(&code).await.map(Json)
}
