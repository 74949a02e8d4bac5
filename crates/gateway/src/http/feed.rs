use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use parlor_host::FeedPage;
use schemars::JsonSchema;
use serde::Deserialize;

use super::extract::{Parameters, bearer};
use super::{Answer, App};
use crate::Gateway;
use crate::error::ApiError;
use crate::identity::is_same_secret;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Place {
    after: Option<String>,
}

/// A request with the operator's token.
pub(super) struct Operator;

pub(super) async fn page(app: App, _: Operator, Parameters(place): Parameters<Place>) -> Answer<FeedPage> {
    let after = place.after.map(|after| after.parse()).transpose();
    let after = after.map_err(|_| ApiError::malformed("`after` is not a cursor of the feed"))?;
    Ok(Json(app.host.feed(after.unwrap_or_default()).await?))
}

impl FromRequestParts<Arc<Gateway>> for Operator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Gateway>) -> Result<Self, ApiError> {
        let Some(token) = &app.config.operator_token else {
            return Err(ApiError::new(
                StatusCode::NOT_FOUND,
                "no_feed",
                "This server has no operator token.",
            ));
        };
        if !is_same_secret(bearer(&parts.headers).unwrap_or_default(), token) {
            return Err(ApiError::new(
                StatusCode::UNAUTHORIZED,
                "unauthorized",
                "The feed needs the operator's token.",
            ));
        }
        Ok(Self)
    }
}
