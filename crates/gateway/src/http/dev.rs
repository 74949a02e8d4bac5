use axum::Json;
use parlor_core::Seq;
use parlor_host::Secrets;
use serde::Deserialize;

use super::extract::{Caller, Parameters, Room};
use super::{Answer, App};

#[derive(Deserialize)]
pub(super) struct Since {
    after: Option<Seq>,
}

pub(super) async fn secrets(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<Secrets> {
    Ok(Json(app.host.secrets(&room, &caller.user, after.unwrap_or_default()).await?))
}
