use std::borrow::Cow;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlor_host::RoomError;
use parlor_host::wire::{ErrorBody, Notice, to_text};
use parlor_lobby::RoomId;
use parlor_log::LogError;
use schemars::JsonSchema;
use serde::Serialize;

/// A refusal, in the one shape that HTTP and sockets share.
#[derive(Debug)]
pub(crate) struct ApiError {
    status: StatusCode,
    code: Cow<'static, str>,
    message: Cow<'static, str>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Refusal<'a> {
    error: ErrorBody<'a>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { status, code: code.into(), message: message.into() }
    }

    pub fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", format!("The request is malformed: {cause}."))
    }

    pub fn invalid(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, message)
    }

    pub fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", "You are not signed in.")
    }

    pub fn is_unauthorized(&self) -> bool {
        self.status == StatusCode::UNAUTHORIZED
    }

    pub fn is_unavailable(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    pub fn frame(&self, id: Option<&str>, room: Option<&RoomId>) -> String {
        to_text(&Notice::Error { id, room, status: self.status.as_u16(), error: self.body() })
    }

    fn body(&self) -> ErrorBody<'_> {
        parlor_host::refusals::note(&self.code);
        ErrorBody { code: &self.code, message: &self.message }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(Refusal { error: self.body() })).into_response();
        let hint = match self.status.as_u16() {
            401 => Some((header::WWW_AUTHENTICATE, "Bearer")),
            429 | 503 => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        response.headers_mut().extend(hint.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

impl From<RoomError> for ApiError {
    fn from(error: RoomError) -> Self {
        let status = StatusCode::from_u16(error.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        Self { status, code: error.code().to_owned().into(), message: error.to_string().into() }
    }
}

impl From<LogError> for ApiError {
    fn from(error: LogError) -> Self {
        RoomError::from(error).into()
    }
}
