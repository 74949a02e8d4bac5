use std::sync::atomic::Ordering;

use axum::Json;
use axum::http::StatusCode;
use parlor_host::HostError;
use qrcode::QrCode;
use qrcode::render::svg;
use tokio::task::spawn_blocking;

use super::answers::{Metrics, Plain, Svg};
use super::extract::{App, Body, Caller};
use crate::error::ApiError;
use crate::wire::{Games, ServerInfo, Text};

const MOST_QR_BYTES: usize = 400;

pub(super) async fn info(app: App) -> Json<ServerInfo> {
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        public_url: app.config.public_url.clone(),
        dev: app.config.development,
        tables: app.config.screens.games().await,
    })
}

pub(super) async fn games(app: App) -> Json<Games> {
    Json(Games { games: app.node.games() })
}

pub(super) async fn metrics(app: App) -> Metrics {
    Metrics(crate::metrics::page(&app.node.counts(), app.sockets.count()))
}

pub(super) async fn qr_code(
    app: App,
    caller: Caller,
    Body(Text { text }): Body<Text>,
) -> Result<Svg, ApiError> {
    let draw = move || {
        let code = (text.len() <= MOST_QR_BYTES).then(|| QrCode::new(text).ok())??;
        Some(Svg(code.render::<svg::Color<'_>>().build()))
    };
    let drawn = async { spawn_blocking(draw).await.map_err(|_| HostError::Unavailable) };
    let too_long = || ApiError::invalid("too_long", format!("A QR code holds up to {MOST_QR_BYTES} bytes."));
    app.limits.work.run(&caller.user, drawn).await?.ok_or_else(too_long)
}

pub(super) async fn readiness(app: App) -> Result<Plain, ApiError> {
    let cause = if app.config.stopping.load(Ordering::Relaxed) {
        "The server is stopping."
    } else if !app.node.is_ready() {
        "The server is cut off from its cluster."
    } else if !app.writes.succeeds().await {
        "The server cannot write to its store."
    } else {
        return Ok(Plain("ok\n"));
    };
    Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", cause))
}
