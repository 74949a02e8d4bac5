use std::borrow::Cow;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlor_core::RejectionKind;
use parlor_directory::{AccountError, ClubError};
use parlor_host::HostError;
use parlor_lobby::RoomId;
use parlor_log::LogError;
use parlor_room::json::to_text;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::metrics;
use crate::wire::{ErrorBody, Notice};

/// A refusal, in the one shape that HTTP and sockets share.
#[derive(Debug)]
pub(crate) struct ApiError {
    status: StatusCode,
    code: Cow<'static, str>,
    message: Cow<'static, str>,
    params: Option<Box<Map<String, Value>>>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Refusal<'a> {
    error: ErrorBody<'a>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { status, code: code.into(), message: message.into(), params: None }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.params.get_or_insert_default().insert(name.to_owned(), value.into());
        self
    }

    pub fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", format!("The request is malformed: {cause}."))
    }

    pub fn invalid(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, message)
    }

    pub fn unauthorized() -> Self {
        AccountError::NotSignedIn.into()
    }

    pub fn no_such_route() -> Self {
        Self::new(StatusCode::NOT_FOUND, "no_such_route", "There is no such route.")
    }

    pub fn admin_needs_account() -> Self {
        Self::new(StatusCode::CONFLICT, "no_account", "Only an account can be an admin, and that is a guest.")
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn is_unauthorized(&self) -> bool {
        self.status == StatusCode::UNAUTHORIZED
    }

    pub fn is_forbidden_or_not_found(&self) -> bool {
        matches!(self.status, StatusCode::FORBIDDEN | StatusCode::NOT_FOUND)
    }

    pub fn is_unavailable(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    pub fn frame(&self, id: Option<&str>, room: Option<&RoomId>) -> String {
        to_text(&Notice::Error { id, room, status: self.status.as_u16(), error: self.body() })
    }

    fn body(&self) -> ErrorBody<'_> {
        metrics::note_refusal(&self.code);
        ErrorBody { code: &self.code, message: &self.message, params: self.params.as_deref() }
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

impl From<HostError> for ApiError {
    fn from(error: HostError) -> Self {
        let status = match &error {
            HostError::Refused(rejection) => match rejection.kind {
                RejectionKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
                RejectionKind::Conflict => StatusCode::CONFLICT,
                RejectionKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
                _ => StatusCode::FORBIDDEN,
            },
            HostError::NotFound | HostError::NoSuchReport => StatusCode::NOT_FOUND,
            HostError::Unavailable | HostError::Moved => StatusCode::SERVICE_UNAVAILABLE,
            HostError::Stopped(_) => StatusCode::CONFLICT,
        };
        let params = if let HostError::Refused(rejection) = &error { rejection.params() } else { None };
        let params = params.cloned().map(Box::new);
        Self { status, code: error.code().to_owned().into(), message: error.to_string().into(), params }
    }
}

impl From<LogError> for ApiError {
    fn from(error: LogError) -> Self {
        HostError::from(error).into()
    }
}

impl From<ClubError> for ApiError {
    fn from(error: ClubError) -> Self {
        match error {
            ClubError::NotFound => Self::new(StatusCode::NOT_FOUND, "no_such_club", error.to_string()),
            error => HostError::from(error).into(),
        }
    }
}

impl From<AccountError> for ApiError {
    fn from(error: AccountError) -> Self {
        let (status, code) = match error {
            AccountError::Store(error) => return error.into(),
            AccountError::NotSignedIn => (StatusCode::UNAUTHORIZED, "unauthorized"),
            AccountError::Banned => (StatusCode::UNAUTHORIZED, "banned"),
            AccountError::WrongLogin => (StatusCode::UNAUTHORIZED, "wrong_password"),
            // A 401 would tell a client that its token is no good.
            AccountError::WrongPassword => (StatusCode::FORBIDDEN, "wrong_password"),
            AccountError::UsernameTaken => (StatusCode::CONFLICT, "username_taken"),
            AccountError::HasAccount => (StatusCode::CONFLICT, "has_account"),
            AccountError::NoAccount => (StatusCode::CONFLICT, "no_account"),
            AccountError::NoSuchUser => (StatusCode::NOT_FOUND, "no_such_user"),
            AccountError::SpentCode => (StatusCode::NOT_FOUND, "no_such_code"),
        };
        let refusal = Self::new(status, code, error.to_string());
        match error {
            AccountError::WrongPassword => refusal.with("reason", "current"),
            AccountError::SpentCode => refusal.with("reason", "device"),
            _ => refusal,
        }
    }
}
