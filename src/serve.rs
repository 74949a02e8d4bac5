use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::BoolishValueParser;
use include_dir::{Dir, include_dir};
use parlor_gateway::{Expiry, GatewayConfig, Tls};
use parlor_host::{Host, HostConfig, Node, Tables};
use parlor_log::{Log, SqliteLog, pace};
use tokio::net::{TcpListener, lookup_host};
use tokio::runtime::{Builder, Runtime};

use crate::config::ConfigFile;
use crate::logging::Logging;
use crate::{DataFolder, Games, address, catalog, cluster, fourplay};

static WEB_APP: Dir<'_> = include_dir!("$PARLOR_WEB_FILES");

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    config: ConfigFile,
    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:4000, or 0.0.0.0:4000 with --lan]
    #[arg(long, value_name = "ADDR", env = "PARLOR_LISTEN", value_parser = address::listen_address)]
    listen: Option<String>,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    words: fourplay::Words,
    /// Let phones on the same network in, and print their address and its QR code
    #[arg(long, env = "PARLOR_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// The address in invitations, behind a proxy or a tunnel
    #[arg(long, value_name = "URL", env = "PARLOR_PUBLIC_URL", value_parser = address::origin)]
    public_url: Option<String>,
    /// Serve the feed of public events to whoever has this token, of 16 characters or more
    #[arg(long, value_name = "TOKEN", env = "PARLOR_OPERATOR_TOKEN", hide_env_values = true, value_parser = token)]
    operator_token: Option<String>,
    /// Obey `parlor admin` from whoever has this token, of 16 characters or more
    #[arg(long, value_name = "TOKEN", env = "PARLOR_ADMIN_TOKEN", hide_env_values = true, value_parser = token)]
    admin_token: Option<String>,
    /// Close registration: a newcomer needs this code, of 8 characters or more, or a room's invitation
    #[arg(long, value_name = "CODE", env = "PARLOR_REGISTRATION_CODE", hide_env_values = true, value_parser = code)]
    registration_code: Option<String>,
    /// Speak HTTPS with the certificate chain in this PEM file, which is read again when it changes
    #[arg(long, value_name = "FILE", env = "PARLOR_TLS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, as PEM
    #[arg(long, value_name = "FILE", env = "PARLOR_TLS_KEY", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// When told to stop, fail /readyz but serve on for this long, so that a load balancer can turn away
    #[arg(long, value_name = "SECONDS", env = "PARLOR_STOP_DELAY", default_value_t = 0)]
    stop_delay: u16,
    #[command(flatten)]
    pub logging: Logging,
    #[command(flatten)]
    cluster: cluster::Flags,
    /// Delete rooms this many days after they finish [default: never]
    #[arg(long, value_name = "DAYS", env = "PARLOR_KEEP_FINISHED", value_parser = days)]
    keep_finished: Option<Duration>,
    /// Delete a guest who never entered a room after this many days without use [default: 90]
    #[arg(long, value_name = "DAYS", env = "PARLOR_KEEP_UNUSED_GUESTS", value_parser = days)]
    keep_unused_guests: Option<Duration>,
    /// End a token after this many days without use; a guest then loses their seats and history [default: never]
    #[arg(long, value_name = "DAYS", env = "PARLOR_EXPIRE_TOKENS", value_parser = days)]
    expire_tokens: Option<Duration>,
    /// Threads for sockets and rooms [default: one for each core but the log's]
    #[arg(long, value_name = "N", env = "PARLOR_THREADS", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Change a limit, as in chat=20/2 or name-chars=60
    #[arg(long = "limit", value_name = "NAME=VALUE", env = "PARLOR_LIMIT", value_delimiter = ',')]
    limits: Vec<parlor_gateway::Limit>,
    /// Believe X-Forwarded-For from this address or network
    #[arg(long = "trusted-proxy", value_name = "CIDR", env = "PARLOR_TRUSTED_PROXY", value_delimiter = ',')]
    trusted_proxies: Vec<parlor_gateway::Proxy>,
    /// Lift every limit on rates and counts
    #[arg(long, env = "PARLOR_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Add the page /dev, with every seat side by side and nothing hidden; only on a loopback address
    #[arg(long, conflicts_with_all = ["lan", "public_url", "bus"])]
    dev: bool,
    /// A folder of web tables, each named GAME.js, which are read at each request
    #[arg(long, value_name = "DIR", env = "PARLOR_TABLES", value_parser = folder)]
    tables: Option<PathBuf>,
}

impl Serve {
    pub fn runtime(&self) -> io::Result<Runtime> {
        let all_but_the_logs =
            || std::thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
        let threads = self.threads.map_or_else(all_but_the_logs, usize::from);
        // The scheduler for many threads runs the last task that was woken first, which parts a room's updates.
        let mut builder =
            if threads == 1 { Builder::new_current_thread() } else { Builder::new_multi_thread() };
        builder.worker_threads(threads).on_thread_park(pace::nap_if_busy).enable_all().build()
    }

