//! The parts of a request, each refused with a coded error when it is wrong.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use futures_util::StreamExt;
use parlor_host::RoomError;
use parlor_lobby::{RoomId, UserId};
use serde::de::DeserializeOwned;

use crate::Gateway;
pub(super) use crate::address::Address;
use crate::error::ApiError;
use crate::identity::TokenHash;
use crate::limits::Limits;
use crate::wire::parse_object;

/// An oversized body is read this far and thrown away: a client that is cut off while sending never sees its 413.
const MOST_DISCARDED_BYTES: usize = 32 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct Caller {
    pub user: UserId,
    pub token: TokenHash,
}

pub(super) struct Room(pub RoomId);

/// A JSON object. No body at all counts as `{}`.
pub(super) struct Body<T>(pub T);

pub(super) struct Parameters<T>(pub T);

impl FromRequestParts<Arc<Gateway>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Result<Self, ApiError> {
        let token = TokenHash::of(bearer(&parts.headers).ok_or_else(ApiError::unauthorized)?);
        let user = gateway.identities.authenticate(token).await?;
        gateway.limits.requests.spend(&user)?;
        Ok(Self { user, token })
    }
}

impl OptionalFromRequestParts<Arc<Gateway>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Result<Option<Self>, ApiError> {
        match <Self as FromRequestParts<_>>::from_request_parts(parts, gateway).await {
            Err(error) if error.is_unauthorized() => Ok(None),
            caller => caller.map(Some),
        }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Room {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let path = <Path<RoomId> as FromRequestParts<S>>::from_request_parts(parts, state).await;
        path.map(|Path(id)| Self(id)).map_err(|_| RoomError::NotFound.into())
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
        let read = tokio::time::timeout(BODY_TIMEOUT, read_bounded(request, &gateway.limits)).await;
        let bytes = read.map_err(|_| ApiError::malformed("its body did not arrive"))??;
        gateway.limits.check_nesting(&bytes)?;
        parse_object(if bytes.is_empty() { b"{}" } else { &bytes }).map(Self)
    }
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

async fn read_bounded(request: Request, limits: &Limits) -> Result<Vec<u8>, ApiError> {
    let (mut chunks, mut bytes, mut length) = (request.into_body().into_data_stream(), Vec::new(), 0);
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
