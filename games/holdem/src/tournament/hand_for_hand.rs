//! While the next player out would be the last without a prize, every table finishes its hand before any deals.

use parlor_core::Context;

use crate::state::Field;
use crate::table::Table;
use crate::{Event, Holdem, State};

/// The hands in play when it begins are its first round.
pub(crate) fn begin_or_end(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    let on = usize::from(field.left) == field.terms.prizes.len() + 1 && state.open_tables().count() > 1;
    let changes = on != field.hand_for_hand && (on || !state.has_hand_in_play());
    if changes {
        context.announce(Event::HandForHand { on });
    }
    changes
}

pub(crate) fn begin_round(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    let begins = field.hand_for_hand && !field.round_is_fresh && state.open_tables().all(Table::is_ready);
    if begins {
        context.conceal(Event::RoundBegan);
    }
    begins
}

pub(crate) fn allows(field: &Field, table: &Table) -> bool {
    !field.hand_for_hand || table.may_deal_in_round
}
