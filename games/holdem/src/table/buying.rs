//! Buy-ins, rebuys and top-ups. Each is a request, which may need the host's approval, and is then delivered.

use std::ops::RangeInclusive;

use parlor_core::{Player, Rejection, Seated};

use super::Table;
use super::ledger::Account;
use crate::{Chips, Event};

pub(super) fn rebuy(table: &Table, seated: Seated) -> Result<Event, Rejection> {
    let account = buyer(table, seated)?;
    if !account.stack.is_zero() || table.live_seat(seated.player).is_some() {
        return Err(Rejection::forbidden("not_busted", "You can rebuy only after losing all of your chips."));
    }
    request(table, seated, table.options.stack)
}

pub(super) fn top_up_range(table: &Table, seated: Seated) -> Result<RangeInclusive<Chips>, Rejection> {
    // Chips in the pot still count, so that nobody buys past the limit in the middle of a hand.
    let held = buyer(table, seated)?.stack
        + table.live_seat(seated.player).map_or(Chips::ZERO, |seat| table.hand.paid(seat));
    match table.options.max_stack.excess_over(held).min(table.ledger.room_for_chips()) {
        Chips::ZERO => {
            Err(Rejection::forbidden("stack_is_full", "Your stack is already at the table's limit."))
        }
        room => Ok(Chips(1)..=room),
    }
}

pub(super) fn top_up(table: &Table, seated: Seated, amount: Chips) -> Result<Event, Rejection> {
    let allowed = top_up_range(table, seated)?;
    if !allowed.contains(&amount) {
        return Err(Rejection::forbidden("bad_top_up", format!("You can add from 1 to {}.", allowed.end()))
            .with("amount", allowed.end().0));
    }
    request(table, seated, amount)
}

pub(super) fn request(
    table: &Table,
    Seated { player, seat }: Seated,
    amount: Chips,
) -> Result<Event, Rejection> {
    if amount > table.ledger.room_for_chips() {
        return Err(Rejection::forbidden("too_many_chips", "This table cannot hold any more chips."));
    }
    let approved = !table.options.approvals
        || table.host == Some(player)
        || table.co_hosts.contains(&player)
        || !table.host_can_act();
    if approved && table.live_seat(player).is_none() {
        return Ok(Event::BoughtIn { seat, player, amount });
    }
    Ok(Event::ChipsRequested { seat, player, amount, approved })
}

pub(crate) fn answer(table: &Table, player: Player, approved: bool) -> Result<Event, Rejection> {
    let waiting = |it: &Account| it.player == player && it.request.is_some_and(|request| !request.approved);
    let seat = table.ledger.seats_where(waiting).iter().next();
    let seat =
        seat.ok_or_else(|| Rejection::forbidden("no_request", "That player is not waiting for chips."))?;
    Ok(if approved {
        Event::RequestApproved { seat, player }
    } else {
        Event::RequestDropped { seat, player, declined: true }
    })
}

/// The requests that wait for the host, made again as ones that need no approval.
pub(crate) fn waive_approvals(table: &Table) -> impl Iterator<Item = Event> {
    table.ledger.seated().filter_map(|(seat, &Account { player, request, .. })| {
        let amount = request.filter(|request| !request.approved)?.amount;
        Some(Event::ChipsRequested { seat, player, amount, approved: true })
    })
}

/// Approved chips arrive once their buyer is out of the hand, cut to what still fits.
pub(super) fn deliver(table: &Table) -> Option<Event> {
    let due = |it: &Account| {
        it.request.is_some_and(|request| request.approved) && table.live_seat(it.player).is_none()
    };
    let seat = table.ledger.seats_where(due).iter().next()?;
    let &Account { player, stack, request, .. } = table.ledger.at(seat)?;
    Some(
        match request?
            .amount
            .min(table.options.max_stack.excess_over(stack))
            .min(table.ledger.room_for_chips())
        {
            Chips::ZERO => Event::RequestDropped { seat, player, declined: false },
            amount => Event::BoughtIn { seat, player, amount },
        },
    )
}

fn buyer(table: &Table, seated: Seated) -> Result<&Account, Rejection> {
    table.require_cash_game()?;
    let account = table.ledger.at(seated.seat).filter(|account| account.request.is_none());
    account.ok_or_else(|| Rejection::forbidden("already_requested", "You have already asked for chips."))
}
