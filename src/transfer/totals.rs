use std::fmt;

use super::file::Item;

/// How many things are read, or stored, at a time.
pub const PAGE: usize = 500;

#[derive(Default)]
pub struct Totals {
    rooms: u64,
    records: u64,
    values: u64,
}

impl Totals {
    pub fn count(&mut self, item: &Item) {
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
