//! Guests, accounts and their tokens. Callers check what people type before it gets here.

mod admin;
mod devices;
mod error;
mod expiry;
mod passwords;
mod sessions;

pub use error::AccountError;
pub use expiry::Expiry;
pub use sessions::Accounts;
