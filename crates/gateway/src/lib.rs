//! Who you are, HTTP and WebSocket. It knows no game's rules or types.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod address;
mod error;
mod http;
mod identity;
mod limits;
mod listener;
mod origin;
mod readiness;
mod socket;
mod text;
mod tls;
mod wire;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use address::Proxy;
pub use identity::{Expiry, KnownUser, NewPassword, Users};
use identity::{Identities, TokenHash};
pub use limits::Limit;
use limits::Limits;
use parlor_host::Host;
use parlor_log::Log;
use readiness::WriteProbe;
use socket::OpenSockets;
pub use tls::{Tls, cryptography};
use tokio::net::TcpListener;

/// How long requests that are under way get to finish when the server stops.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How often the use of tokens is stored, at the least.
const USE_INTERVAL: Duration = Duration::from_mins(1);

pub struct GatewayConfig {
    /// The origin by which others reach this server, such as `https://games.example.org`.
    pub public_url: Option<String>,
    /// Opens the feed. Without one there is none.
    pub operator_token: Option<String>,
    /// Opens the routes of `parlor admin`. Without one there are none.
    pub admin_token: Option<String>,
    /// With one, a new guest needs it or a room's invitation.
    pub registration_code: Option<String>,
    pub expiry: Expiry,
    pub tls: Option<Tls>,
    /// Set when the server has been told to stop, after which it is not ready.
    pub stopping: Arc<AtomicBool>,
    /// Without it there are only the routes for health and metrics.
    pub serves_players: bool,
    pub rate_limits: bool,
    pub limits: Vec<Limit>,
    pub trusted_proxies: Vec<Proxy>,
    /// Sockets are pinged this often, and closed after three beats of silence.
    pub heartbeat: Duration,
    /// How long a new socket has to say hello.
    pub hello_timeout: Duration,
    /// How long a connection has for its TLS handshake, and for each request's headers.
    pub header_timeout: Duration,
    /// The web app's files, by path.
    pub web_file: fn(&str) -> Option<&'static [u8]>,
}

struct Gateway {
    config: GatewayConfig,
    host: Host,
    identities: Identities,
    limits: Limits,
    sockets: OpenSockets,
    writes: WriteProbe,
}

impl Gateway {
    /// At every gateway.
    fn close_sockets_of(&self, token: TokenHash) {
        self.sockets.close_for(token);
        self.host.tell_gateways(&token.key());
    }
}

impl Default for GatewayConfig {
    fn default() -> Self {
        Self {
            public_url: None,
            operator_token: None,
            admin_token: None,
            registration_code: None,
            expiry: Expiry::default(),
            tls: None,
            stopping: Arc::default(),
            serves_players: true,
            rate_limits: true,
            limits: Vec::new(),
            trusted_proxies: Vec::new(),
            heartbeat: Duration::from_secs(20),
            hello_timeout: Duration::from_secs(10),
            header_timeout: Duration::from_secs(30),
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
    stop: impl Future<Output = ()>,
) {
    let limits = Limits::new(config.rate_limits, &config.limits);
    let gateway = Gateway {
        config,
        host,
        writes: WriteProbe::new(log.clone()),
        identities: Identities::new(log),
        limits,
        sockets: OpenSockets::default(),
    };
    let gateway = Arc::new(gateway);
    tokio::select! {
        () = stop => {}
        never = listener::accept(listener, http::routes(gateway.clone()), &gateway.config) => match never {},
        never = follow_logouts(gateway.clone()) => match never {},
        never = expire_identities(&gateway), if gateway.config.serves_players => match never {},
    }
    gateway.sockets.close_all();
    // Each connection and each socket holds the gateway until it has said its last words.
    let deadline = tokio::time::Instant::now() + SHUTDOWN_GRACE;
    while Arc::strong_count(&gateway) > 1 && tokio::time::Instant::now() < deadline {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// The first sweep is early, since a server that runs only on game nights may never reach a later one.
async fn expire_identities(gateway: &Gateway) -> Infallible {
    let (identities, expiry) = (&gateway.identities, gateway.config.expiry);
    let mut next_sweep = tokio::time::Instant::now();
    loop {
        tokio::time::sleep(USE_INTERVAL.min(expiry.sweep_interval())).await;
        let is_due = next_sweep <= tokio::time::Instant::now();
        let mut outcome =
            identities.store_uses(if is_due { gateway.sockets.tokens() } else { Vec::new() }).await;
        if is_due && outcome.is_ok() {
            next_sweep = tokio::time::Instant::now() + expiry.sweep_interval();
            outcome = identities.sweep(expiry).await;
        }
        if let Err(error) = outcome {
            tracing::warn!(?error, "cannot delete unused guests and expired tokens");
        }
    }
}

/// Someone who logs out at another gateway may have sockets at this one.
async fn follow_logouts(gateway: Arc<Gateway>) -> Infallible {
    let mut news = gateway.host.news();
    loop {
        match news.recv().await.ok().as_deref().and_then(TokenHash::from_key) {
            Some(token) => gateway.sockets.close_for(token),
            // Some news may have been missed.
            None => {
                for token in gateway.sockets.tokens() {
                    match gateway.identities.authenticate(token).await {
                        Err(error) if error.is_unauthorized() => gateway.sockets.close_for(token),
                        Err(_) => {
                            gateway.sockets.close_all();
                            break;
                        }
                        Ok(_) => {}
                    }
                }
            }
        }
    }
}
