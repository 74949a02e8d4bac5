//! Moving a whole installation between stores, through a file or a pipe.

mod export;
mod file;
mod import;

use std::fmt;

pub use export::Export;
use file::Item;
pub use import::Import;

/// How many things are read, or stored, at a time.
const PAGE: usize = 500;

#[derive(Default)]
struct Totals {
    rooms: u64,
    records: u64,
    values: u64,
}

impl Totals {
    fn count(&mut self, item: &Item) {
        match item {
            Item::Room { .. } => self.rooms += 1,
            Item::Record { .. } => self.records += 1,
            Item::Value { .. } => self.values += 1,
            Item::End => {}
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "rooms: {}, records: {}, keyed values: {}", self.rooms, self.records, self.values)
    }
}
