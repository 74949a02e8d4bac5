use axum::Json;
use parlor_host::Secrets;

use super::extract::{Caller, Parameters, Room};
use super::rooms::Since;
use super::{Answer, App};

pub(super) async fn secrets(
    app: App,
    caller: Caller,
    Room(room): Room,
    Parameters(Since { after }): Parameters<Since>,
) -> Answer<Secrets> {
    Ok(Json(app.host.secrets(&room, &caller.user, after.unwrap_or_default()).await?))
}
