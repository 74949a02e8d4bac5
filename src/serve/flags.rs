//! The flags of `serve`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};

use crate::address;
use crate::catalog::GameFlags;
use crate::config::ConfigFile;
use crate::logging::Logging;
use crate::store::DataFolder;

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    config: ConfigFile,
    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:4000; with --lan 0.0.0.0:4000; with --domain 0.0.0.0:443]
    #[arg(long, value_name = "ADDR", env = "PARLOR_LISTEN", value_parser = address::listen_address)]
    pub(super) listen: Option<String>,
    #[command(flatten)]
    pub(super) data: DataFolder,
    #[command(flatten)]
    pub(super) game_flags: GameFlags,
    /// Let phones on the same network in, and print their address and its QR code
    #[arg(long, display_order = 0, env = "PARLOR_LAN", value_parser = BoolishValueParser::new())]
    pub(super) lan: bool,
    /// The address in invitations, behind a proxy or a tunnel
    #[arg(long, value_name = "URL", env = "PARLOR_PUBLIC_URL", value_parser = address::origin)]
    pub(super) public_url: Option<String>,
    /// Serve the feed of public events to whoever has this token, of 16 characters or more
    #[arg(long, value_name = "TOKEN", env = "PARLOR_OPERATOR_TOKEN", hide_env_values = true, value_parser = token)]
    pub(super) operator_token: Option<String>,
    /// Open /admin and `parlor admin` to whoever has this token, of 16 characters or more
    #[arg(long, value_name = "TOKEN", env = "PARLOR_ADMIN_TOKEN", hide_env_values = true, value_parser = token)]
    pub(super) admin_token: Option<String>,
    /// Close registration: a newcomer needs this code, of 8 characters or more, or a room's invitation
    #[arg(long, value_name = "CODE", env = "PARLOR_REGISTRATION_CODE", hide_env_values = true, value_parser = parlor_gateway::registration_code)]
    pub(super) registration_code: Option<String>,
    /// Speak HTTPS with the certificate chain in this PEM file, which is read again when it changes
    #[arg(long, value_name = "FILE", env = "PARLOR_TLS_CERT", requires = "tls_key")]
    pub(super) tls_cert: Option<PathBuf>,
    /// The certificate's private key, as PEM
    #[arg(long, value_name = "FILE", env = "PARLOR_TLS_KEY", requires = "tls_cert")]
    pub(super) tls_key: Option<PathBuf>,
    #[command(flatten)]
    pub(super) acme: AcmeFlags,
    #[command(flatten)]
    pub(super) share: ShareFlags,
    /// Where the backups that /admin schedules are kept [default: the folder `backups` in --data]
    #[arg(long, value_name = "DIR", env = "PARLOR_BACKUP_DIR", conflicts_with = "bus")]
    pub(super) backup_dir: Option<PathBuf>,
    /// When told to stop, fail /readyz but serve on for this long, so that a load balancer can turn away
    #[arg(long, value_name = "SECONDS", env = "PARLOR_STOP_DELAY", default_value_t = 0)]
    pub(super) stop_delay: u16,
    #[command(flatten)]
    pub logging: Logging,
    #[command(flatten)]
    pub(super) cluster: ClusterFlags,
    /// Delete rooms this many days after they finish [default: never]
    #[arg(long, value_name = "DAYS", env = "PARLOR_KEEP_FINISHED", value_parser = days)]
    pub(super) keep_finished: Option<Duration>,
    /// Delete a guest who never entered a room after this many days without use [default: 90]
    #[arg(long, value_name = "DAYS", env = "PARLOR_KEEP_UNUSED_GUESTS", value_parser = days)]
    pub(super) keep_unused_guests: Option<Duration>,
    /// End a token after this many days without use; a guest then loses their seats and history [default: never]
    #[arg(long, value_name = "DAYS", env = "PARLOR_EXPIRE_TOKENS", value_parser = days)]
    pub(super) expire_tokens: Option<Duration>,
    /// Threads for sockets and rooms [default: one for each core but the log's]
    #[arg(long, value_name = "N", env = "PARLOR_THREADS", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Change a limit, as in chat=20/2 or name-chars=60
    #[arg(long = "limit", value_name = "NAME=VALUE", env = "PARLOR_LIMIT", value_delimiter = ',')]
    pub(super) limits: Vec<parlor_gateway::Limit>,
    /// Believe X-Forwarded-For from this address or network
    #[arg(long = "trusted-proxy", value_name = "CIDR", env = "PARLOR_TRUSTED_PROXY", value_delimiter = ',')]
    pub(super) trusted_proxies: Vec<parlor_gateway::Proxy>,
    /// Lift every limit on rates and counts
    #[arg(long, env = "PARLOR_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    pub(super) no_rate_limits: bool,
    /// Add the page /dev, with every seat side by side and nothing hidden; only on a loopback address
    #[arg(long, conflicts_with_all = ["lan", "public_url", "bus"])]
    pub(super) dev: bool,
    /// A folder of web tables, each named GAME.js, which are read at each request
    #[arg(long, value_name = "DIR", env = "PARLOR_TABLES", value_parser = folder)]
    pub(super) tables: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct AcmeFlags {
    /// Serve HTTPS at this name, with a certificate that Parlor gets and renews; this accepts the authority's terms
    #[arg(long, display_order = 0, value_name = "NAME", env = "PARLOR_DOMAIN", value_parser = address::domain)]
    #[arg(conflicts_with_all = ["tls_cert", "lan", "dev", "bus"])]
    pub domain: Option<String>,
    /// Where to answer the authority's challenges, and redirect to HTTPS [default: 0.0.0.0:80]
    #[arg(long, value_name = "ADDR", env = "PARLOR_HTTP_LISTEN", value_parser = address::listen_address)]
    #[arg(requires = "domain")]
    pub http_listen: Option<String>,
    /// The certificate authority's ACME directory [default: Let's Encrypt's]
    #[arg(long, value_name = "URL", env = "PARLOR_ACME_DIRECTORY", requires = "domain")]
    pub acme_directory: Option<String>,
    /// An address at which the authority can reach you
    #[arg(long, value_name = "EMAIL", env = "PARLOR_ACME_EMAIL", requires = "domain")]
    pub acme_email: Option<String>,
}

