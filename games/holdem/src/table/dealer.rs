//! All that happens at the table without a player's choice.

use std::time::Duration;

use parlor_core::{Context, Due, Seat};

use super::ledger::TIMEOUTS_BEFORE_SITTING_OUT;
use super::{Phase, State, ahead, buying, dealing, hosting, new_hand, tournament};
use crate::{Event, Holdem, Question, Timer};

/// The time bank is spent in slices, each stored as an event, so that a restart neither refills it nor empties
/// it.
const TIME_BANK_SLICE_SECONDS: u32 = 5;
/// The choices to show and to run it twice get less time than a bet, because they are simpler.
const MOST_SECONDS_TO_ANSWER: u32 = 15;

pub(crate) fn open_table(state: &State, context: &mut Context<Holdem>) {
    dealing::open_table(state, context);
    tournament::run_clock(state, context);
}

/// Takes the one next step, if any is due.
pub(crate) fn proceed(state: &State, context: &mut Context<Holdem>) {
    if let Some(delivery) = buying::deliver(state) {
        return context.announce(delivery);
    }
    match state.phase {
        Phase::InHand => run_hand(state, context),
        _ if tournament::award_places(state, context) => {}
        _ if state.last_hand || tournament::is_decided(state) => {
            dealing::close_table(state, context);
            let (seats, departed) = tournament::winners(state)
                .map_or_else(|| state.ledger.leaders(), |seats| (seats, Vec::new()));
            context.finish(seats.iter());
            context.add_departed_winners(departed);
        }
        Phase::Waiting => _ = new_hand::start(state, context),
        Phase::BetweenHands => {}
    }
}

pub(crate) fn timer_fired(state: &State, timer: Timer, context: &mut Context<Holdem>) {
    match (timer, state.on_the_clock) {
        (Timer::Turn, Some(seat)) => time_out(state, seat, context),
        (Timer::NextHand, _) if state.phase == Phase::BetweenHands => {
            new_hand::start(state, context).unwrap_or_else(|| context.announce(Event::Waiting));
        }
        (Timer::Minute, _) => tournament::pass_minute(state, context),
        (Timer::ReviewRequests, _) => hosting::review_requests(state, context),
        _ => {}
    }
}

/// `proceed` finishes the game as soon as no hand is in play.
pub(crate) fn end_game(state: &State, context: &mut Context<Holdem>) {
    if !state.last_hand {
        context.announce(Event::LastHand);
    }
    context.postpone_end();
}

fn run_hand(state: &State, context: &mut Context<Holdem>) {
    let hand = &state.hand;
    let contested = || hand.contenders().len() > 1;
    if let Some(seat) = hand.turn() {
        match ahead::chosen_move(state, seat) {
            Some(chosen) => context.announce(chosen),
            None => ask(state, seat, Question::Bet, context),
        }
    } else if let Some(returned) = hand.return_unmatched() {
        context.announce(returned);
    } else if let Some(seat) = hand.next_to_show().filter(|_| contested()) {
        show_down(state, seat, context);
    } else if let Some(seat) = next_to_consent(state) {
        ask(state, seat, Question::RunItTwice, context);
    } else if state.run_twice.agreed == hand.live && hand.second_board.is_none() && !hand.board.is_full() {
        context.announce(Event::RunningTwice);
    } else if let Some(count) = hand.cards_due() {
        dealing::deal_board(state, count, context);
    } else {
        hand.award(|won| context.announce(won));
        context.announce(Event::HandEnded);
        context.cancel_timer(Timer::Turn);
        // Even with no pause the next hand waits for a timer, so that this one's end has a view of its own.
        context.set_timer(Timer::NextHand, seconds(state.options.pause_seconds));
    }
}

/// Only the first to show and a beaten hand have a real choice. A hand that leads is shown for its player.
fn show_down(state: &State, seat: Seat, context: &mut Context<Holdem>) {
    let (hand, usual) = (&state.hand, state.hand.show_or_muck(seat));
    let is_first = hand.able_to_bet == hand.live && hand.shown.len() == 0;
    if state.options.choose_to_show && (is_first || matches!(usual, Event::Mucked { .. })) {
        return ask(state, seat, Question::ShowOrMuck, context);
    }
    dealing::announce_with_proof(state, usual, context);
}

/// Everyone who is still in must agree, so nobody is asked once one has refused or left.
fn next_to_consent(state: &State) -> Option<Seat> {
    let hand = &state.hand;
    let open = state.options.run_it_twice
        && !state.run_twice.refused
        && state.all_in_board == Some(hand.board.len() as u8);
    let is_present = |seat| state.ledger.at(seat).map(|account| account.player) == hand[seat].player;
    if !open || !hand.live.iter().all(is_present) {
        return None;
    }
    hand.live.filter(|seat| !state.run_twice.agreed.contains(seat)).after(hand.positions.button)
}

fn ask(state: &State, seat: Seat, question: Question, context: &mut Context<Holdem>) {
    if state.on_the_clock == Some(seat) && state.question == question {
        return;
    }
    if state.ledger.at(seat).is_some_and(|account| account.is_absent(state.options.tournament.is_some())) {
        return dealing::announce_with_proof(state, default_answer(state, seat, question), context);
    }
    let (event, time) = match question {
        Question::Bet => (Event::ToAct { seat }, state.options.turn_seconds),
        _ => (Event::Asked { seat, question }, state.options.turn_seconds.min(MOST_SECONDS_TO_ANSWER)),
    };
    context.announce(event);
    context.set_timer(Timer::Turn, seconds(time));
}

fn time_out(state: &State, seat: Seat, context: &mut Context<Holdem>) {
    let bettor = state.ledger.at(seat).filter(|_| state.question == Question::Bet);
    if let Some(account) = bettor.filter(|account| account.time_bank_seconds > 0) {
        let slice = account.time_bank_seconds.min(TIME_BANK_SLICE_SECONDS);
        context.announce(Event::TimeBankUsed { seat, seconds: slice });
        return context.set_timer(Timer::Turn, seconds(slice));
    }
    dealing::announce_with_proof(state, default_answer(state, seat, state.question), context);
    if let Some(account) =
        bettor.filter(|it| !it.sitting_out && it.timeouts >= TIMEOUTS_BEFORE_SITTING_OUT - 1)
    {
        context.announce(Event::SatOut { seat, player: account.player });
    }
}

fn default_answer(state: &State, seat: Seat, question: Question) -> Event {
    match question {
        Question::Bet => state.hand.time_out(seat),
        Question::ShowOrMuck => state.hand.show_or_muck(seat),
        Question::RunItTwice => Event::RunChosen { seat, twice: false },
    }
}

fn seconds(count: u32) -> Due {
    Due::after(Duration::from_secs(count.into()))
}
