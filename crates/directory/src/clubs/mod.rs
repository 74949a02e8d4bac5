//! Storing clubs, and reading their books. The rules are in `parlor_club`.

mod changes;
mod error;
mod games;
mod reading;
mod store;
pub mod wire;

pub use error::ClubError;
pub use reading::NightsCursor;
pub use store::Clubs;
