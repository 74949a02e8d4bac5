//! The rising blinds and the final places of a tournament. In a cash game none of this does anything.

use std::time::Duration;

use parlor_core::{Context, Due};

use super::State;
use super::ledger::Account;
use crate::seat_set::SeatSet;
use crate::{Chips, Event, Holdem, Timer};

impl State {
    /// The level that the clock has reached, from 1, and the minutes until the next one, if there is one.
    pub(crate) fn level(&self) -> Option<(u32, Option<u32>)> {
        let tournament = self.options.tournament.as_ref()?;
        let (length, levels) = (tournament.level_minutes, tournament.levels.len() as u32);
        let level = (self.minutes_played / length + 1).min(levels);
        Some((level, (level < levels).then(|| length - self.minutes_played % length)))
    }
}

pub(super) fn run_clock(state: &State, context: &mut Context<Holdem>) {
    if let Some((_, Some(_))) = state.level() {
        context.set_timer(Timer::Minute, Due::after(Duration::from_mins(1)));
    }
}

pub(super) fn pass_minute(state: &State, context: &mut Context<Holdem>) {
    let Some((tournament, (level, Some(minutes_left)))) =
        state.options.tournament.as_ref().zip(state.level())
    else {
        return;
    };
    context.announce(Event::MinutePassed);
    if minutes_left == 1 {
        context.announce(Event::StakesSet { stakes: tournament.levels[level as usize] });
    }
    run_clock(state, context);
}

/// Between hands, places those who are out, and at the end everyone else. Says whether it placed anyone.
///
/// Among players who go out in the same hand, the one who began it with more chips gets the better place. Equal
/// stacks share a place.
pub(super) fn award_places(state: &State, context: &mut Context<Holdem>) -> bool {
    if state.options.tournament.is_none() {
        return false;
    }
    let unplaced = || state.ledger.accounts().filter(|account| account.place.is_none());
    let survives = |account: &Account| !account.stack.is_zero() && account.left.is_none();
    let is_over = state.last_hand || unplaced().filter(|account| survives(account)).count() <= 1;
    let rank = |account: &Account| {
        let lost = state.hand_seat(account.player).filter(|_| account.stack.is_zero());
        (survives(account), account.stack, lost.map_or(Chips::ZERO, |seat| state.hand.paid(seat)))
    };
    let mut placed: Vec<_> = unplaced().filter(|account| is_over || !survives(account)).collect();
    placed.sort_by_key(|account| rank(account));
    for account in &placed {
        let place = 1 + unplaced().filter(|other| rank(other) > rank(account)).count() as u8;
        context.announce(Event::Placed { player: account.player, place });
    }
    !placed.is_empty()
}

pub(super) fn is_decided(state: &State) -> bool {
    state.options.tournament.is_some() && state.ledger.accounts().all(|account| account.place.is_some())
}

pub(super) fn winners(state: &State) -> Option<SeatSet> {
    state.options.tournament.as_ref().map(|_| state.ledger.seats_where(|account| account.place == Some(1)))
}
