use axum::Json;
use axum::http::StatusCode;
use parlor_directory::secret::system_time;
use parlor_directory::wire::Leaderboard;
use parlor_lobby::RoomId;
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::{Answer, Report};
use super::extract::{Address, App, MaybeCaller, Parameters, Segments};
use crate::error::ApiError;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Day {
    /// Counted from 1970, in UTC. The default is today.
    day: Option<u32>,
}

pub(super) async fn leaderboard(
    app: App,
    Address(address): Address,
    MaybeCaller(user): MaybeCaller,
    Segments(game): Segments<String>,
    Parameters(Day { day }): Parameters<Day>,
) -> Answer<Leaderboard> {
    app.limits.public_reads.spend(&address)?;
    // A leaderboard can be read while no node carries its game.
    let mut known = app.node.games().into_iter().chain(app.archive.catalog.summaries());
    if !known.any(|known| known.daily && known.id == game) {
        return Err(ApiError::new(
            StatusCode::NOT_FOUND,
            "no_such_leaderboard",
            "There is no daily game of that name.",
        ));
    }
    let _turn = app.limits.public_work.turn(&address).await?;
    let today = system_time().day();
    Ok(Json(app.leaderboards.of(&game, day.unwrap_or(today), today, user.as_ref()).await?))
}

pub(super) async fn replay(
    app: App,
    Address(address): Address,
    Segments((game, room)): Segments<(String, RoomId)>,
) -> Result<Report, ApiError> {
    app.limits.invitations.spend(&address)?;
    let history = app.history.clone();
    let text =
        app.limits.public_work.run(&address, async move { history.team_replay(&room, game).await }).await?;
    Ok(Report { name: "replay.json".to_owned(), body: text.into() })
}
