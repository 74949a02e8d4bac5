//! The listening socket, and what is printed about it.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use parlor_gateway::GatewayConfig;
use tokio::net::{TcpListener, lookup_host};

use super::flags::Serve;
use crate::address;

pub(super) struct Listening {
    wanted: String,
    scheme: &'static str,
    is_for_lan: bool,
    /// The socket, and its address on the local network.
    bound: Option<(std::net::TcpListener, Option<String>)>,
}

impl Listening {
    pub async fn plan(flags: &Serve) -> anyhow::Result<Self> {
        let wanted =
            flags.listen.as_deref().unwrap_or(if flags.lan { "0.0.0.0:4000" } else { "127.0.0.1:4000" });
        if flags.dev {
            let mut addresses =
                lookup_host(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
            ensure!(
                addresses.all(|address| address.ip().is_loopback()),
                "--dev shows secrets, so it listens only on a loopback address such as 127.0.0.1, not on {wanted}"
            );
        }
        let scheme = if flags.tls_cert.is_some() { "https" } else { "http" };
        Ok(Self { wanted: wanted.to_owned(), scheme, is_for_lan: flags.lan, bound: None })
    }

    /// The first call binds the socket and says so. Later calls give the same socket again.
    pub async fn begin(&mut self, mut config: GatewayConfig) -> anyhow::Result<(TcpListener, GatewayConfig)> {
        let bound = match self.bound.take() {
            Some(bound) => bound,
            None => self.bind(config.development).await?,
        };
        let (listener, lan_url) = self.bound.insert(bound);
        config.public_url = config.public_url.or(lan_url.clone());
        Ok((TcpListener::from_std(listener.try_clone()?)?, config))
    }

    async fn bind(&self, is_dev: bool) -> anyhow::Result<(std::net::TcpListener, Option<String>)> {
        let Self { wanted, scheme, .. } = self;
        let listener =
            TcpListener::bind(wanted).await.with_context(|| format!("cannot listen on {wanted}"))?;
        let bound = listener.local_addr()?;
        let lan_url = if self.is_for_lan { address::lan_url(bound)? } else { None };
        let lan_url = lan_url.map(|url| url.replacen("http", scheme, 1));
        tracing::info!(address = %bound, version = env!("CARGO_PKG_VERSION"), "serving");
        // A failure to print is ignored, since the server is of use even when nobody reads its output.
        writeln!(io::stdout(), "listening on {scheme}://{bound}").ok();
        if is_dev {
            writeln!(io::stdout(), "every seat side by side: {scheme}://{bound}/dev").ok();
        }
        if let Some(url) = &lan_url {
            writeln!(io::stdout(), "on this network: {url}\n{}", address::qr_code(url)?).ok();
        }
        Ok((listener.into_std()?, lan_url))
    }
}
