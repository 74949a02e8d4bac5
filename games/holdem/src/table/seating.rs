//! Joining, leaving, sitting out and coming back.

use parlor_core::{Context, Rejection, Seated};

use super::ledger::Account;
use super::{State, buying, hosting};
use crate::{Event, Holdem};

/// A newcomer asks for a stack. Someone who returns has the chips that they left with, and owes a big
/// blind if they missed a hand or changed seats: otherwise leaving would be a way round the blinds.
pub(crate) fn join(state: &State, seated: Seated, context: &mut Context<Holdem>) -> Result<(), Rejection> {
    let Seated { player, seat } = seated;
    if state.options.tournament.is_some() {
        return Err(Rejection::conflict("already_started", "The tournament has already started."));
    }
    if seat.0 >= state.options.seats || state.ledger.at(seat).is_some() {
        return Err(Rejection::conflict("seat_not_free", "That seat is not free."));
    }
    context.announce(Event::SatDown { seat, player });
    match state.ledger.of(player) {
        Some(account) if account.has_played && account.left != Some((state.hand_number, seat)) => {
            context.announce(Event::MissedBlind { seat, amount: state.stakes.big_blind });
        }
        Some(account) if !account.bought.is_zero() => {}
        _ => context.announce(buying::request(state, seated, state.options.stack)?),
    }
    Ok(())
}

/// The hand folds at once, unless it is all-in or already face up.
pub(crate) fn leave(state: &State, Seated { player, seat }: Seated, context: &mut Context<Holdem>) {
    let hand = &state.hand;
    if state.live_seat(player) == Some(seat) && hand.able_to_bet.contains(seat) && !hand.shown.contains(seat)
    {
        context.announce(Event::Folded { seat, timed_out: false });
    }
    context.announce(Event::StoodUp { seat, player });
    if state.host == Some(player) {
        hosting::review_requests_soon(state, context);
    }
}

pub(super) fn sit_out(state: &State, seated @ Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("sitting_out", "You are already out of the game.");
    when(state, seated, |it| !it.sitting_out && it.place.is_none(), Event::SatOut { seat, player }, refusal)
}

pub(super) fn sit_in(state: &State, seated @ Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("not_sitting_out", "You are not sitting out.");
    let is_out = |it: &Account| (it.sitting_out || it.waits_for_blind) && it.place.is_none();
    when(state, seated, is_out, Event::SatIn { seat, player }, refusal)
}

pub(super) fn wait_for_blind(
    state: &State,
    seated @ Seated { player, seat }: Seated,
) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("no_blind_owed", "You have no missed blind to wait out.");
    when(
        state,
        seated,
        |it| !it.owes.is_zero() && !it.waits_for_blind,
        Event::WaitingForBlind { seat, player },
        refusal,
    )
}

pub(super) fn straddle(state: &State, seated: Seated, on: bool) -> Result<Event, Rejection> {
    if !state.options.straddle {
        return Err(Rejection::forbidden("no_straddles", "This table does not allow straddles."));
    }
    let refusal = Rejection::forbidden("no_change", "That is already your choice.");
    when(state, seated, |it| it.straddles != on, Event::StraddleChosen { seat: seated.seat, on }, refusal)
}

fn when(
    state: &State,
    seated: Seated,
    allowed: impl Fn(&Account) -> bool,
    event: Event,
    refusal: Rejection,
) -> Result<Event, Rejection> {
    if state.ledger.at(seated.seat).is_some_and(allowed) { Ok(event) } else { Err(refusal) }
}
