//! `parlor serve`.

#[cfg(feature = "redis")]
mod cluster;
mod flags;
mod listening;
mod run;

pub use flags::Serve;
