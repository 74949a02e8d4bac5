use axum::Json;
use parlor_host::Secrets;

use super::answers::Answer;
use super::extract::{App, Caller, Parameters, Room};
use super::history::Since;

pub(super) async fn secrets(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<Secrets> {
    Ok(Json(app.archive.secrets(&room, &caller.user, after.unwrap_or_default()).await?))
}
