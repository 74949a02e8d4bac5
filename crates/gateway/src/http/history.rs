//! Reading a room's past. Each request is charged for the time that it takes.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use futures_util::{StreamExt, stream};
use parlor_core::Seq;
use parlor_host::{ForkPage, ReportPart, ReportWish};
use parlor_lobby::{RoomId, UserId};
use parlor_room::wire::{EventPage, RoomState};
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::{Answer, Report};
use super::extract::{App, Caller, Parameters, Room, Segments};
use crate::error::ApiError;
use crate::gateway::Gateway;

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

pub(super) async fn state(
    app: App,
    Caller { user, .. }: Caller,
    Room(room): Room,
    Parameters(Moment { at }): Parameters<Moment>,
) -> Answer<RoomState> {
    let Some(at) = at else { return Ok(Json(app.rooms.state(&room, &user).await?)) };
    let (history, reader) = (app.history.clone(), user.clone());
    app.limits.work.run(&user, async move { history.state_at(&room, &reader, at).await }).await.map(Json)
}

pub(super) async fn events(
    app: App,
    Caller { user, .. }: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<EventPage> {
    let (history, reader, after) = (app.history.clone(), user.clone(), after.unwrap_or_default());
    app.limits.work.run(&user, async move { history.events(&room, &reader, after).await }).await.map(Json)
}

pub(super) async fn forks(
    app: App,
    Caller { user, .. }: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<ForkPage> {
    let (history, reader, after) = (app.history.clone(), user.clone(), after.unwrap_or_default());
    app.limits.work.run(&user, async move { history.forks(&room, &reader, after).await }).await.map(Json)
}

/// A part is made only when the client has taken the one before. A failure after the first breaks the connection,
/// so that no client takes a report that was cut short for a whole one.
pub(super) async fn report(
    app: App,
    Caller { user, .. }: Caller,
    Segments((room, name)): Segments<(RoomId, String)>,
    Parameters(Moment { at }): Parameters<Moment>,
) -> Result<Report, ApiError> {
    app.limits.reports.spend(&user)?;
    let share = app.limits.reports_at_once.take(&user)?;
    let wish = ReportWish { name: name.clone(), at, from: None };
    let ReportPart { text, next } = part(app.0.clone(), room.clone(), user.clone(), wish).await?;
    if next.is_none() {
        return Ok(Report { name, body: text.into() });
    }
    let rest = stream::try_unfold((next, share), move |(wish, share)| {
        let (app, room, user) = (app.0.clone(), room.clone(), user.clone());
        async move {
            let Some(wish) = wish else { return Ok(None) };
            let part = part(app, room, user, wish).await.map_err(|_| "a later part of a report failed")?;
            Ok::<_, &str>(Some((part.text, (part.next, share))))
        }
    });
    Ok(Report { name, body: Body::from_stream(stream::iter([Ok(text)]).chain(rest)) })
}

async fn part(
    app: Arc<Gateway>,
    room: RoomId,
    user: UserId,
    wish: ReportWish,
) -> Result<ReportPart, ApiError> {
    let (history, reader) = (app.history.clone(), user.clone());
    app.limits.work.run(&user, async move { history.report(&room, &reader, wish).await }).await
}
