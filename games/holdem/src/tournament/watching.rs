//! Choosing which of several tables to look at.

use parlor_core::{Audience, Context, Player, Rejection, Seated};

use crate::state::Field;
use crate::table::{Table, TableContext};
use crate::{Event, Holdem, State};

/// Each of a table's events names all its viewers. Beyond this many, a new one takes the oldest watcher's place.
const MOST_VIEWERS: usize = 200;

/// What someone who is not playing can choose: the tables, and `None` for the whole field.
pub(crate) fn choices<'a>(
    state: &'a State,
    field: &Field,
    player: Player,
) -> impl Iterator<Item = Option<u8>> + use<'a> {
    let seen = state.table_seen_by(Some(player)).map(Table::id);
    let is_known = seen.is_some() || field.watching_the_field.contains(&player);
    let is_playing = state.account(player).is_some_and(|(_, it)| !it.is_out() && it.left.is_none());
    let has_choice = !is_playing && state.open_tables().count() > 1;
    let all = std::iter::once(None).chain(state.open_tables().map(|table| table.number));
    all.filter(move |choice| has_choice && !(is_known && *choice == seen))
}

pub(crate) fn watch(
    state: &State,
    field: &Field,
    player: Player,
    choice: Option<u8>,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    if !choices(state, field, player).any(|allowed| allowed == choice) {
        let message = "Someone who is not playing can switch to another open table.";
        return Err(Rejection::forbidden("cannot_watch", message));
    }
    let table = choice.and_then(|number| state.table(number));
    if let Some(full) = table.filter(|table| table.viewers.len() >= MOST_VIEWERS) {
        let is_watcher = |viewer: &&Player| full.ledger.seated().all(|(_, it)| it.player != **viewer);
        full.viewers.iter().find(is_watcher).into_iter().for_each(|oldest| look_at(*oldest, None, context));
    }
    look_at(player, table, context);
    Ok(())
}

pub(super) fn look_at(player: Player, table: Option<&Table>, context: &mut Context<Holdem>) {
    context.tell(player, Event::Viewing { player, table: table.map(Table::id) });
    table.into_iter().for_each(|table| repeat_commitments(table, Audience::Only(player), context));
}

/// A new viewer needs these to check the table's next deal.
pub(super) fn repeat_commitments(table: &Table, audience: Audience, context: &mut Context<Holdem>) {
    let Some(commitment) = table.shoe.next_commitment else { return };
    let (hand, mut context) = (table.hand_number + 1, TableContext::new(table, context));
    context.emit(audience.clone(), Event::SeedCommitted { hand, commitment, table: table.number });
    for &(Seated { player, seat }, entropy) in &table.shoe.entropy {
        context.emit(audience.clone(), Event::EntropyAdded { seat, player, hand, entropy });
    }
}
