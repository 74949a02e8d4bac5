//! Who you are, HTTP and WebSocket. It knows no game's rules or types.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod error;
mod http;
mod identity;
mod limits;
mod socket;
mod text;
mod wire;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use identity::Identities;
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
    pub rate_limits: bool,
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
            rate_limits: true,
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
    let limits = Limits::new(config.rate_limits);
    let gateway =
        Gateway { config, host, identities: Identities::new(log), limits, sockets: OpenSockets::default() };
    let gateway = Arc::new(gateway);
    let routes = http::routes(gateway.clone()).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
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
    }
}
