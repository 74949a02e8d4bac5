//! `serve --share`: starting a tunnel program, and learning the public address from what it prints.

use std::collections::VecDeque;
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use parlor_directory::secret;
use parlor_gateway::{GatewayConfig, HeaderName, Tunnel};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::flags::ShareFlags;
use crate::address;
use crate::files::escape_controls;

const CLOUDFLARED: &str = "cloudflared tunnel --no-autoupdate --url {url}";
/// Cloudflare sets it in every request, in place of any that the client sent.
const CLOUDFLARE_HEADER: HeaderName = HeaderName::from_static("cf-connecting-ip");
const PATIENCE: Duration = Duration::from_mins(1);
const LINES_KEPT: usize = 5;
const LONGEST_LINE: u64 = 2000;

pub(super) struct Share {
    keeper: Child,
    output: mpsc::Receiver<String>,
    last_lines: VecDeque<String>,
}

impl Share {
    /// Gives `config` its tunnel and its public address.
    pub async fn start(flags: &ShareFlags, config: &mut GatewayConfig) -> anyhow::Result<Option<Self>> {
        if !flags.share {
            if flags.tunnel_command.is_some() {
                tracing::warn!("the tunnel command is not run without --share");
            }
            return Ok(None);
        }
        let (listener, is_cloudflared) = (TcpListener::bind("127.0.0.1:0")?, flags.tunnel_command.is_none());
        listener.set_nonblocking(true)?;
        ensure!(
            !is_cloudflared || config.public_url.is_none(),
            "cloudflared chooses the address, so leave out --public-url, or give a --tunnel-command"
        );
        let command = flags.tunnel_command.as_deref().unwrap_or(CLOUDFLARED);
        let mut share = Self::run(command, listener.local_addr()?.port())?;
        if config.public_url.is_none() {
            tracing::info!("waiting for the tunnel's address");
            config.public_url = Some(match timeout(PATIENCE, share.address(is_cloudflared)).await {
                Ok(Some(url)) => url,
                Ok(None) => return Err(share.explain("the tunnel did not start")),
                Err(_) => return Err(share.explain("the tunnel printed no https:// address within a minute")),
            });
        }
        let header = if is_cloudflared { Some(CLOUDFLARE_HEADER) } else { flags.tunnel_header.clone() };
        config.tunnel =
            Some(Tunnel { listener: Arc::new(listener), header, host_code: secret::random_text(16) });
        Ok(Some(share))
    }

    /// Completes if the tunnel ends by itself.
    pub async fn failure(&mut self) -> anyhow::Error {
        while self.next_line().await.is_some() {}
        self.explain("the tunnel has ended, so the server stops; nothing is lost")
    }

    pub async fn end(mut self) {
        // Waiting closes the keeper's input first.
        timeout(Duration::from_secs(5), self.keeper.wait()).await.ok();
    }

    fn run(command: &str, port: u16) -> anyhow::Result<Self> {
        ensure!(
            command.contains("{url}") || command.contains("{port}"),
            "--tunnel-command needs {{url}} or {{port}}, for the address to which the tunnel connects"
        );
        let command =
            command.replace("{url}", "http://127.0.0.1:{port}").replace("{port}", &port.to_string());
        let words = shlex::split(&command).context("--tunnel-command has a quote that is not closed")?;
        let mut keeper = Command::new(std::env::current_exe()?);
        // Ctrl-C must not reach the keeper, which has yet to end the tunnel.
        #[cfg(unix)]
        keeper.process_group(0);
        keeper.args(["keep-tunnel", "--"]).args(words).stdin(Stdio::piped());
        let mut keeper = keeper.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (lines, output) = mpsc::channel(64);
        keeper.stdout.take().map(|stream| tokio::spawn(pass_on(stream, lines.clone())));
        keeper.stderr.take().map(|stream| tokio::spawn(pass_on(stream, lines)));
        Ok(Self { keeper, output, last_lines: VecDeque::new() })
    }

    /// cloudflared also prints the addresses of its terms and, in errors, of its API.
    async fn address(&mut self, is_cloudflared: bool) -> Option<String> {
        let is_quick_tunnel =
            |url: &str| url.ends_with(".trycloudflare.com") && !url.starts_with("https://api.");
        loop {
            let line = self.next_line().await?;
            let words = line.split(|letter: char| letter.is_whitespace() || "\"'=,|\\".contains(letter));
            let mut urls = words.filter_map(|it| {
                address::origin(it[it.find("https://")?..].trim_end_matches(['.', ')'])).ok()
            });
            if let Some(url) = urls.find(|url| !is_cloudflared || is_quick_tunnel(url)) {
                return Some(url);
            }
        }
    }

    async fn next_line(&mut self) -> Option<String> {
        let line = self.output.recv().await?;
        tracing::debug!(line, "the tunnel printed");
        if self.last_lines.len() == LINES_KEPT {
            self.last_lines.pop_front();
        }
        self.last_lines.push_back(line.clone());
        Some(line)
    }

    fn explain(&self, what: &str) -> anyhow::Error {
        anyhow!("{what}:\n{}", Vec::from(self.last_lines.clone()).join("\n"))
    }
}

async fn pass_on(stream: impl AsyncRead + Unpin, lines: mpsc::Sender<String>) {
    let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
    while let Ok(1..) = (&mut stream).take(LONGEST_LINE).read_until(b'\n', &mut line).await {
        lines.send(escape_controls(String::from_utf8_lossy(&line).trim_end())).await.ok();
        line.clear();
    }
}
