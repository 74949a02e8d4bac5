//! One table, between and around its hands.

mod ahead;
mod blinds;
pub(crate) mod buying;
mod context;
pub(crate) mod dealer;
pub(crate) mod dealing;
mod ledger;
pub(crate) mod moves;
pub(crate) mod new_hand;
pub(crate) mod seating;
mod shoe;
mod state;
mod statistics;
pub(crate) mod variants;

pub(crate) use context::TableContext;
pub use ledger::ChipRequest;
pub(crate) use ledger::{Account, Exit};
pub use state::Phase;
pub(crate) use state::Table;
