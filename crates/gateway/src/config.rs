use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parlor_directory::Expiry;

use crate::backups::Backups;
use crate::entrances::{PlainHttp, Tunnel};
use crate::limits::Limit;
use crate::proxy::Proxy;
use crate::screens::Screens;

#[derive(Clone)]
pub struct GatewayConfig {
    /// The origin by which others reach this server, such as `https://games.example.org`.
    pub public_url: Option<String>,
    /// Opens the feed. Without one there is none.
    pub operator_token: Option<String>,
    /// Opens the admins' routes, as an admin's own token does.
    pub admin_token: Option<String>,
    /// With one, a new guest needs it or a room's invitation.
    pub registration_code: Option<String>,
    /// It makes the first admin, once.
    pub first_admin_code: Option<String>,
    /// `None` in a cluster.
    pub backups: Option<Backups>,
    pub tunnel: Option<Tunnel>,
    /// It redirects to `public_url`.
    pub plain_http: Option<PlainHttp>,
    pub expiry: Expiry,
    #[cfg(feature = "tls")]
    pub tls: Option<crate::tls::Tls>,
    /// Set when the server has been told to stop, after which it is not ready.
    pub stopping: Arc<AtomicBool>,
    /// Without it there are only the routes for health and metrics.
    pub serves_players: bool,
    /// Other nodes may change the store.
    pub is_in_cluster: bool,
    pub rate_limits: bool,
    pub limits: Vec<Limit>,
    /// How many files and sockets the system lets this process have.
    pub open_files: usize,
    pub trusted_proxies: Vec<Proxy>,
    /// Sockets are pinged this often, and closed after three beats of silence.
    pub heartbeat: Duration,
    /// How long a new socket has to say hello.
    pub hello_timeout: Duration,
    /// How long a connection has for its TLS handshake, for each request's headers, and to take more of an answer.
    pub header_timeout: Duration,
    /// Whoever makes a room may see all that is in it.
    pub development: bool,
    pub screens: Screens,
    /// The web app's files, by path.
    pub web_file: fn(&str) -> Option<&'static [u8]>,
}

impl Default for GatewayConfig {
    fn default() -> Self {
        Self {
            public_url: None,
            operator_token: None,
            admin_token: None,
            registration_code: None,
            first_admin_code: None,
            backups: None,
            tunnel: None,
            plain_http: None,
            expiry: Expiry::default(),
            #[cfg(feature = "tls")]
            tls: None,
            stopping: Arc::default(),
            serves_players: true,
            is_in_cluster: false,
            rate_limits: true,
            limits: Vec::new(),
            open_files: usize::MAX,
            trusted_proxies: Vec::new(),
            heartbeat: Duration::from_secs(20),
            hello_timeout: Duration::from_secs(10),
            header_timeout: Duration::from_secs(30),
            development: false,
            screens: Screens::default(),
            web_file: |_| None,
        }
    }
}
