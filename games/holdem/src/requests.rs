//! What people ask for. Each request goes to their table, to the tournament, or to the host's controls.

use parlor_core::{Context, Offers, Player, Rejection, Seat, Seated};

use crate::history::reword;
use crate::table::{TableContext, moves, seating};
use crate::tournament::{entry, watching};
use crate::{Action, Holdem, State, hosting};

pub(crate) fn act(
    state: &State,
    seated: Seated,
    action: Action,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    match (action, &state.field) {
        _ if hosting::is_for_hosts(action) => hosting::act(state, seated.player, true, action, context),
        (Action::Watch { table }, Some(field)) => {
            watching::watch(state, field, seated.player, table, context)
        }
        (Action::AddOn, Some(field)) => {
            entry::add_on(state, field, seated.player).map(|event| context.announce(event))
        }
        (Action::Rebuy, Some(field)) => entry::may_rebuy(state, field, seated.player)
            .map(|()| entry::enter(state, field, seated, true, context)),
        _ => {
            let out = || Rejection::forbidden("out_of_turn", "You are out of the tournament.");
            let (table, seated) = state.place_of(seated).ok_or_else(out)?;
            moves::act(table, seated, action, &mut TableContext::new(table, context))
        }
    }
}

pub(crate) fn list(state: &State, seated: Seated, offers: &mut Offers<Action>) {
    let place = state.place_of(seated);
    place.into_iter().for_each(|(table, seated)| moves::list(table, seated, offers));
    if let Some(field) = &state.field {
        match entry::may_rebuy(state, field, seated.player) {
            Ok(()) if field.awaits_rebuys => offers.add(Action::Rebuy),
            Ok(()) => offers.add_optional(Action::Rebuy),
            Err(_) => {}
        }
        if entry::add_on(state, field, seated.player).is_ok() {
            offers.add_optional(Action::AddOn);
        }
        if place.is_none() {
            list_tables(state, seated.player, offers);
        }
    }
    hosting::list(state, seated.player, true, offers);
}

pub(crate) fn act_as_spectator(
    state: &State,
    player: Player,
    action: Action,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    match (action, &state.field) {
        (Action::Watch { table }, Some(field)) => watching::watch(state, field, player, table, context),
        _ if hosting::is_for_hosts(action) && state.first().co_hosts.contains(&player) => {
            hosting::act(state, player, false, action, context)
        }
        _ => Err(Rejection::forbidden("not_seated", "You have no seat in this game.")),
    }
}

pub(crate) fn list_for_spectator(state: &State, player: Player, offers: &mut Offers<Action>) {
    list_tables(state, player, offers);
    hosting::list(state, player, false, offers);
}

pub(crate) fn join(state: &State, seated: Seated, context: &mut Context<Holdem>) -> Result<(), Rejection> {
    match &state.field {
        Some(field) => entry::join(state, field, seated, context),
        None => seating::join(state.first(), seated, &mut TableContext::new(state.first(), context)),
    }
}

pub(crate) fn change_seat(
    state: &State,
    from: Seated,
    to: Seat,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    seating::change_seat(state.first(), from, to, &mut TableContext::new(state.first(), context))
}

pub(crate) fn leave(state: &State, seated: Seated, context: &mut Context<Holdem>) {
    if let Some((table, seated)) = state.place_of(seated) {
        seating::leave(table, seated, &mut TableContext::new(table, context));
    }
    if state.first().host == Some(seated.player) {
        hosting::review_requests_soon(state, context);
    }
}

/// The rules count whole chips. A refusal that names an amount gives it in the room's unit.
pub(crate) fn in_unit(state: &State, mut refusal: Rejection) -> Rejection {
    if let Some(unit) = state.options().unit_of_chips() {
        refusal.message = reword(&refusal.message, |chips| unit.number(chips.0)).into();
    }
    refusal
}

fn list_tables(state: &State, player: Player, offers: &mut Offers<Action>) {
    let choices = state.field.iter().flat_map(|field| watching::choices(state, field, player));
    choices.for_each(|table| offers.add_optional(Action::Watch { table }));
}
