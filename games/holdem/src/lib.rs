//! No-limit Texas hold'em and pot-limit Omaha, as a cash game or as a tournament on one table or several.
//!
//! `hand` is one hand from the blinds to the pots, and does not know where its cards come from.
//! `table` is all that outlasts a hand: who sits where, the moving blinds, the deck and the clock.
//! `tournament` is all that concerns the whole field. `requests` and `flow` pass each input and step to one of these.

mod action;
mod bots;
mod cards;
mod chips;
mod deals;
mod digest;
mod equity;
mod event;
mod flow;
mod fork;
mod game;
mod hand;
pub mod history;
mod hosting;
mod low;
mod options;
mod ranking;
mod reports;
mod requests;
mod seat_set;
mod state;
mod table;
mod tournament;
mod view;

pub use action::{Action, Ahead, Question, Timer};
pub use cards::{Board, Card, Deck, HoleCards, NotACard};
pub use chips::Chips;
pub use deals::{Audit, AuditError};
pub use digest::Digest;
pub use equity::Equity;
pub use event::{BombPot, Event, Positions, Post, StartingStack};
pub use hand::Move;
pub use options::{AddOn, BombPots, Options, Stakes, Tournament, Variant};
pub use ranking::{BestHand, Category};
pub use state::{Standing, State, TableSummary, TournamentView};
pub use table::{ChipRequest, Phase};
pub use view::{Involvement, Level, SeatView, View};

/// The game. Its rules are the `Game` implementation in `game`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holdem;
