//! Late entries, rebuys and the add-on.

use parlor_core::{Context, Player, Rejection, Seated};

use super::seating;
use crate::state::Field;
use crate::table::Account;
use crate::{Event, Holdem, State};

/// Those who leave make room for others, so there can be more entries than seats. A place must fit in a byte.
const MOST_ENTRIES: u8 = 250;

/// For someone who was knocked out and left the room, coming back is a rebuy.
pub(crate) fn join(
    state: &State,
    field: &Field,
    seated: Seated,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    let earlier = state.account(seated.player).map(|(_, account)| account);
    match earlier {
        _ if !field.entry_is_open && field.terms.open_levels > 0 => {
            return Err(Rejection::conflict("already_started", "Late entry to the tournament has closed.")
                .with("reason", "entry_closed"));
        }
        _ if !field.entry_is_open => {
            return Err(Rejection::conflict("already_started", "The tournament has already started."));
        }
        Some(account) if check_rebuy(field, account).is_err() => {
            return Err(Rejection::conflict(
                "already_started",
                "You are out of this tournament, and can only watch.",
            )
            .with("reason", "knocked_out"));
        }
        None if field.entries >= MOST_ENTRIES => {
            return Err(Rejection::conflict(
                "room_full",
                "The tournament has had as many entries as it can take.",
            ));
        }
        _ => {}
    }
    if !state.has_several_tables() {
        context.announce(Event::SatDown { seat: seated.seat, player: seated.player });
    }
    enter(state, field, seated, earlier.is_some(), context);
    Ok(())
}

pub(crate) fn may_rebuy(state: &State, field: &Field, player: Player) -> Result<(), Rejection> {
    let (_, account) = state.account(player).ok_or_else(not_busted)?;
    check_rebuy(field, account)
}

pub(crate) fn enter(
    state: &State,
    field: &Field,
    seated: Seated,
    rebuy: bool,
    context: &mut Context<Holdem>,
) {
    let (Seated { player, seat }, chips) = (seated, state.options().stack);
    if state.has_several_tables() {
        seating::seat_newcomer(state, player, context);
    }
    context.announce(Event::Entered { player, seat, chips, paid: field.price_of_entry(chips), rebuy });
}

pub(crate) fn add_on(state: &State, field: &Field, player: Player) -> Result<Event, Rejection> {
    let refusal = |message| Rejection::forbidden("no_add_on", message);
    let add_on = field.terms.add_on.ok_or_else(|| refusal("This tournament has no add-on."))?;
    let period = field.period();
    match state.account(player) {
        _ if !(field.entry_is_open && period.is_break && period.level == field.terms.open_levels) => {
            Err(refusal("The add-on is offered only in its break."))
        }
        Some((_, account)) if account.entry.has_added_on => Err(refusal("You have taken your add-on.")),
        Some((table, account)) if !account.is_out() && table.live_seat(player).is_none() => {
            Ok(Event::AddedOn { player, chips: add_on.chips, paid: add_on.price })
        }
        _ => Err(refusal("You can take the add-on between hands, while you have chips.")),
    }
}

pub(super) fn check_rebuy(field: &Field, account: &Account) -> Result<(), Rejection> {
    if !field.entry_is_open || field.terms.rebuys == 0 {
        Err(Rejection::forbidden("tournament", "This tournament takes no rebuys now."))
    } else if !account.is_out() || !account.stack.is_zero() {
        Err(not_busted())
    } else if account.entry.rebuys >= field.terms.rebuys {
        Err(Rejection::forbidden("no_rebuys_left", "You have used all of your rebuys."))
    } else {
        Ok(())
    }
}

fn not_busted() -> Rejection {
    Rejection::forbidden("not_busted", "You can rebuy only after losing all of your chips.")
}
