//! Runs rooms.

pub mod wire;
