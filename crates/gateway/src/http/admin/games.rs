//! Uploading games in JavaScript.

use std::time::Duration;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use parlor_host::HostError;
use parlor_room::ScriptFiles;
use parlor_room::wire::GameSummary;
use tokio::task::spawn_blocking;

use super::access::Admin;
use crate::admin_wire::Upload;
use crate::error::ApiError;
use crate::http::answers::Answer;
use crate::http::extract::{App, Body, Segments};
use crate::wire::{Empty, Games};

/// A game's 64 MB, in Base64.
const MOST_BYTES: usize = 88 << 20;
const TIMEOUT: Duration = Duration::from_mins(10);

/// The body of an [`Upload`]. It is read only once it is this upload's turn, so that memory holds one.
pub(super) struct Unread(axum::body::Body);

pub(super) async fn list(app: App, _: Admin) -> Answer<Games> {
    Ok(Json(Games { games: app.archive.offer_uploads().await? }))
}

pub(super) async fn upload(app: App, admin: Admin, Unread(body): Unread) -> Answer<GameSummary> {
    let _turn = app.uploading.lock().await;
    let read = tokio::time::timeout(TIMEOUT, axum::body::to_bytes(body, MOST_BYTES)).await;
    let too_large =
        |_| ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", "A game may have at most 64 MB.");
    let bytes = read.map_err(|_| ApiError::malformed("its body did not arrive"))?.map_err(too_large)?;
    let catalog = app.archive.catalog.clone();
    let examine = move || Ok::<_, ApiError>(catalog.examine(decode(&bytes)?)?);
    let script = spawn_blocking(examine).await.map_err(|_| HostError::Unavailable)??;
    let work = async { Ok(app.archive.upload(&script).await?) };
    admin.logged("upload_game", Some(format!("{} {}", script.summary.id, script.id.version)), work).await?;
    Ok(Json(script.summary.clone()))
}

pub(super) async fn remove(
    app: App,
    admin: Admin,
    Segments(game): Segments<String>,
    _: Body<Empty>,
) -> Answer<Empty> {
    let _turn = app.uploading.lock().await;
    let work = async { Ok(app.archive.remove_upload(&game).await?) };
    admin.logged("remove_game", Some(game.chars().take(64).collect()), work).await.map(|()| Json(Empty {}))
}

fn decode(json: &[u8]) -> Result<ScriptFiles, ApiError> {
    let Upload { files } = serde_json::from_slice(json).map_err(ApiError::malformed)?;
    let decode = |(path, text): (String, String)| match BASE64_STANDARD.decode(text) {
        Ok(bytes) => Ok((path, bytes.into())),
        Err(_) => Err(ApiError::malformed("a file is not in Base64")),
    };
    files.into_iter().map(decode).collect()
}

impl<S: Send + Sync> FromRequest<S> for Unread {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        Ok(Self(request.into_body()))
    }
}

impl OperationInput for Unread {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        Body::<Upload>::operation_input(context, operation);
    }
}
