//! The routes of `serve --dev`.

use axum::Json;
use parlor_host::{Secrets, Submission};
use parlor_lobby::Invitation;

use super::answers::Answer;
use super::extract::{App, Body, Caller, Parameters, Room};
use super::history::Since;
use super::openapi::Routes;
use super::rooms::submit;
use crate::wire::{Accepted, Empty, NewBot, NewFork, Suggestion};

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/dev/rooms/{room}", secrets, "secrets", "The whole state, and every event")
        .post("/dev/rooms/{room}/copy", copy, "copy", "A copy up to a record, with the newest script")
        .post("/dev/rooms/{room}/skip", skip, "skipTimer", "Make the next timer run out")
        .post("/dev/rooms/{room}/suggest", suggest, "suggest", "What a bot would do in your place")
}

async fn secrets(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<Secrets> {
    Ok(Json(app.archive.secrets(&room, &caller.user, after.unwrap_or_default()).await?))
}

async fn copy(
    app: App,
    caller: Caller,
    Room(room): Room,
    Body(NewFork { at }): Body<NewFork>,
) -> Answer<Invitation> {
    Ok(Json(app.archive.copy(&room, &caller.user, at).await?))
}

async fn skip(app: App, caller: Caller, room: Room, _: Body<Empty>) -> Answer<Accepted> {
    submit(app, caller, room, Submission::SkipTimer).await
}

async fn suggest(app: App, caller: Caller, Room(room): Room, Body(bot): Body<NewBot>) -> Answer<Suggestion> {
    let kind = bot.kind.as_deref().unwrap_or("random");
    Ok(Json(Suggestion { action: app.archive.suggestion(&room, &caller.user, kind).await? }))
}
