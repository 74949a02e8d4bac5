use std::sync::Arc;
use std::time::Duration;

use parlor_host::{Archive, Handles};
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep};

use crate::config::GatewayConfig;
use crate::gateway::Gateway;
use crate::{http, listener, metrics, upkeep};

/// How long requests that are under way get to finish when the server stops.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// Serves until `stop` completes, and gives its result.
pub async fn serve<T>(
    listener: TcpListener,
    handles: Handles,
    archive: Archive,
    config: GatewayConfig,
    stop: impl Future<Output = T>,
) -> T {
    let gateway = Arc::new(Gateway::new(handles, archive, config));
    let outcome = tokio::select! {
        outcome = stop => outcome,
        never = metrics::keep_up() => match never {},
        never = listener::accept(listener, http::routes(gateway.clone()), &gateway) => match never {},
        never = upkeep::follow_logouts(&gateway) => match never {},
        never = upkeep::expire_users(&gateway), if gateway.config.serves_players => match never {},
    };
    gateway.sockets.close_all();
    // Each connection and each socket holds the gateway until it has closed.
    let deadline = Instant::now() + SHUTDOWN_GRACE;
    while Arc::strong_count(&gateway) > 1 && Instant::now() < deadline {
        sleep(Duration::from_millis(10)).await;
    }
    outcome
}
