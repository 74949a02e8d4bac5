//! `parlor serve`.

#[cfg(feature = "tls")]
mod acme;
#[cfg(feature = "redis")]
mod cluster;
mod flags;
mod listening;
mod run;
mod share;
pub mod tunnel_keeper;

pub use flags::Serve;
