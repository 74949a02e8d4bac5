use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::response::IntoResponse;
use parlor_host::RoomError;
use parlor_host::wire::Leaderboard;
use parlor_lobby::RoomId;
use serde::Deserialize;

use super::extract::{Address, Caller, Parameters};
use super::{Answer, App};
use crate::error::ApiError;

#[derive(Deserialize)]
pub(super) struct Day {
    day: Option<u32>,
}

pub(super) async fn leaderboard(
    app: App,
    caller: Option<Caller>,
    path: Result<Path<String>, PathRejection>,
    Parameters(Day { day }): Parameters<Day>,
) -> Answer<Leaderboard> {
    let Path(game) = path.map_err(|_| RoomError::NoSuchLeaderboard)?;
    Ok(Json(app.host.leaderboard(&game, day, caller.as_ref().map(|caller| &caller.user)).await?))
}

pub(super) async fn replay(
    app: App,
    Address(address): Address,
    path: Result<Path<(String, RoomId)>, PathRejection>,
) -> Result<impl IntoResponse, ApiError> {
    app.limits.invitations.spend(&address)?;
    let Path((game, room)) = path.map_err(|_| RoomError::NotFound)?;
    Ok(([(header::CONTENT_TYPE, "application/json")], app.host.team_replay(&game, &room).await?))
}
