//! The listening socket, and what is printed about it.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Context, ensure};
use parlor_gateway::GatewayConfig;
use tokio::net::{TcpListener, lookup_host};

use super::flags::Serve;
use crate::address;

pub(super) struct Listening {
    wanted: String,
    scheme: &'static str,
    is_for_lan: bool,
    is_alone: bool,
    domain: Option<String>,
    /// The socket, and its address for others, if that is known.
    bound: Option<(std::net::TcpListener, Option<String>)>,
}

impl Listening {
    pub async fn plan(flags: &Serve) -> anyhow::Result<Self> {
        let domain = flags.acme.domain.clone();
        let usual = match domain {
            Some(_) => "0.0.0.0:443",
            None if flags.lan => "0.0.0.0:4000",
            None => "127.0.0.1:4000",
        };
        let wanted = flags.listen.as_deref().unwrap_or(usual);
        if flags.dev {
            let mut addresses =
                lookup_host(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
            ensure!(
                addresses.all(|address| address.ip().is_loopback()),
                "--dev shows secrets, so it listens only on a loopback address such as 127.0.0.1, not on {wanted}"
            );
        }
        let scheme = if flags.tls_cert.is_some() || domain.is_some() { "https" } else { "http" };
        let is_alone = flags.cluster.bus()?.is_none();
        Ok(Self { wanted: wanted.to_owned(), scheme, is_for_lan: flags.lan, is_alone, domain, bound: None })
    }

    /// The first call binds the socket and says so. Later calls give the same socket again.
    pub async fn begin(&mut self, mut config: GatewayConfig) -> anyhow::Result<(TcpListener, GatewayConfig)> {
        let bound = match self.bound.take() {
            Some(bound) => bound,
            None => self.bind(&config).await?,
        };
        let (listener, url) = self.bound.insert(bound);
        config.public_url = config.public_url.or(url.clone());
        Ok((TcpListener::from_std(listener.try_clone()?)?, config))
    }

    async fn bind(&self, config: &GatewayConfig) -> anyhow::Result<(std::net::TcpListener, Option<String>)> {
        let (listener, scheme) = (bind(&self.wanted, "--listen").await?, self.scheme);
        let bound = listener.local_addr()?;
        let url = match &self.domain {
            Some(domain) => address::origin(&format!("https://{domain}:{}", bound.port())).ok(),
            None if self.is_for_lan => address::lan_url(bound)?.map(|url| url.replacen("http", scheme, 1)),
            None => None,
        };
        tracing::info!(address = %bound, version = env!("CARGO_PKG_VERSION"), "serving");
        let public = config.public_url.clone().or(url.clone());
        let public = public.unwrap_or_else(|| format!("{scheme}://{}", reachable(bound)));
        let mut lines = vec![format!("listening on {scheme}://{bound}")];
        lines.extend(config.development.then(|| format!("every seat side by side: {scheme}://{bound}/dev")));
        if let Some(url) = &url {
            let (place, url) =
                if self.is_for_lan { ("on this network", url) } else { ("on the internet", &public) };
            lines.push(format!("{place}: {url}\n{}", address::qr_code(url)?));
        }
        if let Some(tunnel) = &config.tunnel {
            let link = format!("{public}/welcome#{}", tunnel.host_code);
            lines.push(format!("on the internet, for invited guests: {public}"));
            lines.push(format!("your own way in, as the host: {link}\n{}", address::qr_code(&link)?));
        }
        let admin_link = |code| format!("to become the first admin, open: {public}/admin#{code}");
        lines.extend(config.first_admin_code.as_ref().map(admin_link));
        if self.is_alone && !config.development {
            lines
                .extend(config.first_admin_code.is_none().then(|| format!("the admin page: {public}/admin")));
            if bound.ip().is_loopback() && config.public_url.is_none() && url.is_none() {
                lines.push(
                    "only this computer can connect; to let friends in, add --lan or --share".to_owned(),
                );
            }
        }
        // A failure to print is ignored, since the server is of use even when nobody reads its output.
        writeln!(io::stdout(), "{}", lines.join("\n")).ok();
        Ok((listener, url))
    }
}

/// `flag` is the one that sets this address.
pub(super) async fn bind(address: &str, flag: &str) -> anyhow::Result<std::net::TcpListener> {
    let bound = TcpListener::bind(address).await;
    let hint = match (bound.as_ref().map_err(io::Error::kind), address.rsplit_once(':')) {
        (Err(ErrorKind::PermissionDenied), _) => {
            " (a port below 1024 needs root, or the capability CAP_NET_BIND_SERVICE)".to_owned()
        }
        (Err(ErrorKind::AddrInUse), Some((host, _))) => {
            format!(" (stop the program that has this port, or choose another with {flag} {host}:PORT)")
        }
        _ => String::new(),
    };
    Ok(bound.with_context(|| format!("cannot listen on {address}{hint}"))?.into_std()?)
}

/// Browsers refuse the address that stands for every interface.
fn reachable(bound: SocketAddr) -> SocketAddr {
    let ip = if bound.ip().is_unspecified() { IpAddr::V4(Ipv4Addr::LOCALHOST) } else { bound.ip() };
    SocketAddr::new(ip, bound.port())
}
