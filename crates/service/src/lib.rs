//! Games that other programs run, over Redis Streams: see docs/services.md.
//!
//! A service only computes. Its rooms' logs, timers, randomness and secrecy stay with Parlor.
//! Internal to Parlor: only what it stores and sends is stable.

mod checks;
mod exchange;
mod protocol;
#[cfg(feature = "redis")]
mod redis;
mod rules;
mod running;
mod service;

pub use exchange::{Exchange, NoServices};
pub use protocol::Manifest;
pub use service::{AWAY, Service};

#[cfg(feature = "redis")]
pub use self::redis::RedisExchange;
