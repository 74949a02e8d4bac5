//! What a player may ask for. `decide` and `list` must agree.

use parlor_core::{Offers, Rejection, Seated};

use super::{State, seating};
use crate::{Action, Event};

pub(crate) fn decide(state: &State, seated: Seated, action: Action) -> Result<Event, Rejection> {
    let (hand, seat) = (&state.hand, seated.seat);
    match action {
        Action::SitIn => seating::sit_in(state, seated),
        Action::Rebuy => seating::rebuy(state, seated),
        _ if !state.is_on_the_clock(seated) => {
            Err(Rejection::forbidden("out_of_turn", "It is not your turn."))
        }
        Action::Fold => Ok(Event::Folded { seat, timed_out: false }),
        Action::Check => hand.check(seat),
        Action::Call => hand.call(seat),
        Action::Raise { to } => hand.raise(seat, to),
    }
}

pub(crate) fn list(state: &State, seated: Seated, offers: &mut Offers<Action>) {
    if state.is_on_the_clock(seated) {
        offers.add(Action::Fold);
        offers.add(if state.hand.to_call(seated.seat).is_zero() { Action::Check } else { Action::Call });
        if let Ok(totals) = state.hand.raise_range(seated.seat) {
            offers.add_range(Action::Raise { to: *totals.start() }, totals.start().0..=totals.end().0);
        }
        return;
    }
    for action in [Action::SitIn, Action::Rebuy] {
        if decide(state, seated, action).is_ok() {
            offers.add_optional(action);
        }
    }
}
