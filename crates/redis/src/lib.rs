//! The connection to Redis that the log, the cluster and the services each use.
//!
//! Internal to Parlor.

mod connection;
mod functions;
mod settings;
pub mod testing;

pub use connection::{Redis, RedisError};
pub use functions::Functions;
