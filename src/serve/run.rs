//! Starting a server, and stopping it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use parlor_directory::{Administration, Expiry, secret};
use parlor_gateway::{Backups, GatewayConfig, Screens};
use parlor_host::{Host, HostConfig};
use parlor_log::SqliteLog;
use tokio::runtime::{Builder, Runtime};

use super::flags::Serve;
use super::listening::Listening;
use super::share::Share;
use crate::catalog::Games;

static WEB_APP: Dir<'_> = include_dir!("$PARLOR_WEB_FILES");

impl Serve {
    pub fn runtime(&self) -> io::Result<Runtime> {
        let all_but_the_logs =
            || std::thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
        let threads = self.threads.map_or_else(all_but_the_logs, usize::from);
        // The scheduler for many threads runs the last task that was woken first, which splits up a room's updates.
        let mut builder =
            if threads == 1 { Builder::new_current_thread() } else { Builder::new_multi_thread() };
        builder.worker_threads(threads).enable_all().build()
    }

    pub async fn run(self, games: &Games) -> anyhow::Result<()> {
        let (mut listening, gateway) = (Listening::plan(&self).await?, self.gateway_config(games)?);
        let games = games.with_flags(&self.game_flags, self.dev)?;
        let (signal, stopping) = (stop_signal()?, gateway.stopping.clone());
        let stop = async {
            signal.await;
            tracing::info!("stopping");
            stopping.store(true, Ordering::Relaxed);
            tokio::time::sleep(Duration::from_secs(self.stop_delay.into())).await;
        };
        #[cfg(feature = "redis")]
        if let Some(url) = self.cluster.bus()? {
            return self.run_as_node(url, &games, (listening, gateway), self.host_config(), stop).await;
        }
        #[cfg(not(feature = "redis"))]
        anyhow::ensure!(self.cluster.bus()?.is_none(), crate::store::NO_REDIS);
        let archive = games.prepare(Arc::new(SqliteLog::open(&self.data.path)?)).await?;
        let (mut stop, mut gateway) = (std::pin::pin!(stop), gateway);
        let needs_admin = !self.dev && !Administration(archive.directory.clone()).has_admin().await?;
        gateway.first_admin_code = needs_admin.then(|| secret::random_text(26));
        gateway.backups = Some(self.backups());
        #[cfg(feature = "tls")]
        super::acme::start(&self.acme, &self.data.path, &mut gateway).await?;
        let mut share = tokio::select! {
            share = Share::start(&self.share, &mut gateway) => share?,
            () = &mut stop => return Ok(()),
        };
        let (listener, gateway) = listening.begin(gateway).await?;
        let handles = Host::start(archive.clone(), self.host_config());
        let until_the_end = async {
            tokio::select! {
                () = stop => Ok(()),
                Some(failure) = async { Some(share.as_mut()?.failure().await) } => Err(failure),
            }
        };
        let outcome = parlor_gateway::serve(listener, handles, archive, gateway, until_the_end).await;
        if let Some(share) = share {
            share.end().await;
        }
        outcome
    }

    fn backups(&self) -> Backups {
        let folder = self.backup_dir.clone().unwrap_or_else(|| self.data.path.join("backups"));
        Backups::new(self.data.path.clone(), folder, |data, file| {
            SqliteLog::back_up(data, file).map_err(|error| error.to_string())
        })
    }

    fn host_config(&self) -> HostConfig {
        let config = HostConfig { keep_finished: self.keep_finished, ..HostConfig::default() };
        if self.no_rate_limits { HostConfig { most_members: usize::MAX, ..config } } else { config }
    }

    fn gateway_config(&self, games: &Games) -> anyhow::Result<GatewayConfig> {
        #[cfg(not(feature = "tls"))]
        anyhow::ensure!(
            self.tls_cert.is_none() && self.acme.domain.is_none(),
            "this program was built without Parlor's feature `tls`"
        );
        Ok(GatewayConfig {
            public_url: self.public_url.clone(),
            operator_token: self.operator_token.clone(),
            admin_token: self.admin_token.clone(),
            registration_code: self.registration_code.clone(),
            expiry: Expiry {
                unused_guests: self.keep_unused_guests.unwrap_or(Expiry::default().unused_guests),
                tokens: self.expire_tokens,
            },
            #[cfg(feature = "tls")]
            tls: match self.tls_cert.clone().zip(self.tls_key.clone()) {
                Some((chain, key)) => {
                    Some(parlor_gateway::Tls::load(chain, key).map_err(anyhow::Error::msg)?)
                }
                None => None,
            },
            rate_limits: !self.no_rate_limits,
            limits: self.limits.clone(),
            open_files: raise_open_files(),
            trusted_proxies: self.trusted_proxies.clone(),
            development: self.dev,
            screens: Screens { compiled: games.screens.clone(), folder: self.tables.clone() },
            // The built-in scripts are served only as games' files, in their sandbox.
            web_file: |path| {
                WEB_APP.get_file(path).filter(|it| !it.path().starts_with("built-in")).map(|it| it.contents())
            },
            ..GatewayConfig::default()
        })
    }
}

/// Each socket is an open file, and systems start a process with as few as 256.
fn raise_open_files() -> usize {
    let raised = rlimit::increase_nofile_limit(u64::MAX);
    let raised = raised.inspect_err(|error| tracing::warn!(%error, "cannot raise the limit on open files"));
    raised.ok().and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX)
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
