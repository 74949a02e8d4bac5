mod session;

use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::{self, Operation, ReferenceOr};
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;

use crate::address::Address;
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::origin::own_origin;

/// The library's default is 128 KB for each socket, and frames from clients are small.
const READ_BUFFER_BYTES: usize = 512;

/// A request that is no upgrade is refused later, after its origin and the limits have been checked.
pub(crate) struct Upgrade(Result<WebSocketUpgrade, WebSocketUpgradeRejection>);

pub(crate) async fn connect(
    State(gateway): State<Arc<Gateway>>,
    Address(address): Address,
    headers: HeaderMap,
    Upgrade(upgrade): Upgrade,
) -> Result<Response, ApiError> {
    // Only browsers send an origin, and only they can be made to connect by someone else's page.
    if headers.contains_key(header::ORIGIN)
        && own_origin(&headers, gateway.config.public_url.as_deref()).is_none()
    {
        let message =
            "Pages of other sites may not connect. Behind a proxy, start the server with --public-url.";
        return Err(ApiError::new(StatusCode::FORBIDDEN, "foreign_origin", message));
    }
    let limits = &gateway.limits;
    let shares = [limits.sockets_per_address.take(&address)?, limits.sockets_before_hello.take(&address)?];
    let upgrade = upgrade.map_err(ApiError::malformed)?.read_buffer_size(READ_BUFFER_BYTES);
    let upgrade = upgrade.max_message_size(limits.message_bytes).max_frame_size(limits.message_bytes);
    Ok(upgrade.on_upgrade(|socket| session::run(gateway, socket, shares)))
}

impl<S: Send + Sync> FromRequestParts<S> for Upgrade {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        Ok(Self(WebSocketUpgrade::from_request_parts(parts, state).await))
    }
}

impl OperationInput for Upgrade {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        let description =
            "A WebSocket. The server's frames are the schemas Update, Patch and Notice.".to_owned();
        let switching = ReferenceOr::Item(openapi::Response { description, ..Default::default() });
        operation
            .responses
            .get_or_insert_default()
            .responses
            .insert(openapi::StatusCode::Code(101), switching);
    }
}
