//! The players take turns to choose the variant of each orbit, which has one hand for each player in its first.

use parlor_core::{Rejection, Seat};

use crate::seat_set::SeatSet;
use crate::table::Table;
use crate::{Event, Variant};

/// Who must choose before the next hand, if the orbit is over.
pub(crate) fn chooser(table: &Table, ready: SeatSet) -> Option<Seat> {
    if table.options.dealers_choice.is_empty() || table.hands_left_in_orbit != Some(0) {
        return None;
    }
    let asked = table.on_the_clock.filter(|seat| ready.contains(*seat));
    asked.or_else(|| ready.after(table.last_chooser.unwrap_or(table.hand.positions.button)))
}

pub(crate) fn choose(table: &Table, seat: Seat, variant: Variant) -> Result<Event, Rejection> {
    if !table.options.dealers_choice.contains(&variant) {
        return Err(Rejection::forbidden("variant_not_allowed", "This table does not play that variant."));
    }
    Ok(Event::VariantChosen { seat, variant, timed_out: false })
}

pub(crate) fn time_out(table: &Table, seat: Seat) -> Event {
    Event::VariantChosen { seat, variant: table.next_variant, timed_out: true }
}
