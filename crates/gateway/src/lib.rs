//! Who you are, HTTP and WebSocket. It knows no game's rules or types.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod address;
mod error;
mod http;
mod identity;
mod limits;
mod socket;
mod text;
mod wire;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use address::Proxy;
use axum::serve::ListenerExt;
use identity::{Identities, TokenHash};
pub use limits::Limit;
use limits::Limits;
use parlor_host::Host;
use parlor_log::Log;
use socket::OpenSockets;
use tokio::net::TcpListener;

/// How long requests that are under way get to finish when the server stops.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

pub struct GatewayConfig {
    /// The origin by which others reach this server, such as `https://games.example.org`.
    pub public_url: Option<String>,
    /// Opens the feed. Without one there is none.
    pub operator_token: Option<String>,
    /// Without it there are only the routes for health and metrics.
    pub serves_players: bool,
    pub rate_limits: bool,
    pub limits: Vec<Limit>,
    pub trusted_proxies: Vec<Proxy>,
    /// Sockets are pinged this often, and closed after three beats of silence.
    pub heartbeat: Duration,
    /// How long a new socket has to say hello.
    pub hello_timeout: Duration,
    /// The web app's files, by path.
    pub web_file: fn(&str) -> Option<&'static [u8]>,
}

struct Gateway {
    config: GatewayConfig,
    host: Host,
    identities: Identities,
    limits: Limits,
    sockets: OpenSockets,
}

impl Default for GatewayConfig {
    fn default() -> Self {
        Self {
            public_url: None,
            operator_token: None,
            serves_players: true,
            rate_limits: true,
            limits: Vec::new(),
            trusted_proxies: Vec::new(),
            heartbeat: Duration::from_secs(20),
            hello_timeout: Duration::from_secs(10),
            web_file: |_| None,
        }
    }
}

/// Serves until `stop` completes.
pub async fn serve(
    listener: TcpListener,
    host: Host,
    log: Arc<dyn Log>,
    config: GatewayConfig,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    let limits = Limits::new(config.rate_limits, &config.limits);
    let gateway =
        Gateway { config, host, identities: Identities::new(log), limits, sockets: OpenSockets::default() };
    let gateway = Arc::new(gateway);
    let routes = http::routes(gateway.clone()).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let logouts = follow_logouts(gateway.clone());
    let (stopping, stopped) = tokio::sync::oneshot::channel();
    let server = axum::serve(listener, routes).with_graceful_shutdown(async move {
        stop.await;
        gateway.sockets.close_all();
        stopping.send(()).ok();
    });
    let grace = async {
        stopped.await.ok();
        tokio::time::sleep(SHUTDOWN_GRACE).await;
    };
    tokio::select! {
        result = server => result,
        () = grace => Ok(()),
        never = logouts => match never {},
    }
}

/// Someone who logs out at another gateway may have sockets at this one.
async fn follow_logouts(gateway: Arc<Gateway>) -> Infallible {
    let mut news = gateway.host.news();
    loop {
        match news.recv().await {
            Ok(key) => {
                TokenHash::from_key(&key).into_iter().for_each(|token| gateway.sockets.close_for(token))
            }
            // Some were missed, so everyone must show their token again.
            Err(_) => gateway.sockets.close_all(),
        }
    }
}
