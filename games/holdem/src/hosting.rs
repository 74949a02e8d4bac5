//! What only the host and the co-hosts may do, and how the game goes on without them. All of it is public.

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_core::{Context, Due, Offers, Player, Rejection, Seat};

use crate::options::LARGEST_STACK;
use crate::table::variants::bomb_pot;
use crate::table::{Table, buying};
use crate::tournament::clock;
use crate::{Action, Chips, Event, Holdem, Stakes, State, Timer};

const LAST_HANDS: RangeInclusive<u64> = 1..=100;

/// For a change of the host or of a co-host.
pub(crate) fn note_change(state: &State, change: Event, context: &mut Context<Holdem>) {
    context.announce(change);
    review_requests_soon(state, context);
}

/// The review waits for a timer, because a host who leaves is replaced later in the same record, and
/// because the engine does not call `proceed` after a change of host.
pub(crate) fn review_requests_soon(state: &State, context: &mut Context<Holdem>) {
    if buying::waive_approvals(state.first()).next().is_some() {
        context.set_timer(Timer::ReviewRequests, Due::after(Duration::ZERO));
    }
}

pub(crate) fn review_requests(state: &State, context: &mut Context<Holdem>) {
    if !state.first().host_can_act() {
        buying::waive_approvals(state.first()).for_each(|request| context.announce(request));
    }
}

#[inline]
pub(crate) fn is_for_hosts(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        Approve { .. } | Decline { .. } | Pause | Resume | SetBlinds { .. } | CorrectStack { .. }
    ) || matches!(action, AnnounceLastHands { .. } | CancelLastHands | CallBombPot { .. } | SetClock { .. })
}

pub(crate) fn act(
    state: &State,
    by: Player,
    has_seat: bool,
    action: Action,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    let is_allowed = is_hosting(state, by, has_seat) || action == Action::Resume && anyone_may_resume(state);
    if !is_allowed {
        return Err(Rejection::forbidden("not_host", "Only the host can do that."));
    }
    let event = decide(state, action)?;
    match (&event, &state.field) {
        (Event::Paused, field) => clock::pause(field.as_deref(), context),
        (Event::Resumed, Some(field)) => clock::resume(field, context),
        (&Event::ClockSet { minute }, Some(field)) if !state.first().paused => {
            clock::run(field, minute, context)
        }
        _ => {}
    }
    context.announce(event);
    Ok(())
}

pub(crate) fn list(state: &State, by: Player, has_seat: bool, offers: &mut Offers<Action>) {
    let table = state.first();
    if !is_hosting(state, by, has_seat) {
        if has_seat && anyone_may_resume(state) {
            offers.add_optional(Action::Resume);
        }
        return;
    }
    offers.add_optional(if table.paused { Action::Resume } else { Action::Pause });
    if let Some(field) = &state.field {
        return offers
            .add_optional_range(Action::SetClock { minute: 0 }, 0..=field.terms.last_minute().into());
    }
    offers.add_optional_range(
        Action::SetBlinds { big_blind: Chips(1), small_blind: None, ante: None },
        1..=LARGEST_STACK,
    );
    offers.add_optional_range(Action::AnnounceLastHands { hands: 1 }, LAST_HANDS);
    if table.hands_left.is_some() {
        offers.add_optional(Action::CancelLastHands);
    }
    if table.options.bomb_pot.is_some() {
        offers.add_optional(Action::CallBombPot { on: bomb_pot::next(table).is_none() });
    }
    for (_, account) in table.ledger.seated() {
        let player = account.player;
        if account.request.is_some_and(|request| !request.approved) {
            offers.add_optional(Action::Approve { player });
            offers.add_optional(Action::Decline { player });
        }
        if let Ok((.., allowed)) = correction(table, player) {
            offers.add_optional_range(Action::CorrectStack { player, to: Chips::ZERO }, allowed);
        }
    }
}

fn decide(state: &State, action: Action) -> Result<Event, Rejection> {
    let table = state.first();
    match action {
        Action::Approve { player } => buying::answer(table, player, true),
        Action::Decline { player } => buying::answer(table, player, false),
        Action::SetBlinds { big_blind, small_blind, ante } => {
            table.require_cash_game()?;
            let stakes =
                Stakes::new(small_blind, big_blind, ante.unwrap_or(table.stakes_of_next_hand().ante));
            let fault = "The blinds must be above zero and within the limit, and the small one no more than the big one.";
            stakes.validate().map_err(|_| Rejection::forbidden("bad_blinds", fault))?;
            Ok(Event::StakesSet { stakes })
        }
        Action::CorrectStack { player, to } => {
            let (seat, from, allowed) = correction(table, player)?;
            if !allowed.contains(&to.0) {
                return Err(Rejection::forbidden(
                    "bad_stack",
                    format!("That stack can be from 0 to {}.", allowed.end()),
                )
                .with("amount", *allowed.end()));
            }
            Ok(Event::StackCorrected { seat, player, from, to })
        }
        Action::AnnounceLastHands { hands } if LAST_HANDS.contains(&hands.into()) => {
            table.require_cash_game().map(|()| Event::LastHands { hands: Some(hands) })
        }
        Action::AnnounceLastHands { .. } => {
            Err(Rejection::forbidden("bad_count", "You can announce from one to a hundred last hands."))
        }
        Action::CancelLastHands if table.hands_left.is_some() => Ok(Event::LastHands { hands: None }),
        Action::CancelLastHands => Err(Rejection::forbidden("no_change", "No last hands are announced.")),
        Action::CallBombPot { on } => bomb_pot::call(table, on),
        Action::SetClock { minute } => match &state.field {
            Some(field) if minute <= field.terms.last_minute() => Ok(Event::ClockSet { minute }),
            Some(_) => Err(Rejection::forbidden("bad_clock", "The clock stops at the last level.")),
            None => Err(Rejection::forbidden("cash_game", "Only a tournament has a clock.")),
        },
        Action::Pause if !table.paused => Ok(Event::Paused),
        Action::Resume if table.paused => Ok(Event::Resumed),
        _ if table.paused => Err(Rejection::forbidden("paused", "The game is already paused.")),
        _ => Err(Rejection::forbidden("not_paused", "The game is not paused.")),
    }
}

/// A spectator who only stands in as the host has no say in the game.
#[inline]
fn is_hosting(state: &State, player: Player, has_seat: bool) -> bool {
    state.first().host == Some(player) && has_seat || state.first().co_hosts.contains(&player)
}

fn anyone_may_resume(state: &State) -> bool {
    let table = state.first();
    let has_entered = |host| state.account(host).is_some_and(|(_, account)| account.left.is_none());
    table.paused && !table.host_can_act() && !table.host.is_some_and(has_entered)
}

/// The player's seat and stack, and what the stack may become.
fn correction(table: &Table, player: Player) -> Result<(Seat, Chips, RangeInclusive<u64>), Rejection> {
    table.require_cash_game()?;
    if table.live_seat(player).is_some() {
        return Err(Rejection::forbidden(
            "in_hand",
            "A stack cannot be corrected while its player is in the hand.",
        ));
    }
    let found = table.ledger.seated().find(|(_, account)| account.player == player);
    let (seat, account) =
        found.ok_or_else(|| Rejection::forbidden("not_seated", "That player has no seat."))?;
    Ok((seat, account.stack, 0..=(account.stack + table.ledger.room_for_chips()).0.min(LARGEST_STACK)))
}
