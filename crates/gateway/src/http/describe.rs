//! What each argument and each answer of a handler means in the OpenAPI document.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::HeaderMap;
use axum::response::Response;
use axum::{Extension, Json};
use schemars::JsonSchema;
use serde_json::json;

use super::App;
use super::answers::{Metrics, Relay, Report, Svg};
use super::extract::{Address, Body, Caller, Parameters, Room};
use super::feed::Operator;
use super::openapi::Operation;
use crate::error::ApiError;

pub(super) trait Describe {
    fn describe(_: &mut Operation<'_>) {}
}

/// A handler, all of whose types describe themselves.
pub(super) trait Signature<Arguments> {
    fn describe(operation: &mut Operation<'_>);
}

macro_rules! signature {
    ($($argument:ident),*) => {
        impl<H, F, $($argument: Describe),*> Signature<($($argument,)*)> for H
        where
            H: FnOnce($($argument),*) -> F,
            F: Future<Output: Describe>,
        {
            fn describe(operation: &mut Operation<'_>) {
                $($argument::describe(operation);)*
                F::Output::describe(operation);
            }
        }
    };
}
signature!();
signature!(A);
signature!(A, B);
signature!(A, B, C);
signature!(A, B, C, D);
signature!(A, B, C, D, E);

// These add nothing. A path's parameters are read from the path itself.
impl Describe for App {}
impl Describe for Address {}
impl Describe for HeaderMap {}
impl Describe for Response {}
impl Describe for Room {}
impl<T> Describe for Extension<T> {}
impl<T> Describe for Result<Path<T>, PathRejection> {}

macro_rules! describe {
    ($(impl$(<$inner:ident: $bound:path>)? for $type:ty => |$operation:ident| $body:expr;)*) => {$(
        impl$(<$inner: $bound>)? Describe for $type {
            fn describe($operation: &mut Operation<'_>) {
                $body;
            }
        }
    )*};
}
describe! {
    impl for Caller => |it| it.needs(json!([{"user": []}]));
    impl for Option<Caller> => |it| it.needs(json!([{"user": []}, {}]));
    impl for Operator => |it| it.needs(json!([{"operator": []}]));
    impl<T: JsonSchema> for Body<T> => |it| it.takes::<T>();
    impl<T: JsonSchema> for Parameters<T> => |it| it.takes_query::<T>();
    impl for Result<WebSocketUpgrade, WebSocketUpgradeRejection> => |it| {
        it.responds("101", "A WebSocket. The server's frames are the schemas Update and Notice.")
    };

    impl<T: JsonSchema> for Json<T> => |it| it.gives::<T>();
    impl<T: JsonSchema> for Relay<T> => |it| it.gives::<T>();
    impl for &str => |it| it.gives_as("text/plain", json!({"type": "string"}));
    impl for Metrics => |it| <&str>::describe(it);
    impl for Svg => |it| it.gives_as("image/svg+xml", json!({"type": "string"}));
    impl for Report => |it| {
        it.gives_as("application/json", json!({}));
        it.gives_as("text/csv", json!({"type": "string"}));
        <&str>::describe(it)
    };
    impl<T: Describe> for Result<T, ApiError> => |it| {
        T::describe(it);
        it.may_refuse()
    };
}
