//! A game is a pure state machine: state and an input decide events, and state is a fold of events.
//!
//! Implement [`Game`], and check it with [`testkit::Check`]. Nothing here does I/O or reads a clock.
//!
//! Most examples in these docs play `Race`. Two players take turns to add 1, 2 or 3 to a total, and whoever
//! brings it to the target wins. Either may also make a secret prediction. `ANN` has seat 0, and `BOB` seat 1.

mod about;
mod audience;
mod bot;
mod buffer;
mod context;
#[doc(hidden)]
pub mod csv;
mod daily;
#[doc(hidden)]
pub mod doc_example;
mod fork;
mod game;
mod ids;
mod note;
mod offer;
mod phrase;
mod random;
mod rejection;
mod report;
mod schema;
mod scoresheet;
mod search;
mod simulation;
mod table;
pub mod testkit;
mod time;
#[doc(hidden)]
pub mod transcript;
#[doc(hidden)]
pub mod transfers;
#[doc(hidden)]
pub mod typescript;

pub use about::About;
pub use audience::{Audience, Viewer};
pub use bot::{Bot, Bots, RandomBot, Turn};
pub use context::Context;
pub use daily::DailyResult;
pub use fork::Fork;
pub use game::{Data, Game, GameInfo, Input, NoOptions, Seats};
pub use ids::{Player, Seat, Seated, Seq};
#[doc(hidden)]
pub use note::Note;
pub use note::{ChatRule, GameResult, TeamResult};
pub use offer::{Offer, Offers};
#[doc(hidden)]
pub use phrase::Phrase;
pub use random::{Random, Seed};
pub use rejection::{Rejection, RejectionKind};
/// Another name for [`ViewerHistory`].
#[doc(no_inline)]
pub use report::ViewerHistory as Recollection;
pub use report::{HandOver, Report, Reports, ViewerHistory};
pub use schema::Schema;
pub use scoresheet::{Score, Scoresheet, Unit};
pub use search::{Sample, SearchBot};
pub use simulation::Simulation;
pub use table::Table;
pub use time::{Due, TimerChange, Timestamp};
