//! Buy-ins, rebuys and top-ups. Each is a request, which may need the host's approval, and is then delivered.

use std::ops::RangeInclusive;

use parlor_core::{Player, Rejection, Seated};

use super::State;
use super::ledger::Account;
use crate::{Chips, Event};

pub(super) fn rebuy(state: &State, seated: Seated) -> Result<Event, Rejection> {
    let account = buyer(state, seated)?;
    if !account.stack.is_zero() || state.live_seat(seated.player).is_some() {
        return Err(Rejection::forbidden("not_busted", "You can rebuy only after losing all of your chips."));
    }
    request(state, seated, state.options.stack)
}

pub(super) fn top_up_range(state: &State, seated: Seated) -> Result<RangeInclusive<Chips>, Rejection> {
    // Chips in the pot still count, so that nobody buys past the limit in the middle of a hand.
    let held = buyer(state, seated)?.stack
        + state.live_seat(seated.player).map_or(Chips::ZERO, |seat| state.hand.paid(seat));
    match state.options.max_stack.excess_over(held).min(state.ledger.room_for_chips()) {
        Chips::ZERO => {
            Err(Rejection::forbidden("stack_is_full", "Your stack is already at the table's limit."))
        }
        room => Ok(Chips(1)..=room),
    }
}

pub(super) fn top_up(state: &State, seated: Seated, amount: Chips) -> Result<Event, Rejection> {
    let allowed = top_up_range(state, seated)?;
    if !allowed.contains(&amount) {
        return Err(Rejection::forbidden(
            "bad_top_up",
            format!("You can add from 1 to {} chips.", allowed.end()),
        ));
    }
    request(state, seated, amount)
}

pub(super) fn request(
    state: &State,
    Seated { player, seat }: Seated,
    amount: Chips,
) -> Result<Event, Rejection> {
    if amount > state.ledger.room_for_chips() {
        return Err(Rejection::forbidden("too_many_chips", "This table cannot hold any more chips."));
    }
    let approved = !state.options.approvals || state.host == Some(player) || !state.has_seated_host();
    if approved && state.live_seat(player).is_none() {
        return Ok(Event::BoughtIn { seat, player, amount });
    }
    Ok(Event::ChipsRequested { seat, player, amount, approved })
}

pub(super) fn answer(state: &State, player: Player, approved: bool) -> Result<Event, Rejection> {
    let waiting = |it: &Account| it.player == player && it.request.is_some_and(|request| !request.approved);
    let seat = state.ledger.seats_where(waiting).iter().next();
    let seat =
        seat.ok_or_else(|| Rejection::forbidden("no_request", "That player is not waiting for chips."))?;
    Ok(if approved {
        Event::RequestApproved { seat, player }
    } else {
        Event::RequestDropped { seat, player, declined: true }
    })
}

/// The requests that wait for the host, made again as ones that need no approval.
pub(super) fn waive_approvals(state: &State) -> impl Iterator<Item = Event> {
    state.ledger.seated().filter_map(|(seat, &Account { player, request, .. })| {
        let amount = request.filter(|request| !request.approved)?.amount;
        Some(Event::ChipsRequested { seat, player, amount, approved: true })
    })
}

/// Approved chips arrive once their buyer is out of the hand, cut to what still fits.
pub(super) fn deliver(state: &State) -> Option<Event> {
    let due = |it: &Account| {
        it.request.is_some_and(|request| request.approved) && state.live_seat(it.player).is_none()
    };
    let seat = state.ledger.seats_where(due).iter().next()?;
    let &Account { player, stack, request, .. } = state.ledger.at(seat)?;
    Some(
        match request?
            .amount
            .min(state.options.max_stack.excess_over(stack))
            .min(state.ledger.room_for_chips())
        {
            Chips::ZERO => Event::RequestDropped { seat, player, declined: false },
            amount => Event::BoughtIn { seat, player, amount },
        },
    )
}

fn buyer(state: &State, seated: Seated) -> Result<&Account, Rejection> {
    state.require_cash_game()?;
    let account = state.ledger.at(seated.seat).filter(|account| account.request.is_none());
    account.ok_or_else(|| Rejection::forbidden("already_requested", "You have already asked for chips."))
}
