//! The clock that all tables share: levels, breaks, and the close of entry.

use std::time::Duration;

use parlor_core::{Context, Due};

use crate::state::Field;
use crate::{Event, Holdem, State, Timer};

/// Starts a whole minute, unless the clock has reached the last level.
pub(crate) fn run(field: &Field, minute: u32, context: &mut Context<Holdem>) {
    match field.terms.period_at(minute).ends_at {
        Some(_) => context.set_timer(Timer::Minute, Due::after(Duration::from_mins(1))),
        None => context.cancel_timer(Timer::Minute),
    }
}

pub(crate) fn pause(field: Option<&Field>, context: &mut Context<Holdem>) {
    context.cancel_timer(Timer::Minute);
    if field.is_some_and(|field| field.awaits_rebuys) {
        context.cancel_timer(Timer::LastRebuy);
    }
}

pub(crate) fn resume(field: &Field, context: &mut Context<Holdem>) {
    run(field, field.minute, context);
    if field.awaits_rebuys {
        time_last_rebuy(context);
    }
}

pub(super) fn time_last_rebuy(context: &mut Context<Holdem>) {
    context.set_timer(Timer::LastRebuy, Due::after(Duration::from_mins(1)));
}

pub(crate) fn pass_minute(field: &Field, context: &mut Context<Holdem>) {
    if field.period().ends_at.is_some() {
        context.announce(Event::MinutePassed);
        run(field, field.minute + 1, context);
    }
}

/// Brings the tables in line with the clock. Entry that has closed stays closed, even if the clock is set back.
pub(crate) fn follow(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    let (period, table) = (field.period(), state.first());
    let stakes = field.terms.levels[period.level as usize - 1];
    let event = if period.is_break != table.is_on_break {
        if period.is_break { Event::BreakStarted } else { Event::BreakEnded }
    } else if stakes != table.stakes_of_next_hand() {
        Event::StakesSet { stakes }
    } else if field.entry_is_open && period.level > field.terms.open_levels {
        Event::EntryClosed
    } else {
        return false;
    };
    context.announce(event);
    true
}
