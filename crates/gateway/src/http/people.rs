use axum::Json;
use axum::http::StatusCode;
use parlor_directory::wire::{DeviceCode, Session, User};
use parlor_directory::{AccountError, ClubError};
use parlor_lobby::{ClubId, Invitation};

use super::answers::Answer;
use super::extract::{Address, App, Body, Caller};
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::text::{self, is_same_secret};
use crate::wire::{Code, Credentials, Empty, NewGuest, NewName, PasswordChange, SignUp};

pub(super) async fn admit_guest(
    app: App,
    Address(address): Address,
    Body(guest): Body<NewGuest>,
) -> Answer<Session> {
    app.limits.guests.spend(&address)?;
    check_registration(&app, &guest).await?;
    Ok(Json(app.accounts.admit_guest(text::name(&guest.name, app.limits.name_chars)?).await?))
}

pub(super) async fn sign_up(
    app: App,
    Address(address): Address,
    Body(form): Body<SignUp>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    app.limits.guests.spend(&address)?;
    check_registration(&app, &form.guest).await?;
    let name = text::name(&form.guest.name, app.limits.name_chars)?;
    let (username, password) = checked(form.credentials)?;
    let _turn = app.limits.public_work.turn(&address).await?;
    Ok(Json(app.accounts.sign_up(name, username, password).await?))
}

async fn check_registration(app: &Gateway, guest: &NewGuest) -> Result<(), ApiError> {
    let (code, tunnel) = (app.registration_code().await?, &app.config.tunnel);
    if code.is_none() && tunnel.is_none() {
        return Ok(());
    }
    let first_admins = app.first_admin_code.lock().await.clone();
    let codes = [code, tunnel.as_ref().map(|tunnel| tunnel.host_code.clone()), first_admins];
    let (reason, message) = match (guest.registration_code.as_deref().map(str::trim), &guest.invitation) {
        (Some(given), _) if codes.iter().flatten().any(|code| is_same_secret(given, code)) => return Ok(()),
        (_, Some(invitation)) if is_current(app, invitation).await? => return Ok(()),
        (None | Some(""), _) => (
            "missing",
            "This server is private. Enter its registration code, or open a friend's invitation to a game that is still on.",
        ),
        _ => ("wrong", "That is not this server's registration code."),
    };
    Err(ApiError::new(StatusCode::FORBIDDEN, "registration_closed", message).with("reason", reason))
}

/// The invitation may be a club's or a room's.
async fn is_current(app: &Gateway, invitation: &Invitation) -> Result<bool, ApiError> {
    match app.clubs.preview(&ClubId(invitation.id.0.clone()), None, Some(&invitation.invite)).await {
        Err(ClubError::NotFound) => {}
        club => return Ok(club?.admits),
    }
    match app.rooms.admits(invitation).await {
        Err(error) if !error.is_retryable() => Ok(false),
        admits => Ok(admits?),
    }
}

/// The username as it is stored, and the password.
fn checked(Credentials { username, password }: Credentials) -> Result<(String, String), ApiError> {
    let username = text::username(&username)?;
    text::password(&password).map(|()| (username, password))
}

pub(super) async fn upgrade(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(body): Body<Credentials>,
) -> Answer<User> {
    app.limits.passwords.spend(&address)?;
    let (username, password) = checked(body)?;
    let _turn = app.limits.public_work.turn(&address).await?;
    Ok(Json(app.accounts.upgrade(caller.user, username, password).await?))
}

pub(super) async fn log_in(
    app: App,
    Address(address): Address,
    Body(body): Body<Credentials>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    let username = text::username(&body.username).map_err(|_| AccountError::WrongLogin)?;
    let _turn = app.limits.public_work.turn(&address).await?;
    Ok(Json(app.accounts.log_in(username, body.password).await?))
}

/// A guest who can never come back leaves their rooms. A room that cannot be reached goes on without them later.
pub(super) async fn log_out(app: App, caller: Caller, _: Body<Empty>) -> Answer<Empty> {
    app.accounts.log_out(&caller.user, caller.token).await?;
    app.close_sockets_of([caller.token]);
    if !app.accounts.can_return(&caller.user).await? {
        app.user_rooms.leave_all(&caller.user).await.ok();
    }
    Ok(Json(Empty {}))
}

pub(super) async fn me(app: App, caller: Caller) -> Answer<User> {
    Ok(Json(app.accounts.user(caller.user).await?))
}

pub(super) async fn rename(app: App, caller: Caller, Body(NewName { name }): Body<NewName>) -> Answer<User> {
    app.limits.profile.spend(&caller.user)?;
    let user = app.accounts.rename(caller.user, text::name(&name, app.limits.name_chars)?).await?;
    app.user_rooms.announce_new_name(&user.id).await?;
    Ok(Json(user))
}

pub(super) async fn change_password(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Answer<Empty> {
    app.limits.passwords.spend(&address)?;
    text::password(&change.password)?;
    let _turn = app.limits.public_work.turn(&address).await?;
    app.close_sockets_of(
        app.accounts.change_password(&caller.user, caller.token, change.current, change.password).await?,
    );
    Ok(Json(Empty {}))
}

pub(super) async fn offer_device_code(app: App, caller: Caller, _: Body<Empty>) -> Answer<DeviceCode> {
    app.limits.profile.spend(&caller.user)?;
    Ok(Json(app.accounts.offer_device_code(caller.token).await?))
}

pub(super) async fn add_device(
    app: App,
    Address(address): Address,
    Body(Code { code }): Body<Code>,
) -> Answer<Session> {
    app.limits.passwords.spend(&address)?;
    Ok(Json(app.accounts.redeem_device_code(&code).await?))
}
