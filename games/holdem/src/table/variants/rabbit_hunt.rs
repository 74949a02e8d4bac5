//! The cards that would have come. They are the deck's real next cards, and change nothing.

use parlor_core::{Rejection, Seated};

use crate::Event;
use crate::table::context::TableContext;
use crate::table::{Phase, Table, dealing};

pub(crate) fn check(table: &Table, seated: Seated) -> Result<(), Rejection> {
    if !table.options.rabbit_hunt {
        return Err(Rejection::forbidden(
            "no_rabbit_hunt",
            "This table does not show the cards that would have come.",
        ));
    }
    let ended_early = table.phase != Phase::InHand && table.hand.next_cards().is_some();
    if !ended_early || !table.holds_hand(seated) || !table.would_have_come[0].is_empty() {
        return Err(Rejection::conflict("stale", "There are no more cards of your hand to see."));
    }
    Ok(())
}

pub(crate) fn show(table: &Table, context: &mut TableContext<'_>) {
    let (mut hand, mut dealt) = (table.hand.clone(), 0);
    while let Some((board, count)) = hand.next_cards() {
        let event = |cards| Event::WouldHaveCome { cards, board };
        let cards = dealing::deal_from_deck(table, dealt, count, event, context);
        hand.apply(&Event::BoardDealt { cards });
        dealt += count;
    }
}
