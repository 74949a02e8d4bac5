//! Habitat: each player holds one clue, and only all of them together point to one space of the map.
//!
//! `puzzle` is maps, clues and their files. In `rules`, the board knows no clues: it asks their keepers.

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
pub use rules::{Habitat, Presence, State, Wait};
pub use view::{SeatView, View};
