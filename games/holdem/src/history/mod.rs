//! Poker Hand History (PHH) files: reading them, and playing their hands by the table's own rules.
//!
//! ```
//! let file = "variant = 'NT'
//!     antes = [0, 0]
//!     blinds_or_straddles = [0.5, 1]
//!     min_bet = 1
//!     starting_stacks = [100, 100]
//!     actions = ['d dh p1 ????', 'd dh p2 7c2d', 'p2 f']";
//! let hand = parlor_holdem::history::check(file.as_bytes())?.remove(0);
//! assert_eq!(hand.result?.stacks[0].unwrap().to_string(), "100.5");
//! # Ok::<(), parlor_holdem::history::Fault>(())
//! ```

mod amount;
mod file;
mod known_cards;
mod record;
pub(crate) mod replay;
pub(crate) mod stakes;
pub(crate) mod step;

pub use amount::Amount;
pub(crate) use amount::reword;
pub use file::check;

/// One hand of a file, and how it came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its table's name, or `1` in a file of one hand.
    pub name: String,
    pub result: Result<Outcome, Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// In the file's order and units. `None` where the starting stack was unknown.
    pub stacks: Vec<Option<Amount>>,
    /// False when the record stops early. The chips in the pot are then in no stack.
    pub complete: bool,
}

/// Why a file or a hand cannot be played. It may quote the file, so escape it for wherever it is shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(crate) String);

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

/// Enough of the file's text to find it by.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}
