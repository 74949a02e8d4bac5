use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use parlor_host::FeedPage;
use schemars::JsonSchema;
use serde::Deserialize;

use super::answers::Answer;
use super::extract::{App, Parameters, bearer, needs_token};
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::text::is_same_secret;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Place {
    after: Option<String>,
}

/// A request with the operator's token.
pub(super) struct Operator;

pub(super) async fn page(app: App, _: Operator, Parameters(place): Parameters<Place>) -> Answer<FeedPage> {
    let after = place.after.map(|after| after.parse()).transpose();
    let after = after.map_err(|_| ApiError::malformed("`after` is not a cursor of the feed"))?;
    Ok(Json(app.archive.feed(after.unwrap_or_default()).await?))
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

impl OperationInput for Operator {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        needs_token(operation, "operator");
    }
}
