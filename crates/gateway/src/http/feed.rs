use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use parlor_host::FeedPage;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::extract::{Parameters, bearer};
use super::{Answer, App};
use crate::error::ApiError;

#[derive(Deserialize)]
pub(super) struct Place {
    after: Option<String>,
}

pub(super) async fn page(
    app: App,
    headers: HeaderMap,
    Parameters(place): Parameters<Place>,
) -> Answer<FeedPage> {
    let Some(token) = &app.config.operator_token else {
        return Err(ApiError::new(StatusCode::NOT_FOUND, "no_feed", "This server has no operator token."));
    };
    // Digests have one length, so the time taken does not tell the token's either.
    let given = Sha256::digest(bearer(&headers).unwrap_or_default());
    if !bool::from(given[..].ct_eq(&Sha256::digest(token)[..])) {
        return Err(ApiError::new(
            StatusCode::UNAUTHORIZED,
            "unauthorized",
            "The feed needs the operator's token.",
        ));
    }
    let after = place.after.map(|after| after.parse()).transpose();
    let after = after.map_err(|_| ApiError::malformed("`after` is not a cursor of the feed"))?;
    Ok(Json(app.host.feed(after.unwrap_or_default()).await?))
}
