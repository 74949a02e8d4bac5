//! Moves chosen ahead of turn. Only the chooser knows of one until it is played.

use parlor_core::{Rejection, Seat, Seated};

use super::{Phase, Table};
use crate::{Ahead, Chips, Event, Question};

/// A number for this round of betting that no other has.
pub(super) fn street(table: &Table) -> u64 {
    table.hand_number * 10 + table.hand.board.len() as u64
}

pub(super) fn may_choose(table: &Table, seated: Seated) -> bool {
    let is_betting = table.phase == Phase::InHand && table.question == Question::Bet;
    is_betting
        && table.holds_hand(seated)
        && table.hand.able_to_bet.contains(seated.seat)
        && !table.is_on_the_clock(seated)
}

pub(super) fn check_fold(table: &Table, seated: Seated, for_street: u64) -> Result<Event, Rejection> {
    choose(table, seated, Some(Ahead::CheckFold), for_street == street(table))
}

pub(super) fn call(
    table: &Table,
    seated: Seated,
    for_street: u64,
    amount: Chips,
) -> Result<Event, Rejection> {
    let owed = table.hand.to_call(seated.seat);
    let turn_will_come = !owed.is_zero() || table.hand[seated.seat].last_move.is_none();
    choose(table, seated, Some(Ahead::Call), for_street == street(table) && amount == owed && turn_will_come)
}

pub(super) fn cancel(table: &Table, seated: Seated) -> Result<Event, Rejection> {
    choose(table, seated, None, table.ahead[seated.seat.index()].is_some())
}

pub(super) fn chosen_move(table: &Table, seat: Seat) -> Option<Event> {
    let hand = &table.hand;
    let choice = table.ahead[seat.index()]?;
    hand.check(seat).ok().or_else(|| match choice {
        Ahead::CheckFold => Some(Event::Folded { seat, timed_out: false }),
        Ahead::Call => hand.call(seat).ok(),
    })
}

fn choose(
    table: &Table,
    seated: Seated,
    choice: Option<Ahead>,
    is_current: bool,
) -> Result<Event, Rejection> {
    if !is_current || !may_choose(table, seated) {
        return Err(Rejection::conflict("stale", "The betting has moved on since you chose."));
    }
    Ok(Event::ChoseAhead { seat: seated.seat, choice })
}
