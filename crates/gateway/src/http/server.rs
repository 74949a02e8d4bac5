use axum::Json;
use parlor_host::RoomError;
use qrcode::QrCode;
use qrcode::render::svg;

use super::App;
use super::answers::{Metrics, Svg};
use super::extract::{Body, Caller};
use crate::error::ApiError;
use crate::wire::{Games, ServerInfo, Text};

const MOST_QR_BYTES: usize = 400;

pub(super) async fn info(app: App) -> Json<ServerInfo> {
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        public_url: app.config.public_url.clone(),
        dev: app.host.is_in_development(),
        tables: app.host.tables().games().await,
    })
}

pub(super) async fn games(app: App) -> Json<Games> {
    Json(Games { games: app.host.games() })
}

pub(super) async fn qr_code(_: Caller, Body(Text { text }): Body<Text>) -> Result<Svg, ApiError> {
    let code = (text.len() <= MOST_QR_BYTES).then(|| QrCode::new(text).ok()).flatten();
    let code = code.ok_or_else(|| {
        ApiError::invalid("too_long", format!("A QR code holds up to {MOST_QR_BYTES} bytes."))
    })?;
    Ok(Svg(code.render::<svg::Color<'_>>().build()))
}

pub(super) async fn readiness(app: App) -> Result<&'static str, ApiError> {
    if app.host.is_ready() { Ok("ok\n") } else { Err(RoomError::Unavailable.into()) }
}

pub(super) async fn metrics(app: App) -> Metrics {
    let metrics = [
        (
            "parlor_records_total",
            "counter",
            "Records stored by live rooms since the start.",
            app.host.records_stored(),
        ),
        ("parlor_rooms_awake", "gauge", "Rooms in memory.", app.host.rooms_awake() as u64),
        ("parlor_sockets", "gauge", "WebSockets that have said hello.", app.sockets.count() as u64),
    ];
    let lines = metrics.map(|(name, kind, help, value)| {
        format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n")
    });
    Metrics(lines.concat())
}
