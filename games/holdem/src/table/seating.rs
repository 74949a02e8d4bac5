//! Joining, leaving, coming back and buying chips.

use parlor_core::{Context, Rejection, Seated};

use super::State;
use crate::{Event, Holdem};

/// A newcomer gets a stack. Someone who returns has the chips that they left with, and may have to rebuy.
pub(crate) fn join(state: &State, seated: Seated, context: &mut Context<Holdem>) -> Result<(), Rejection> {
    let Seated { player, seat } = seated;
    if seat.0 >= state.options.seats || state.ledger.at(seat).is_some() {
        return Err(Rejection::conflict("seat_not_free", "That seat is not free."));
    }
    context.announce(Event::SatDown { seat, player });
    if state.ledger.of(player).is_none() {
        context.announce(buy_in(state, seated)?);
    }
    Ok(())
}

/// The hand folds at once, unless it is all-in.
pub(crate) fn leave(state: &State, Seated { player, seat }: Seated, context: &mut Context<Holdem>) {
    if state.live_seat(player) == Some(seat) && state.hand.able_to_bet.contains(seat) {
        context.announce(Event::Folded { seat, timed_out: false });
    }
    context.announce(Event::StoodUp { seat, player });
}

pub(super) fn sit_in(state: &State, Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    if !state.ledger.at(seat).is_some_and(|account| account.sitting_out) {
        return Err(Rejection::forbidden("not_sitting_out", "You are not sitting out."));
    }
    Ok(Event::SatIn { seat, player })
}

pub(super) fn rebuy(state: &State, seated: Seated) -> Result<Event, Rejection> {
    let has_chips = state.ledger.at(seated.seat).is_none_or(|account| !account.stack.is_zero());
    if has_chips || state.live_seat(seated.player).is_some() {
        return Err(Rejection::forbidden("not_busted", "You can rebuy only after losing all of your chips."));
    }
    buy_in(state, seated)
}

fn buy_in(state: &State, Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    let amount = state.options.stack;
    if !state.ledger.has_room_for(amount) {
        return Err(Rejection::forbidden("too_many_chips", "This table cannot hold any more chips."));
    }
    Ok(Event::BoughtIn { seat, player, amount })
}
