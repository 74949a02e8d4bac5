use parlor_core::Rejection;

use crate::table::Table;
use crate::{BombPot, Chips, Event};

/// The next hand's boards and ante, if it is a bomb pot.
pub(crate) fn next(table: &Table) -> Option<(BombPot, Chips)> {
    let rules = table.options.bomb_pot?;
    let is_due = rules.every > 0 && table.hands_since_bomb_pot + 1 >= rules.every;
    let boards = 1 + u8::from(rules.double_board);
    table.bomb_pot_called.unwrap_or(is_due).then_some((BombPot { boards }, rules.ante))
}

/// Calling off a bomb pot that is due puts it off for one hand.
pub(crate) fn call(table: &Table, on: bool) -> Result<Event, Rejection> {
    if table.options.bomb_pot.is_none() {
        return Err(Rejection::forbidden("no_bomb_pots", "This table does not play bomb pots."));
    }
    if next(table).is_some() == on {
        return Err(Rejection::forbidden("no_change", "That is already so for the next hand."));
    }
    Ok(Event::BombPotCalled { on })
}
