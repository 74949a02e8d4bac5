//! Games that are written in JavaScript, run by QuickJS: see docs/scripts.md.
//!
//! A script changes a state in place, and the record stores the changes as events. So a room is folded and shown
//! without running any JavaScript. Internal to Parlor: only what it stores and sends is stable.

mod changes;
mod data;
mod effects;
mod fault;
mod from_js;
mod interpreter;
mod library;
mod local;
mod manifest;
mod module;
mod offers;
mod package;
mod rules;
mod running;
mod state;
mod step;
pub mod testkit;
mod words;

pub use library::Library;
pub use local::{Match, Move, Saved, Stop};
pub use package::{Files, Package};
