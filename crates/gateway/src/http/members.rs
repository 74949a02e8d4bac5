//! The routes that change who is in a room, and what its host decides.

use axum::Json;
use parlor_host::{Submission, Written};
use parlor_lobby::Command;

use super::answers::Answer;
use super::extract::{Address, App, Body, Caller, Room};
use super::rooms::{submit, write};
use crate::error::ApiError;
use crate::wire::{
    Accepted, Claim, Claimant, CoHost, Empty, Entry, HandOver, Joined, Lock, NewBot, Removal, SeatChange,
    Seating, Wait,
};

/// No real invitation is this long.
const MOST_INVITE_BYTES: usize = 64;

pub(super) async fn join(
    app: App,
    address: Address,
    caller: Caller,
    room: Room,
    Body(Seating { invite, seat }): Body<Seating>,
) -> Answer<Joined> {
    let written = enter(app, address, caller, room, Command::Join { invite, seat }).await?;
    Ok(Json(Joined { seat: written.seat }))
}

pub(super) async fn watch(
    app: App,
    address: Address,
    caller: Caller,
    room: Room,
    Body(Entry { invite }): Body<Entry>,
) -> Answer<Accepted> {
    Ok(Json(Accepted { seq: enter(app, address, caller, room, Command::Watch { invite }).await?.seq }))
}

pub(super) async fn show(
    app: App,
    address: Address,
    caller: Caller,
    room: Room,
    Body(Entry { invite }): Body<Entry>,
) -> Answer<Accepted> {
    Ok(Json(Accepted { seq: enter(app, address, caller, room, Command::Show { invite }).await?.seq }))
}

pub(super) async fn leave(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    command(app, caller, room, Command::Leave).await
}

pub(super) async fn stand(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    command(app, caller, room, Command::Stand).await
}

pub(super) async fn change_seat(
    app: App,
    caller: Caller,
    room: Room,
    Body(SeatChange { seat }): Body<SeatChange>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Move { seat }).await
}

pub(super) async fn wait(
    app: App,
    caller: Caller,
    room: Room,
    Body(Wait { waiting }): Body<Wait>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Wait { waiting }).await
}

pub(super) async fn name_co_host(
    app: App,
    caller: Caller,
    room: Room,
    Body(CoHost { player, co_host }): Body<CoHost>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::NameCoHost { player, co_host }).await
}

pub(super) async fn start(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    command(app, caller, room, Command::Start).await
}

pub(super) async fn end(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    command(app, caller, room, Command::End).await
}

pub(super) async fn add_bot(
    app: App,
    caller: Caller,
    room: Room,
    Body(bot): Body<NewBot>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::AddBot { kind: bot.kind.unwrap_or_else(|| "random".to_owned()) })
        .await
}

pub(super) async fn remove(
    app: App,
    caller: Caller,
    room: Room,
    Body(Removal { player, renew }): Body<Removal>,
) -> Answer<Accepted> {
    match renew {
        Some(true) => submit(app, caller, room, Submission::Renew { removing: Some(player) }).await,
        _ => command(app, caller, room, Command::Remove { player }).await,
    }
}

pub(super) async fn hand_over(
    app: App,
    caller: Caller,
    room: Room,
    Body(HandOver { from, to }): Body<HandOver>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::HandOver { from, to }).await
}

pub(super) async fn claim(
    app: App,
    address: Address,
    caller: Caller,
    room: Room,
    Body(Claim { invite, player }): Body<Claim>,
) -> Answer<Accepted> {
    Ok(Json(Accepted {
        seq: enter(app, address, caller, room, Command::Claim { invite, player }).await?.seq,
    }))
}

pub(super) async fn decline(
    app: App,
    caller: Caller,
    room: Room,
    Body(Claimant { player }): Body<Claimant>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Decline { player }).await
}

pub(super) async fn lock(
    app: App,
    caller: Caller,
    room: Room,
    Body(Lock { locked }): Body<Lock>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Lock { locked }).await
}

pub(super) async fn renew(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    submit(app, caller, room, Submission::Renew { removing: None }).await
}

/// Only a wrong guess counts against the address.
async fn enter(
    app: App,
    Address(address): Address,
    caller: Caller,
    room: Room,
    mut way: Command,
) -> Result<Written, ApiError> {
    // The record stores it, and a listed room lets someone in whatever they send.
    if let Command::Join { invite, .. }
    | Command::Watch { invite }
    | Command::Show { invite }
    | Command::Claim { invite, .. } = &mut way
    {
        invite
            .iter_mut()
            .filter(|invite| invite.len() > MOST_INVITE_BYTES)
            .for_each(|invite| *invite = "?".to_owned());
    }
    app.limits.invitations.spend(&address)?;
    let written = write(app.clone(), caller, room, Submission::Command(way)).await;
    if !written.as_ref().is_err_and(ApiError::is_forbidden_or_not_found) {
        app.limits.invitations.refund(&address);
    }
    written
}

async fn command(app: App, caller: Caller, room: Room, command: Command) -> Answer<Accepted> {
    submit(app, caller, room, Submission::Command(command)).await
}
