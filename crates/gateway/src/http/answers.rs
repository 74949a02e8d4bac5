//! The kinds of answer that handlers give, and how the OpenAPI document describes each.

use aide::OperationOutput;
use aide::generate::GenContext;
use aide::openapi::{MediaType, Operation, Response as Described, SchemaObject, StatusCode};
use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use mime_guess::mime;
use schemars::json_schema;

use crate::error::{ApiError, Refusal};

pub(super) type Answer<T> = Result<Json<T>, ApiError>;

pub(super) struct Svg(pub String);

pub(super) struct Metrics(pub String);

pub(super) struct Plain(pub &'static str);

/// A file that a game has written. The ending of its name gives its type.
pub(super) struct Report {
    pub name: String,
    pub body: Body,
}

pub(super) struct Download {
    pub bytes: u64,
    pub body: Body,
}

type Responses = Vec<(Option<StatusCode>, Described)>;

impl IntoResponse for Svg {
    fn into_response(self) -> Response {
        typed("image/svg+xml", self.0)
    }
}

impl IntoResponse for Plain {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        ([(header::CONTENT_LENGTH, self.bytes)], typed("application/octet-stream", self.body)).into_response()
    }
}

impl IntoResponse for Metrics {
    fn into_response(self) -> Response {
        typed("text/plain; version=0.0.4", self.0)
    }
}

/// Only types that a browser does not run are given, since a report holds what users typed.
impl IntoResponse for Report {
    fn into_response(self) -> Response {
        let media_type = match mime_guess::from_path(&self.name).first() {
            Some(guessed) if guessed == mime::APPLICATION_JSON => guessed,
            Some(guessed) if guessed == mime::TEXT_CSV => mime::TEXT_CSV_UTF_8,
            _ => mime::TEXT_PLAIN_UTF_8,
        };
        typed(media_type.as_ref(), self.body)
    }
}

macro_rules! given_as {
    ($($type:ty => $media_types:expr;)*) => {$(
        impl OperationOutput for $type {
            type Inner = ();

            fn inferred_responses(_: &mut GenContext, _: &mut Operation) -> Responses {
                let content = $media_types.map(|name: &str| (name.to_owned(), described_as(name))).into();
                vec![(Some(StatusCode::Code(200)), Described { description: "Success".into(), content, ..Described::default() })]
            }
        }
    )*};
}

given_as! {
    Svg => ["image/svg+xml"];
    Metrics => ["text/plain"];
    Download => ["application/octet-stream"];
    Plain => ["text/plain"];
    Report => ["application/json", "text/csv", "text/plain"];
}

impl OperationOutput for ApiError {
    type Inner = ();

    fn inferred_responses(context: &mut GenContext, operation: &mut Operation) -> Responses {
        let refusal = Json::<Refusal<'_>>::operation_response(context, operation).unwrap_or_default();
        let meanings = [
            (4, "Refused. After a 429, try again."),
            (5, "Failed. After a 503, try again, with the same action id."),
        ];
        let described = |(class, meaning): (u16, &str)| {
            (Some(StatusCode::Range(class)), Described { description: meaning.into(), ..refusal.clone() })
        };
        meanings.map(described).into()
    }
}

fn described_as(media_type: &str) -> MediaType {
    let is_json = media_type == mime::APPLICATION_JSON;
    let json_schema = if is_json { json_schema!({}) } else { json_schema!({"type": "string"}) };
    MediaType {
        schema: Some(SchemaObject { json_schema, example: None, external_docs: None }),
        ..MediaType::default()
    }
}

fn typed(media_type: &str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, media_type)], body.into()).into_response()
}
