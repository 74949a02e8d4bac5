//! Tests for any game: [`Check`] plays it at random and checks the engine's guarantees, and
//! [`Play`] scripts a game so that a rules test reads like one. Both panic on failure.

mod amounts;
mod check;
mod forks;
mod play;
mod witness;

pub use check::Check;
pub use play::Play;

fn json(value: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("game types serialise as JSON")
}

/// A value as it comes back from storage.
fn stored<T: crate::Data>(value: &T) -> T {
    let text = serde_json::to_string(value).expect("game types serialise as JSON");
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{text} does not parse back: {error}"))
}
