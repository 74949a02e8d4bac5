//! Moving a whole installation between stores, through a file or a pipe.

mod export;
mod file;
mod import;
mod totals;

pub use export::Export;
pub use import::Import;
