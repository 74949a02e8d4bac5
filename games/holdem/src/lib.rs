//! No-limit Texas hold'em and pot-limit Omaha for two to ten, as a cash game or a tournament.
//!
//! `hand` is one hand from the blinds to the pots, and does not know where its cards come from.
//! `table` is all that outlasts a hand: who sits where, the moving blinds, the deck and the clock.

mod action;
mod bots;
mod cards;
mod chips;
mod deals;
mod digest;
mod equity;
mod event;
mod game;
mod hand;
pub mod history;
mod options;
mod ranking;
mod reports;
mod seat_set;
mod table;
mod view;

pub use action::{Action, Ahead, Question, Timer};
pub use cards::{Board, Card, Deck, HoleCards, NotACard};
pub use chips::Chips;
pub use deals::{Audit, AuditError};
pub use digest::Digest;
pub use equity::Equity;
pub use event::{Event, Positions, Post, StartingStack};
pub use hand::Move;
pub use options::{Options, Stakes, Tournament, Variant};
pub use ranking::{BestHand, Category};
pub use table::{ChipRequest, Phase, State};
pub use view::{Involvement, Level, SeatView, Standing, View};

/// The game. Its rules are the `Game` implementation in `game`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holdem;
