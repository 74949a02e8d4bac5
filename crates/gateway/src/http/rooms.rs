use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use parlor_core::Seq;
use parlor_host::wire::{EventPage, RoomLobby, RoomState};
use parlor_host::{Blueprint, RoomError, Submission};
use parlor_lobby::{Command, Invitation, RoomId};
use serde::Deserialize;

use super::extract::{Address, Body, Caller, Parameters, Room};
use super::{Answer, App};
use crate::error::ApiError;
use crate::text;
use crate::wire::{
    Accepted, Chat, Code, Empty, Entry, HandOver, Joined, MatchWish, NewAction, NewBot, NewRoom, Removal,
    Rooms, Text,
};

#[derive(Deserialize)]
pub(super) struct Position {
    at: Option<Seq>,
    after: Option<Seq>,
}

pub(super) async fn listed(app: App) -> Answer<Rooms> {
    Ok(Json(Rooms { rooms: app.host.listed_rooms().await? }))
}

pub(super) async fn own(app: App, caller: Caller) -> Answer<Rooms> {
    Ok(Json(Rooms { rooms: app.host.rooms_of(&caller.user).await? }))
}

pub(super) async fn open(app: App, caller: Caller, Body(room): Body<NewRoom>) -> Answer<Invitation> {
    app.limits.new_rooms.spend(&caller.user)?;
    let blueprint =
        Blueprint { options: room.options, listed: room.listed == Some(true), ..Blueprint::new(room.game) };
    Ok(Json(app.host.open(&caller.user, blueprint).await?))
}

pub(super) async fn find_match(app: App, caller: Caller, Body(wish): Body<MatchWish>) -> Answer<Invitation> {
    app.limits.new_rooms.spend(&caller.user)?;
    Ok(Json(app.host.find_match(&caller.user, wish.game).await?))
}

pub(super) async fn play_again(
    app: App,
    caller: Caller,
    Room(room): Room,
    _: Body<Empty>,
) -> Answer<Invitation> {
    app.limits.new_rooms.spend(&caller.user)?;
    Ok(Json(app.host.play_again(&room, &caller.user).await?))
}

pub(super) async fn find_code(
    app: App,
    Address(address): Address,
    Body(body): Body<Code>,
) -> Answer<Invitation> {
    app.limits.invitations.spend(&address)?;
    app.host.find_code(&body.code).await.map(Json).map_err(|error| match error {
        RoomError::NotFound => {
            ApiError::new(StatusCode::NOT_FOUND, "no_such_code", "No open room has that code.")
        }
        error => error.into(),
    })
}

pub(super) async fn preview(
    app: App,
    Address(address): Address,
    caller: Option<Caller>,
    Room(room): Room,
    Body(entry): Body<Entry>,
) -> Answer<RoomLobby> {
    app.limits.invitations.spend(&address)?;
    Ok(Json(app.host.preview(&room, caller.map(|caller| caller.user), entry.invite).await?))
}

pub(super) async fn state(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(position): Parameters<Position>,
) -> Answer<RoomState> {
    Ok(Json(app.host.state(&room, &caller.user, position.at).await?))
}

pub(super) async fn events(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(position): Parameters<Position>,
) -> Answer<EventPage> {
    Ok(Json(app.host.events(&room, &caller.user, position.after.unwrap_or_default()).await?))
}

pub(super) async fn report(
    app: App,
    caller: Caller,
    path: Result<Path<(RoomId, String)>, PathRejection>,
    Parameters(position): Parameters<Position>,
) -> Result<impl IntoResponse, ApiError> {
    let Path((room, name)) = path.map_err(|_| RoomError::NotFound)?;
    let media_type = match name.rsplit('.').next() {
        Some("json") => "application/json",
        Some("csv") => "text/csv; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], app.host.report(&room, &caller.user, name, position.at).await?))
}

pub(super) async fn chat(app: App, caller: Caller, Room(room): Room) -> Answer<Chat> {
    Ok(Json(Chat { messages: app.host.chat(&room, &caller.user).await? }))
}

pub(super) async fn say(app: App, caller: Caller, room: Room, Body(body): Body<Text>) -> Answer<Accepted> {
    app.limits.chat.spend(&caller.user)?;
    submit(app, caller, room, Submission::Say(text::chat(&body.text)?)).await
}

pub(super) async fn act(
    app: App,
    caller: Caller,
    room: Room,
    Body(body): Body<NewAction>,
) -> Answer<Accepted> {
    submit(app, caller, room, Submission::Act { id: body.id, action: body.action, seen: body.seen }).await
}

pub(super) async fn join(
    app: App,
    caller: Caller,
    Room(room): Room,
    Body(Entry { invite }): Body<Entry>,
) -> Answer<Joined> {
    let written = app.host.submit(&room, &caller.user, Submission::Command(Command::Join { invite })).await?;
    Ok(Json(Joined { seat: written.seat }))
}

pub(super) async fn watch(
    app: App,
    caller: Caller,
    room: Room,
    Body(Entry { invite }): Body<Entry>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Watch { invite }).await
}

pub(super) async fn leave(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    command(app, caller, room, Command::Leave).await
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
    Body(Removal { player }): Body<Removal>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::Remove { player }).await
}

pub(super) async fn hand_over(
    app: App,
    caller: Caller,
    room: Room,
    Body(HandOver { from, to }): Body<HandOver>,
) -> Answer<Accepted> {
    command(app, caller, room, Command::HandOver { from, to }).await
}

async fn command(app: App, caller: Caller, room: Room, command: Command) -> Answer<Accepted> {
    submit(app, caller, room, Submission::Command(command)).await
}

async fn submit(app: App, caller: Caller, Room(room): Room, submission: Submission) -> Answer<Accepted> {
    Ok(Json(Accepted { seq: app.host.submit(&room, &caller.user, submission).await?.seq }))
}
