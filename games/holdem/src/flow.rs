//! All that happens in the room without a player's choice, in the order in which it is due.

use parlor_core::{Audience, Context};

use crate::state::Field;
use crate::table::{Table, TableContext, dealer, dealing, new_hand};
use crate::tournament::{clock, hand_for_hand, places, seating};
use crate::{Digest, Event, Holdem, Phase, State, Timer, deals, hosting};

pub(crate) fn start(state: &State, context: &mut Context<Holdem>) {
    if state.options().checkable_deals {
        let secret = Digest(context.random().bytes());
        if state.has_several_tables() {
            context.conceal(Event::FieldSecretDrawn { secret });
        }
        for table in &state.tables {
            let secret = deals::table_secret(secret, table.number);
            dealing::open_table(table, secret, &mut TableContext::new(table, context));
        }
    }
    state.field.iter().for_each(|field| clock::run(field, field.minute, context));
}

/// Takes the one next step, if any is due.
pub(crate) fn proceed(state: &State, context: &mut Context<Holdem>) {
    match &state.field {
        Some(field) => _ = proceed_in_tournament(state, field, context),
        None => {
            let table = state.first();
            if play(table, context) || table.phase == Phase::InHand {
            } else if table.is_last_hand() {
                finish(state, table.shoe.secret, context);
            } else if table.phase == Phase::Waiting {
                deal(table, false, context);
            }
        }
    }
}

pub(crate) fn timer_fired(state: &State, timer: Timer, context: &mut Context<Holdem>) {
    let table = |number: Option<u8>| state.table(number.unwrap_or(1));
    match (timer, &state.field) {
        (Timer::Turn { table: number }, _) if let Some(table) = table(number) => {
            dealer::time_out(table, &mut TableContext::new(table, context));
        }
        (Timer::NextHand { table: number }, _) if let Some(table) = table(number) => match table.phase {
            Phase::BetweenHands if number.is_some() => {
                TableContext::new(table, context).conceal(Event::PauseEnded)
            }
            Phase::BetweenHands if !deal(table, false, context) => context.announce(Event::Waiting),
            _ => {}
        },
        (Timer::Minute, Some(field)) => clock::pass_minute(field, context),
        (Timer::LastRebuy, Some(field)) if field.awaits_rebuys => context.announce(Event::EntryClosed),
        (Timer::ReviewRequests, _) => hosting::review_requests(state, context),
        _ => {}
    }
}

/// `proceed` finishes the game as soon as no hand is in play.
pub(crate) fn end(state: &State, context: &mut Context<Holdem>) {
    if !state.first().last_hand {
        context.announce(Event::LastHand);
    }
    context.postpone_end();
}

fn proceed_in_tournament(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    if state.open_tables().next().is_none() {
        seating::draw_seats(state, context);
        return true;
    }
    if clock::follow(state, field, context)
        || state.open_tables().any(|table| play_in_tournament(table, field, context))
        || places::knock_out(state, context)
        || places::award(state, field, context)
    {
        return true;
    }
    if field.placed == field.entries {
        places::settle_bounties(state, context);
        finish(state, field.secret.or(state.first().shoe.secret), context);
        return true;
    }
    let ready = || state.open_tables().filter(|table| table.is_ready());
    let others_play_on = || state.accounts().any(|it| !it.is_out() && !it.sitting_out);
    let may_deal = |table| hand_for_hand::allows(field, table) && !seating::awaits_final_table(state);
    let wait =
        |table, context: &mut Context<Holdem>| TableContext::new(table, context).announce(Event::Waiting);
    !state.first().last_hand
        && (hand_for_hand::begin_or_end(state, field, context)
            || ready().any(|table| seating::balance(state, table, context))
            || ready().any(|table| may_deal(table) && deal(table, others_play_on(), context))
            || hand_for_hand::begin_round(state, field, context)
            || ready()
                .find(|table| table.phase != Phase::Waiting)
                .map(|table| wait(table, context))
                .is_some())
}

fn play_in_tournament(table: &Table, field: &Field, context: &mut Context<Holdem>) -> bool {
    let took_step = play(table, context);
    let watchers = &field.watching_the_field;
    if took_step && !watchers.is_empty() && dealer::awards_pots_next(table) {
        context.emit(Audience::Group(watchers.clone()), Event::StandingsChanged);
    }
    took_step
}

#[inline]
fn play(table: &Table, context: &mut Context<Holdem>) -> bool {
    let mut context = TableContext::new(table, context);
    dealer::proceed(table, &mut context);
    context.has_emitted()
}

fn deal(table: &Table, others_play_on: bool, context: &mut Context<Holdem>) -> bool {
    let mut context = TableContext::new(table, context);
    new_hand::start(table, others_play_on, &mut context);
    context.has_emitted()
}

fn finish(state: &State, secret: Option<Digest>, context: &mut Context<Holdem>) {
    if let Some(secret) = secret.filter(|_| state.options().open_seeds) {
        context.announce(Event::SeedsOpened { secret });
    }
    let (seats, departed) = state.winners();
    context.finish(seats);
    context.add_departed_winners(departed);
}
