use axum::Json;

use super::extract::{Address, Body, Caller};
use super::{Answer, App};
use crate::wire::{Credentials, Empty, NewGuest, Session, User};

pub(super) async fn admit_guest(
    app: App,
    Address(address): Address,
    Body(guest): Body<NewGuest>,
) -> Answer<Session> {
    app.limits.guests.spend(&address)?;
    app.identities.admit_guest(crate::text::name(&guest.name, app.limits.name_chars)?).await.map(Json)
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
    app.sockets.close_for(caller.token);
    app.host.tell_gateways(&caller.token.key());
    Ok(Json(Empty {}))
}

pub(super) async fn me(app: App, caller: Caller) -> Answer<User> {
    app.identities.user(caller.user).await.map(Json)
}
