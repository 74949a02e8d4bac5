//! Rock-paper-scissors. It is the smallest game with a secret, so read it to learn the `Game` trait.

mod bots;
mod rules;
mod types;

pub use types::{Action, Event, Hand, Options, Round, State, Timer, View};

/// The game. Its rules are the `Game` implementation in `rules`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rps;
