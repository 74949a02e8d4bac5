//! HTTP, WebSocket, limits, TLS and the web app's files. It knows no game's rules or types.
//!
//! Internal to Parlor: only what it sends is stable.

mod address;
mod admin_wire;
mod backups;
mod config;
mod entrances;
mod error;
mod gateway;
mod http;
mod limits;
mod listener;
mod metrics;
mod open_sockets;
mod origin;
mod outbox;
mod proxy;
mod readiness;
mod screens;
mod serve;
mod socket;
mod text;
#[cfg(feature = "tls")]
mod tls;
mod upkeep;
mod wire;

pub use axum::http::HeaderName;
pub use backups::Backups;
pub use config::GatewayConfig;
pub use entrances::{Certification, PlainHttp, Tunnel};
pub use limits::Limit;
pub use proxy::Proxy;
pub use screens::Screens;
pub use serve::serve;
pub use text::registration_code;
#[cfg(feature = "tls")]
pub use tls::{Tls, cryptography};
