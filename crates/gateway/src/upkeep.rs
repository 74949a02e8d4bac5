//! The gateway's work that no request asks for.

use std::convert::Infallible;
use std::future::pending;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::gateway::Gateway;

/// How often the use of tokens is stored, at the least.
const USE_INTERVAL: Duration = Duration::from_mins(1);
const UPLOADS_INTERVAL: Duration = Duration::from_secs(2);

/// The first sweep is early, since a server that runs only on game nights may never reach a later one.
pub(crate) async fn expire_users(gateway: &Gateway) -> Infallible {
    let (accounts, expiry, mut next_sweep) = (&gateway.accounts, gateway.config.expiry, Instant::now());
    loop {
        sleep(USE_INTERVAL.min(expiry.sweep_interval())).await;
        let is_due = next_sweep <= Instant::now();
        let mut outcome =
            accounts.store_uses(if is_due { gateway.sockets.tokens() } else { Vec::new() }).await;
        if is_due && outcome.is_ok() {
            next_sweep = Instant::now() + expiry.sweep_interval();
            outcome = accounts.sweep(expiry).await;
        }
        if let Err(error) = outcome {
            tracing::warn!(%error, "cannot delete unused guests and expired tokens");
        }
    }
}

pub(crate) async fn check_registration(gateway: &Gateway) {
    let flag = gateway.config.registration_code.as_deref();
    if let Err(error) = gateway.administration.note_registration_flag(flag).await {
        tracing::warn!(%error, "cannot store that --registration-code has changed");
    }
    if flag.is_some() && gateway.registration_code().await.is_ok_and(|code| code.as_deref() != flag) {
        tracing::warn!(
            "--registration-code is not in use, because an admin has changed registration in /admin"
        );
    }
}

/// In a cluster, a game may be uploaded at another node.
pub(crate) async fn follow_uploads(gateway: &Gateway) -> Infallible {
    loop {
        sleep(UPLOADS_INTERVAL).await;
        if let Err(error) = gateway.archive.offer_uploads().await {
            tracing::debug!(%error, "cannot read the uploaded games");
        }
    }
}

pub(crate) async fn back_up(gateway: &Gateway) -> Infallible {
    let Some(backups) = &gateway.config.backups else { return pending().await };
    backups.follow_schedule(&gateway.administration).await
}

/// Someone who logs out at another gateway may have sockets at this one.
pub(crate) async fn follow_logouts(gateway: &Gateway) -> Infallible {
    let mut logouts = gateway.node.logouts();
    loop {
        match logouts.recv().await {
            Ok(Some(token)) => gateway.sockets.close_for(token),
            _ => check_every_token(gateway).await,
        }
    }
}

async fn check_every_token(gateway: &Gateway) {
    for token in gateway.sockets.tokens() {
        match gateway.accounts.authenticate(token).await {
            Ok(_) => {}
            Err(error) if error.is_bad_token() => gateway.sockets.close_for(token),
            Err(_) => return gateway.sockets.close_all(),
        }
    }
}
