//! The parts of a request, each refused with a coded error when it is wrong.

use std::sync::Arc;
use std::time::Duration;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::{MediaType, Operation, RequestBody, SchemaObject};
use aide::operation::{ParamLocation, add_parameters, parameters_from_schema, set_body};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use futures_util::StreamExt;
use parlor_directory::TokenHash;
use parlor_host::HostError;
use parlor_lobby::{RoomId, UserId};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::de::DeserializeOwned;

pub(super) use crate::address::Address;
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::limits::{Limits, SMALL_MESSAGE_BYTES};

/// An oversized body is read this far and thrown away: a client that is cut off while sending never sees its 413.
const MOST_DISCARDED_BYTES: usize = 32 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) type App = State<Arc<Gateway>>;

pub(super) struct Caller {
    pub user: UserId,
    pub token: TokenHash,
}

/// For a route that a stranger may use too.
pub(super) struct MaybeCaller(pub Option<UserId>);

/// The parameters in the path.
pub(super) struct Segments<T>(pub T);

pub(super) struct Room(pub RoomId);

/// A JSON object. No body at all counts as `{}`.
pub(super) struct Body<T>(pub T);

pub(super) struct Parameters<T>(pub T);

impl FromRequestParts<Arc<Gateway>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Result<Self, ApiError> {
        let token = TokenHash::of(bearer(&parts.headers).ok_or_else(ApiError::unauthorized)?);
        let user = gateway.accounts.authenticate(token).await?;
        gateway.limits.requests.spend(&user)?;
        Ok(Self { user, token })
    }
}

impl FromRequestParts<Arc<Gateway>> for MaybeCaller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Result<Self, ApiError> {
        match Caller::from_request_parts(parts, gateway).await {
            Err(error) if error.is_unauthorized() => Ok(Self(None)),
            caller => Ok(Self(Some(caller?.user))),
        }
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Segments<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(segments)| Self(segments)).map_err(|_| HostError::NotFound.into())
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Room {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        Segments::from_request_parts(parts, state).await.map(|Segments(id)| Self(id))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Parameters<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        Query::try_from_uri(&parts.uri).map(|Query(parameters)| Self(parameters)).map_err(ApiError::malformed)
    }
}

impl<T: DeserializeOwned> FromRequest<Arc<Gateway>> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, gateway: &Arc<Gateway>) -> Result<Self, ApiError> {
        let (mut parts, body) = request.into_parts();
        let read = tokio::time::timeout(BODY_TIMEOUT, read_bounded(body, &gateway.limits)).await;
        let bytes = read.map_err(|_| ApiError::malformed("its body did not arrive"))??;
        if bytes.len() > SMALL_MESSAGE_BYTES {
            let Address(address) = Address::from_request_parts(&mut parts, gateway).await?;
            gateway.limits.public_work.wait_to_parse(&address).await?;
        }
        gateway.limits.parse(if bytes.is_empty() { b"{}" } else { &bytes }).map(Self)
    }
}

impl OperationInput for Room {}

impl<T> OperationInput for Segments<T> {}

impl OperationInput for Caller {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        needs_token(operation, "user");
    }
}

impl OperationInput for MaybeCaller {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        needs_token(operation, "user");
        operation.security.push(Default::default());
    }
}

impl<T: JsonSchema> OperationInput for Parameters<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        let schema = for_request(context, T::json_schema);
        let parameters = parameters_from_schema(context, schema, ParamLocation::Query);
        add_parameters(context, operation, parameters);
    }
}

impl<T: JsonSchema> OperationInput for Body<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        let required = for_request(context, T::json_schema).get("required").is_some();
        let json_schema = for_request(context, SchemaGenerator::subschema_for::<T>);
        let schema = Some(SchemaObject { json_schema, example: None, external_docs: None });
        let content = [("application/json".to_owned(), MediaType { schema, ..MediaType::default() })].into();
        set_body(context, operation, RequestBody { content, required, ..RequestBody::default() });
    }
}

pub(super) fn needs_token(operation: &mut Operation, scheme: &str) {
    operation.security.push([(scheme.to_owned(), Vec::new())].into());
}

pub(super) fn schema_settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = "/components/schemas".into())
}

/// In a request, a field that may be null may also be left out. The document's own generator is for answers.
fn for_request<T>(context: &mut GenContext, describe: fn(&mut SchemaGenerator) -> T) -> T {
    let mut requests = schema_settings().for_deserialize().into_generator();
    let schema = describe(&mut requests);
    context.schema.definitions_mut().extend(requests.take_definitions(true));
    schema
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

async fn read_bounded(body: axum::body::Body, limits: &Limits) -> Result<Vec<u8>, ApiError> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= MOST_DISCARDED_BYTES.max(limits.message_bytes)
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(ApiError::malformed)?;
        length += chunk.len();
        if length <= limits.message_bytes {
            bytes.extend_from_slice(&chunk);
        }
    }
    if length > limits.message_bytes { Err(limits.too_large()) } else { Ok(bytes) }
}
