use std::convert::Infallible;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use parlor_host::{Archive, Handles};
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep};

use crate::address::ThroughTunnel;
use crate::config::GatewayConfig;
use crate::gateway::Gateway;
use crate::listener::Entrance;
use crate::{entrances, http, listener, metrics, upkeep};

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
    let (routes, config) = (http::routes(gateway.clone()), &gateway.config);
    if config.serves_players {
        upkeep::check_registration(&gateway).await;
    }
    let tunnel =
        config.tunnel.as_ref().map(|it| (&*it.listener, routes.clone().layer(Extension(ThroughTunnel))));
    let plain = config.plain_http.as_ref().zip(config.public_url.clone());
    let plain = plain.map(|(plain, origin)| (&*plain.listener, plain.routes(origin)));
    let outcome = tokio::select! {
        outcome = stop => outcome,
        never = metrics::keep_up() => match never {},
        never = listener::accept(listener, Entrance::Main, routes, &gateway) => match never {},
        never = accept_if_any(tunnel, Entrance::Tunnel, &gateway) => match never {},
        never = accept_if_any(plain, Entrance::PlainHttp, &gateway) => match never {},
        never = upkeep::follow_uploads(&gateway), if config.is_in_cluster => match never {},
        never = upkeep::back_up(&gateway) => match never {},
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

async fn accept_if_any(
    wanted: Option<(&std::net::TcpListener, Router)>,
    entrance: Entrance,
    gateway: &Gateway,
) -> Infallible {
    match wanted.map(|(listener, routes)| (entrances::for_tokio(listener), routes)) {
        Some((Ok(listener), routes)) => return listener::accept(listener, entrance, routes, gateway).await,
        Some((Err(error), _)) => tracing::error!(%error, "cannot use the server's second listener"),
        None => {}
    }
    pending().await
}
