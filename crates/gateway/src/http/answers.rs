//! The answers that are already text.

use std::marker::PhantomData;

use axum::http::header;
use axum::response::{IntoResponse, Response};

/// A `T` that the host has written as JSON, perhaps on another node. Only tests/openapi checks that it is one.
pub(super) struct Relay<T>(pub String, pub PhantomData<fn() -> T>);

pub(super) struct Svg(pub String);

pub(super) struct Metrics(pub String);

pub(super) struct Report {
    pub name: String,
    pub text: String,
}

impl<T> IntoResponse for Relay<T> {
    fn into_response(self) -> Response {
        typed("application/json", self.0)
    }
}

impl IntoResponse for Svg {
    fn into_response(self) -> Response {
        typed("image/svg+xml", self.0)
    }
}

impl IntoResponse for Metrics {
    fn into_response(self) -> Response {
        typed("text/plain; version=0.0.4", self.0)
    }
}

impl IntoResponse for Report {
    fn into_response(self) -> Response {
        let media_type = match self.name.rsplit('.').next() {
            Some("json") => "application/json",
            Some("csv") => "text/csv; charset=utf-8",
            _ => "text/plain; charset=utf-8",
        };
        typed(media_type, self.text)
    }
}

fn typed(media_type: &'static str, text: String) -> Response {
    ([(header::CONTENT_TYPE, media_type)], text).into_response()
}
