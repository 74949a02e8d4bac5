//! Fourplay: four players each own a quadrant of the day's board, and swap tiles to make words across all of it.

mod action;
mod board;
mod bot;
mod event;
mod letters;
mod par;
mod reports;
mod rules;
mod scoring;
mod solver;
mod view;
mod word_file;
mod words;

pub use action::{Action, Options, Timer};
pub use board::{Board, Letter, NotABoard, Tile};
pub use event::{Ask, Event, Signal};
pub use rules::State;
pub use scoring::{ScoredWord, Scoring, Word};
pub use view::View;
pub use word_file::Skipped;
pub use words::{NoWords, WordList};

/// The game. Its rules are the `Game` implementation in `rules`.
pub struct Fourplay {
    words: WordList,
    secret: parlor_core::Seed,
    pars: par::ParCache,
}
