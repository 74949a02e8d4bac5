//! Moves chosen ahead of turn. Only the chooser knows of one until it is played.

use parlor_core::{Rejection, Seat, Seated};

use super::{Phase, State};
use crate::{Ahead, Chips, Event, Question};

/// A number for this round of betting that no other has.
pub(super) fn street(state: &State) -> u64 {
    state.hand_number * 10 + state.hand.board.len() as u64
}

pub(super) fn may_choose(state: &State, seated: Seated) -> bool {
    let is_betting = state.phase == Phase::InHand && state.question == Question::Bet;
    is_betting
        && state.holds_hand(seated)
        && state.hand.able_to_bet.contains(seated.seat)
        && !state.is_on_the_clock(seated)
}

pub(super) fn check_fold(state: &State, seated: Seated, for_street: u64) -> Result<Event, Rejection> {
    choose(state, seated, Some(Ahead::CheckFold), for_street == street(state))
}

pub(super) fn call(
    state: &State,
    seated: Seated,
    for_street: u64,
    amount: Chips,
) -> Result<Event, Rejection> {
    let owed = state.hand.to_call(seated.seat);
    let turn_will_come = !owed.is_zero() || state.hand[seated.seat].last_move.is_none();
    choose(state, seated, Some(Ahead::Call), for_street == street(state) && amount == owed && turn_will_come)
}

pub(super) fn cancel(state: &State, seated: Seated) -> Result<Event, Rejection> {
    choose(state, seated, None, state.ahead[seated.seat.index()].is_some())
}

pub(super) fn chosen_move(state: &State, seat: Seat) -> Option<Event> {
    let hand = &state.hand;
    let choice = state.ahead[seat.index()]?;
    hand.check(seat).ok().or_else(|| match choice {
        Ahead::CheckFold => Some(Event::Folded { seat, timed_out: false }),
        Ahead::Call => hand.call(seat).ok(),
    })
}

fn choose(
    state: &State,
    seated: Seated,
    choice: Option<Ahead>,
    is_current: bool,
) -> Result<Event, Rejection> {
    if !is_current || !may_choose(state, seated) {
        return Err(Rejection::conflict("stale", "The betting has moved on since you chose."));
    }
    Ok(Event::ChoseAhead { seat: seated.seat, choice })
}
