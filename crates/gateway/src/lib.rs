//! Gateway.

pub mod wire;
