//! How files write amounts. Without a unit, they are whole chips.

use parlor_core::Unit;

use crate::Chips;

#[derive(Clone, Copy)]
pub(super) struct Amounts<'a>(pub Option<&'a Unit>);

impl<'a> Amounts<'a> {
    pub fn symbol(self) -> &'a str {
        self.0.map_or("", |unit| &unit.symbol)
    }

    pub fn signed(self, amount: impl Into<i128>) -> String {
        self.0.unwrap_or(&Unit::default()).number(amount)
    }

    pub fn number(self, amount: Chips) -> String {
        self.signed(amount.0)
    }

    /// A column's heading, which names the unit so that the cells can be plain numbers.
    pub fn heading(self, name: &str) -> String {
        if self.symbol().is_empty() { name.to_owned() } else { format!("{name} ({})", self.symbol()) }
    }

    /// The currency's code, for the signs that trackers know.
    pub fn currency(self) -> Option<&'static str> {
        let known = [("$", "USD"), ("€", "EUR"), ("£", "GBP"), ("₹", "INR")];
        known.into_iter().find(|(symbol, _)| *symbol == self.symbol()).map(|(_, code)| code)
    }

    /// With the sign before it, if that is one which trackers know.
    pub fn for_trackers(self, amount: Chips) -> String {
        self.currency().map_or("", |_| self.symbol()).to_owned() + &self.number(amount)
    }
}
