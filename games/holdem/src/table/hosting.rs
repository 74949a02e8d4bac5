//! What only the host may do, and how the table goes on while the host has no seat. All of it is public.

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_core::{Context, Due, Offers, Player, Rejection, Seat};

use super::{State, buying};
use crate::options::LARGEST_STACK;
use crate::{Action, Chips, Event, Holdem, Stakes, Timer};

pub(crate) fn change_host(state: &State, player: Player, context: &mut Context<Holdem>) {
    context.announce(Event::HostChanged { player });
    review_requests_soon(state, context);
}

/// The review waits for a timer, because a host who leaves is replaced later in the same record, and
/// because the engine does not call `proceed` after a change of host.
pub(super) fn review_requests_soon(state: &State, context: &mut Context<Holdem>) {
    if buying::waive_approvals(state).next().is_some() {
        context.set_timer(Timer::ReviewRequests, Due::after(Duration::ZERO));
    }
}

pub(super) fn review_requests(state: &State, context: &mut Context<Holdem>) {
    if !state.has_seated_host() {
        buying::waive_approvals(state).for_each(|request| context.announce(request));
    }
}

pub(super) fn decide(state: &State, by: Player, action: Action) -> Result<Event, Rejection> {
    match action {
        Action::Resume if anyone_may_resume(state) => Ok(Event::Resumed),
        _ if state.host != Some(by) => Err(Rejection::forbidden("not_host", "Only the host can do that.")),
        Action::Approve { player } => buying::answer(state, player, true),
        Action::Decline { player } => buying::answer(state, player, false),
        Action::SetBlinds { big_blind, small_blind, ante } => {
            state.require_cash_game()?;
            let stakes =
                Stakes::new(small_blind, big_blind, ante.unwrap_or(state.stakes_of_next_hand().ante));
            stakes.validate().map_err(|fault| Rejection::forbidden("bad_blinds", fault))?;
            Ok(Event::StakesSet { stakes })
        }
        Action::CorrectStack { player, to } => {
            let (seat, from, allowed) = correction(state, player)?;
            if !allowed.contains(&to.0) {
                return Err(Rejection::forbidden(
                    "bad_stack",
                    format!("That stack can be from 0 to {}.", allowed.end()),
                ));
            }
            Ok(Event::StackCorrected { seat, player, from, to })
        }
        Action::Pause if !state.paused => Ok(Event::Paused),
        Action::Resume if state.paused => Ok(Event::Resumed),
        _ if state.paused => Err(Rejection::forbidden("paused", "The game is already paused.")),
        _ => Err(Rejection::forbidden("not_paused", "The game is not paused.")),
    }
}

pub(super) fn list(state: &State, by: Player, offers: &mut Offers<Action>) {
    if anyone_may_resume(state) {
        offers.add_optional(Action::Resume);
    }
    if state.host != Some(by) {
        return;
    }
    offers.add_optional(if state.paused { Action::Resume } else { Action::Pause });
    if state.options.tournament.is_some() {
        return;
    }
    offers.add_optional_range(
        Action::SetBlinds { big_blind: Chips(1), small_blind: None, ante: None },
        1..=LARGEST_STACK,
    );
    for (_, account) in state.ledger.seated() {
        let player = account.player;
        if account.request.is_some_and(|request| !request.approved) {
            offers.add_optional(Action::Approve { player });
            offers.add_optional(Action::Decline { player });
        }
        if let Ok((.., allowed)) = correction(state, player) {
            offers.add_optional_range(Action::CorrectStack { player, to: Chips::ZERO }, allowed);
        }
    }
}

fn anyone_may_resume(state: &State) -> bool {
    state.paused && !state.has_seated_host()
}

/// The player's seat and stack, and what the stack may become.
fn correction(state: &State, player: Player) -> Result<(Seat, Chips, RangeInclusive<u64>), Rejection> {
    state.require_cash_game()?;
    if state.live_seat(player).is_some() {
        return Err(Rejection::forbidden(
            "in_hand",
            "A stack cannot be corrected while its player is in the hand.",
        ));
    }
    let found = state.ledger.seated().find(|(_, account)| account.player == player);
    let (seat, account) =
        found.ok_or_else(|| Rejection::forbidden("not_seated", "That player has no seat."))?;
    Ok((seat, account.stack, 0..=(account.stack + state.ledger.room_for_chips()).0.min(LARGEST_STACK)))
}
