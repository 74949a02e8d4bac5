use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use parlor_core::Seq;
use parlor_host::wire::{Chat, EventPage, ForkPage, OwnRooms, PastGames, RoomLobby, RoomState, Rooms};
use parlor_host::{Blueprint, Call, DirectoryCall, RoomCall, RoomError, Submission, Written};
use parlor_lobby::{Invitation, RoomId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::Report;
use super::extract::{Address, Body, Caller, Parameters, Room};
use super::{Answer, App, Relayed, relay};
use crate::error::ApiError;
use crate::text;
use crate::wire::{Accepted, Again, Code, Entry, MatchWish, NewAction, NewFork, NewMessage, NewRoom};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Moment {
    /// As it was after this record. The default is now.
    at: Option<Seq>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Since {
    /// The last record that you have.
    pub after: Option<Seq>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Page {
    before: Option<String>,
}

pub(super) async fn listed(app: App, Address(address): Address) -> Relayed<Rooms> {
    app.limits.public_reads.spend(&address)?;
    relay(app, Call::Directory(DirectoryCall::Listed)).await
}

pub(super) async fn own(
    app: App,
    Caller { user, .. }: Caller,
    Parameters(page): Parameters<Page>,
) -> Relayed<OwnRooms> {
    let call = match page.before {
        Some(before) => DirectoryCall::OlderRoomsOf { user, before: RoomId(before.into()) },
        None => DirectoryCall::RoomsOf(user),
    };
    relay(app, Call::Directory(call)).await
}

pub(super) async fn past_games(
    app: App,
    caller: Caller,
    Parameters(page): Parameters<Page>,
) -> Relayed<PastGames> {
    relay(app, Call::Directory(DirectoryCall::PastGames { user: caller.user, before: page.before })).await
}

pub(super) async fn open(
    app: App,
    address: Address,
    caller: Caller,
    Body(room): Body<NewRoom>,
) -> Relayed<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    let blueprint =
        Blueprint { options: room.options, listed: room.listed == Some(true), ..Blueprint::new(room.game) };
    relay(app, Call::Open(caller.user, blueprint)).await
}

pub(super) async fn find_match(
    app: App,
    address: Address,
    caller: Caller,
    Body(wish): Body<MatchWish>,
) -> Relayed<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    relay(app, Call::Directory(DirectoryCall::Match { user: caller.user, game: wish.game })).await
}

pub(super) async fn play_again(
    app: App,
    address: Address,
    caller: Caller,
    Room(room): Room,
    Body(Again { together }): Body<Again>,
) -> Relayed<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    let call = if together == Some(true) { RoomCall::PlayAgainTogether } else { RoomCall::PlayAgain };
    relay(app, Call::Room(room, call(caller.user))).await
}

pub(super) async fn forks(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(position): Parameters<Since>,
) -> Relayed<ForkPage> {
    let forks = RoomCall::Forks { user: caller.user, after: position.after.unwrap_or_default() };
    relay(app, Call::Room(room, forks)).await
}

pub(super) async fn fork(
    app: App,
    address: Address,
    caller: Caller,
    Room(room): Room,
    Body(fork): Body<NewFork>,
) -> Relayed<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    relay(app, Call::Room(room, RoomCall::Fork { user: caller.user, at: fork.at })).await
}

pub(super) async fn find_code(
    app: App,
    Address(address): Address,
    Body(body): Body<Code>,
) -> Answer<Invitation> {
    app.limits.invitations.spend(&address)?;
    app.host.call_for(Call::Directory(DirectoryCall::Code(body.code))).await.map(Json).map_err(|error| {
        match error {
            RoomError::NotFound => {
                ApiError::new(StatusCode::NOT_FOUND, "no_such_code", "No open room has that code.")
            }
            error => error.into(),
        }
    })
}

pub(super) async fn preview(
    app: App,
    Address(address): Address,
    caller: Option<Caller>,
    Room(room): Room,
    Body(entry): Body<Entry>,
) -> Relayed<RoomLobby> {
    app.limits.invitations.spend(&address)?;
    let preview = RoomCall::Preview { user: caller.map(|caller| caller.user), invite: entry.invite };
    relay(app, Call::Room(room, preview)).await
}

pub(super) async fn state(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(position): Parameters<Moment>,
) -> Relayed<RoomState> {
    relay(app, Call::Room(room, RoomCall::State { user: caller.user, at: position.at })).await
}

pub(super) async fn events(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(position): Parameters<Since>,
) -> Relayed<EventPage> {
    let events = RoomCall::Events { user: caller.user, after: position.after.unwrap_or_default() };
    relay(app, Call::Room(room, events)).await
}

pub(super) async fn report(
    app: App,
    caller: Caller,
    path: Result<Path<(RoomId, String)>, PathRejection>,
    Parameters(position): Parameters<Moment>,
) -> Result<Report, ApiError> {
    app.limits.reports.spend(&caller.user)?;
    let Path((room, name)) = path.map_err(|_| RoomError::NotFound)?;
    let report = RoomCall::Report { user: caller.user, name: name.clone(), at: position.at };
    Ok(Report { name, text: app.host.call(Call::Room(room, report)).await? })
}

pub(super) async fn chat(app: App, caller: Caller, Room(room): Room) -> Relayed<Chat> {
    relay(app, Call::Room(room, RoomCall::Chat(caller.user))).await
}

pub(super) async fn say(
    app: App,
    caller: Caller,
    room: Room,
    Body(body): Body<NewMessage>,
) -> Answer<Accepted> {
    app.limits.chat.spend(&caller.user)?;
    let text = text::chat(&body.text, app.limits.chat_chars)?;
    let submission = match body.id {
        Some(id) => Submission::SayOnce { id: text::message_id(id)?, text },
        None => Submission::Say(text),
    };
    submit(app, caller, room, submission).await
}

pub(super) async fn act(
    app: App,
    caller: Caller,
    room: Room,
    Body(body): Body<NewAction>,
) -> Answer<Accepted> {
    submit(app, caller, room, Submission::Act { id: body.id, action: body.action, seen: body.seen }).await
}

async fn allow_new_room(app: &App, caller: &Caller, Address(address): Address) -> Result<(), ApiError> {
    app.limits.new_rooms.spend(&caller.user)?;
    app.limits.new_rooms_per_address.spend(&address)?;
    match app.limits.open_rooms {
        Some(most) if app.host.is_in_rooms(&caller.user, most).await? => {
            let message = format!("You are in {most} unfinished rooms. Leave or end one first.");
            Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_rooms", message))
        }
        _ => Ok(()),
    }
}

pub(super) async fn submit(app: App, caller: Caller, room: Room, submission: Submission) -> Answer<Accepted> {
    Ok(Json(Accepted { seq: write(app, caller, room, submission).await?.seq }))
}

pub(super) async fn write(
    app: App,
    caller: Caller,
    Room(room): Room,
    submission: Submission,
) -> Result<Written, RoomError> {
    app.host.call_for(Call::Room(room, RoomCall::Submit(caller.user, submission))).await
}
