mod open;
mod session;

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
pub(crate) use open::OpenSockets;

use crate::Gateway;
use crate::address::Address;
use crate::error::ApiError;
use crate::origin::own_origin;

/// The library's default is 128 KB for each socket, and frames from clients are small.
const READ_BUFFER_BYTES: usize = 512;

pub(crate) async fn connect(
    State(gateway): State<Arc<Gateway>>,
    Address(address): Address,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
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
