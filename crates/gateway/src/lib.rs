//! HTTP, WebSocket, limits, TLS and the web app's files. It knows no game's rules or types.
//!
//! Internal to Parlor: only what it sends is stable.

mod address;
mod config;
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

pub use config::GatewayConfig;
pub use limits::Limit;
pub use proxy::Proxy;
pub use screens::Screens;
pub use serve::serve;
#[cfg(feature = "tls")]
pub use tls::{Tls, cryptography};
