//! Habitat: each player holds one clue, and only all of them together point to one space of the map.
//!
//! `puzzle` has the maps, the clues and their files. In `rules`, the board never sees a clue. It asks that
//! clue's keeper, which is the server or the player's own program.

mod action;
mod bot;
mod event;
mod options;
pub mod puzzle;
mod rules;
mod view;

pub use action::{Action, Spot, Timer};
pub use event::{Colour, Ending, Event, Fault, Finding, Kind, Token};
pub use options::Options;
pub use rules::State;
pub use view::{Presence, SeatView, View, Wait};

/// The game. Its rules are the `Game` implementation in `rules`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habitat;
