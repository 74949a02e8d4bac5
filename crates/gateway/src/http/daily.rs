use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use parlor_host::wire::{Json, Leaderboard};
use parlor_host::{Call, DirectoryCall, RoomCall, RoomError};
use parlor_lobby::RoomId;
use schemars::JsonSchema;
use serde::Deserialize;

use super::extract::{Address, Caller, Parameters};
use super::{App, Relayed, relay};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Day {
    /// Counted from 1970, in UTC. The default is today.
    day: Option<u32>,
}

pub(super) async fn leaderboard(
    app: App,
    Address(address): Address,
    caller: Option<Caller>,
    path: Result<Path<String>, PathRejection>,
    Parameters(Day { day }): Parameters<Day>,
) -> Relayed<Leaderboard> {
    app.limits.public_reads.spend(&address)?;
    let Path(game) = path.map_err(|_| RoomError::NoSuchLeaderboard)?;
    let user = caller.map(|caller| caller.user);
    relay(app, Call::Directory(DirectoryCall::Leaderboard { game, day, user })).await
}

pub(super) async fn replay(
    app: App,
    Address(address): Address,
    path: Result<Path<(String, RoomId)>, PathRejection>,
) -> Relayed<Json> {
    app.limits.invitations.spend(&address)?;
    let Path((game, room)) = path.map_err(|_| RoomError::NotFound)?;
    relay(app, Call::Room(room, RoomCall::TeamReplay { game })).await
}