    pub async fn run(self, games: &Games) -> anyhow::Result<()> {
        // Each socket is an open file, and systems start a process with as few as 256.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let wanted =
            self.listen.as_deref().unwrap_or(if self.lan { "0.0.0.0:4000" } else { "127.0.0.1:4000" });
        if self.dev {
            let mut addresses =
                lookup_host(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
            ensure!(
                addresses.all(|address| address.ip().is_loopback()),
                "--dev shows secrets, so it listens only on a loopback address such as 127.0.0.1, not on {wanted}"
            );
        }
        let tls = self.tls_cert.zip(self.tls_key).map(|(chain, key)| Tls::load(chain, key));
        let tls = tls.transpose().map_err(anyhow::Error::msg)?;
        let scheme = if tls.is_some() { "https" } else { "http" };
        let words = self.words.load()?;
        let redis = self.cluster.connect().await?;
        let log: Arc<dyn Log> = match &redis {
            Some(redis) => redis.clone(),
            None => Arc::new(SqliteLog::open(&self.data.path)?),
        };
        catalog::ensure_secret(&*log).await?;
        let catalog = games.load(&*log, words).await?;
        let listener =
            TcpListener::bind(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
        let bound = listener.local_addr()?;
        let lan_url = if self.lan { address::lan_url(bound)? } else { None };
        let lan_url = lan_url.map(|url| url.replacen("http", scheme, 1));
        let stop = stop_signal()?;
        let mut host_config = HostConfig {
            keep_finished: self.keep_finished,
            development: self.dev,
            tables: Tables { compiled: games.tables.clone(), folder: self.tables },
            ..HostConfig::default()
        };
        if self.no_rate_limits {
            host_config.most_members = usize::MAX;
        }
        let roles = self.cluster.roles(&catalog)?;
        let serves_players = roles.gateway;
        let (host, node) = match redis {
            Some(redis) => {
                let catalog = if roles.games { catalog.with_services(redis.redis()) } else { catalog };
                let node = Node::join(redis, catalog, host_config, roles)
                    .await
                    .context("cannot join the cluster")?;
                (node.host().clone(), Some(node))
            }
            None => (Host::start(log.clone(), catalog, host_config), None),
        };
        let stopping = Arc::<AtomicBool>::default();
        let stop = async {
            stop.await;
            tracing::info!("stopping");
            stopping.store(true, Ordering::Relaxed);
            tokio::time::sleep(Duration::from_secs(self.stop_delay.into())).await;
            if let Some(node) = node {
                node.drain().await;
            }
        };

        tracing::info!(address = %bound, version = env!("CARGO_PKG_VERSION"), "serving");
        // The server is of use even when nobody reads its output.
        writeln!(io::stdout(), "listening on {scheme}://{bound}").ok();
        if self.dev {
            writeln!(io::stdout(), "every seat side by side: {scheme}://{bound}/dev").ok();
        }
        if let Some(url) = &lan_url {
            writeln!(io::stdout(), "on this network: {url}\n{}", address::qr_code(url)?).ok();
        }
        let config = GatewayConfig {
            public_url: self.public_url.or(lan_url),
            operator_token: self.operator_token,
            admin_token: self.admin_token,
            registration_code: self.registration_code,
            expiry: Expiry {
                unused_guests: self.keep_unused_guests.unwrap_or(Expiry::default().unused_guests),
                tokens: self.expire_tokens,
            },
            tls,
            stopping: stopping.clone(),
            serves_players,
            rate_limits: !self.no_rate_limits,
            limits: self.limits,
            trusted_proxies: self.trusted_proxies,
            web_file: |path| WEB_APP.get_file(path).map(|file| file.contents()),
            ..GatewayConfig::default()
        };
        parlor_gateway::serve(listener, host, log, config, stop).await;
        Ok(())
    }
}

fn token(text: &str) -> Result<String, &'static str> {
    let is_fit = text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_fit.then(|| text.to_owned()).ok_or("use 16 or more ASCII characters, without spaces")
}

/// Phones curl quotes and compose accents in their own ways, and a code must match whoever types it.
fn code(text: &str) -> Result<String, &'static str> {
    let code = text.trim();
    let is_fit =
        code.len() >= 8 && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -_".contains(&byte));
    is_fit.then(|| code.to_owned()).ok_or("use 8 or more of A-Z, a-z, 0-9, space, - and _")
}

fn folder(text: &str) -> Result<PathBuf, String> {
    std::fs::read_dir(text).map(|_| text.into()).map_err(|error| format!("cannot read that folder: {error}"))
}

fn days(text: &str) -> Result<Duration, String> {
    let span = text.parse().ok().and_then(|days: f64| Duration::try_from_secs_f64(days * 86_400.0).ok());
    span.filter(|span| !span.is_zero()).ok_or_else(|| "give a number of days above 0".to_owned())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()> + use<>> {
    use tokio::signal::unix::{SignalKind, signal};
    // SIGXFSZ would end the process at a limit on the size of files. Once it is handled, the write fails as on a full disk.
    drop(signal(SignalKind::from_raw(25))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()> + use<>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