#[derive(Args)]
pub(super) struct ShareFlags {
    /// Let invited friends in from anywhere, through a tunnel program that you have installed
    #[arg(long, display_order = 0, env = "PARLOR_SHARE", value_parser = BoolishValueParser::new())]
    #[arg(conflicts_with_all = ["dev", "domain", "tls_cert", "lan", "bus"])]
    pub share: bool,
    /// The tunnel program, with {url} or {port} where it should connect [default: cloudflared's quick tunnel]
    #[arg(long, value_name = "COMMAND", env = "PARLOR_TUNNEL_COMMAND", hide_env_values = true)]
    pub tunnel_command: Option<String>,
    /// The header in which that program gives a client's address, in place of any that the client sent
    #[arg(long, value_name = "NAME", env = "PARLOR_TUNNEL_HEADER", requires = "tunnel_command")]
    pub tunnel_header: Option<parlor_gateway::HeaderName>,
}

#[derive(Args)]
#[group(id = "cluster")]
pub(super) struct ClusterFlags {
    /// Keep everything in Redis, and join the other nodes there: redis://… or rediss://…
    #[arg(long, value_name = "URL", env = "PARLOR_BUS", hide_env_values = true)]
    bus: Option<String>,
    /// What this node does [default: all three]
    #[arg(long, value_name = "ROLES", env = "PARLOR_ROLE", value_delimiter = ',')]
    role: Vec<Role>,
    /// The only games that this node carries [default: all]
    #[arg(long, value_name = "IDS", env = "PARLOR_GAMES", value_delimiter = ',', requires = "bus")]
    pub(super) games: Vec<String>,
    /// About how many entries Redis keeps in the feed of public events; 0 for no feed
    #[arg(long, value_name = "N", env = "PARLOR_FEED_LENGTH", default_value_t = 1_000_000)]
    pub(super) feed_length: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Role {
    Gateway,
    Lobby,
    Games,
}

impl ClusterFlags {
    /// `None` for a server on its own.
    pub fn bus(&self) -> anyhow::Result<Option<&str>> {
        let has_all = Role::value_variants().iter().all(|role| self.has(*role));
        ensure!(
            self.bus.is_some() || has_all,
            "a server with only some roles needs --bus, to reach the others"
        );
        ensure!(self.games.is_empty() || self.has(Role::Games), "--games needs the role `games`");
        Ok(self.bus.as_deref())
    }

    pub fn has(&self, role: Role) -> bool {
        self.role.is_empty() || self.role.contains(&role)
    }
}

fn token(text: &str) -> Result<String, &'static str> {
    let is_fit = text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_fit.then(|| text.to_owned()).ok_or("use 16 or more ASCII characters, without spaces")
}

fn folder(text: &str) -> Result<PathBuf, String> {
    std::fs::read_dir(text).map(|_| text.into()).map_err(|error| format!("cannot read that folder: {error}"))
}

fn days(text: &str) -> Result<Duration, String> {
    let span = text.parse().ok().and_then(|days: f64| Duration::try_from_secs_f64(days * 86_400.0).ok());
    span.filter(|span| !span.is_zero()).ok_or_else(|| "give a number of days above 0".to_owned())
}
