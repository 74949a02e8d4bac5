use axum::Json;
use axum::http::StatusCode;
use parlor_directory::GamesCursor;
use parlor_directory::wire::{Chat, OwnRooms, PastGames, Rooms};
use parlor_host::{Blueprint, Submission, Written};
use parlor_lobby::{Invitation, RoomId};
use parlor_room::wire::RoomLobby;
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::Answer;
use super::extract::{Address, App, Body, Caller, MaybeCaller, Parameters, Room};
use crate::error::ApiError;
use crate::text;
use crate::wire::{Accepted, Again, Code, Entry, MatchWish, NewAction, NewFork, NewMessage, NewRoom};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Page {
    before: Option<String>,
}

impl Page {
    pub fn cursor<T>(&self, parse: fn(&str) -> Option<T>) -> Result<Option<T>, ApiError> {
        let bad = || ApiError::invalid("bad_cursor", "`before` must be the `next` of an earlier page.");
        self.before.as_deref().map(|text| parse(text).ok_or_else(bad)).transpose()
    }
}

pub(super) async fn listed(app: App, Address(address): Address) -> Answer<Rooms> {
    app.limits.public_reads.spend(&address)?;
    let _turn = app.limits.public_work.turn(&address).await?;
    Ok(Json(Rooms { rooms: app.lists.listed().await? }))
}

pub(super) async fn own(
    app: App,
    Caller { user, .. }: Caller,
    Parameters(page): Parameters<Page>,
) -> Answer<OwnRooms> {
    let _turn = app.limits.work.turn(&user).await?;
    Ok(Json(app.lists.rooms_of(&user, page.before.map(|id| RoomId(id.into()))).await?))
}

pub(super) async fn past_games(
    app: App,
    caller: Caller,
    Parameters(page): Parameters<Page>,
) -> Answer<PastGames> {
    let before = page.cursor(GamesCursor::parse)?;
    let _turn = app.limits.work.turn(&caller.user).await?;
    Ok(Json(app.past_games.page(&caller.user, before).await?))
}

pub(super) async fn open(
    app: App,
    address: Address,
    caller: Caller,
    Body(room): Body<NewRoom>,
) -> Answer<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    let listed = room.listed == Some(true);
    if let Some(club) = &room.club {
        if listed {
            return Err(ApiError::invalid("listed_club_room", "A club's room cannot be listed."));
        }
        let _turn = app.limits.work.turn(&caller.user).await?;
        app.clubs.check_new_game(club, &caller.user).await?;
    }
    let blueprint = Blueprint { options: room.options, listed, club: room.club, ..Blueprint::new(room.game) };
    Ok(Json(app.new_rooms.open(&caller.user, blueprint).await?))
}

pub(super) async fn find_match(
    app: App,
    address: Address,
    caller: Caller,
    Body(wish): Body<MatchWish>,
) -> Answer<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    Ok(Json(app.new_rooms.find_match(&caller.user, wish.game).await?))
}

pub(super) async fn play_again(
    app: App,
    address: Address,
    caller: Caller,
    Room(room): Room,
    Body(Again { together }): Body<Again>,
) -> Answer<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    Ok(Json(app.new_rooms.play_again(&room, &caller.user, together == Some(true)).await?))
}

pub(super) async fn fork(
    app: App,
    address: Address,
    caller: Caller,
    Room(room): Room,
    Body(fork): Body<NewFork>,
) -> Answer<Invitation> {
    allow_new_room(&app, &caller, address).await?;
    let (new_rooms, user) = (app.new_rooms.clone(), caller.user.clone());
    app.limits
        .work
        .run(&caller.user, async move { new_rooms.fork(&room, &user, fork.at).await })
        .await
        .map(Json)
}

pub(super) async fn find_code(
    app: App,
    Address(address): Address,
    Body(body): Body<Code>,
) -> Answer<Invitation> {
    app.limits.invitations.spend(&address)?;
    let missing = || ApiError::new(StatusCode::NOT_FOUND, "no_such_code", "No open room has that code.");
    app.lists.find_code(&body.code).await?.map(Json).ok_or_else(missing)
}

pub(super) async fn preview(
    app: App,
    Address(address): Address,
    MaybeCaller(user): MaybeCaller,
    Room(room): Room,
    Body(entry): Body<Entry>,
) -> Answer<RoomLobby> {
    app.limits.invitations.spend(&address)?;
    Ok(Json(app.rooms.preview(&room, user, entry.invite).await?))
}

pub(super) async fn chat(app: App, caller: Caller, Room(room): Room) -> Answer<Chat> {
    Ok(Json(Chat { messages: app.history.chat(&room, &caller.user).await? }))
}

pub(super) async fn say(
    app: App,
    caller: Caller,
    room: Room,
    Body(body): Body<NewMessage>,
) -> Answer<Accepted> {
    app.limits.chat.spend(&caller.user)?;
    let text = text::chat(&body.text, app.limits.chat_chars)?;
    submit(app, caller, room, Submission::Say { id: body.id.map(text::message_id).transpose()?, text }).await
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
        Some(most) if app.lists.is_in_rooms(&caller.user, most).await? => {
            let message = format!("You are in {most} unfinished rooms. Leave or end one first.");
            Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_rooms", message).with("most", most))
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
) -> Result<Written, ApiError> {
    app.limits.charge_for_write(&caller.user, &room, &submission)?;
    Ok(app.rooms.submit(&room, &caller.user, submission).await?)
}
