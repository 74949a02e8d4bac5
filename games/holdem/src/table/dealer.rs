//! All that happens at the table without a player's choice.

use std::time::Duration;

use arrayvec::ArrayVec;
use parlor_core::{Context, Due, Seat};

use super::{Phase, State};
use crate::hand::Hand;
use crate::seat_set::SeatSet;
use crate::{Board, Card, Chips, Entry, Event, Holdem, Positions, Post, Timer, Variant, cards};

const TIMEOUTS_BEFORE_SITTING_OUT: u8 = 2;

/// Takes the one next step, if any is due.
pub(crate) fn proceed(state: &State, context: &mut Context<Holdem>) {
    match state.phase {
        Phase::InHand => run_hand(state, context),
        _ if state.last_hand => context.finish(state.ledger.leaders().iter()),
        Phase::Waiting => _ = start_hand(state, context),
        Phase::BetweenHands => {}
    }
}

pub(crate) fn timer_fired(state: &State, timer: Timer, context: &mut Context<Holdem>) {
    match (timer, state.on_the_clock) {
        (Timer::Turn, Some(seat)) => time_out(state, seat, context),
        (Timer::NextHand, _) if state.phase == Phase::BetweenHands => {
            start_hand(state, context).unwrap_or_else(|| context.announce(Event::Waiting));
        }
        _ => {}
    }
}

pub(crate) fn end_game(state: &State, context: &mut Context<Holdem>) {
    if state.phase != Phase::InHand {
        return context.finish(state.ledger.leaders().iter());
    }
    if !state.last_hand {
        context.announce(Event::LastHand);
    }
    context.postpone_end();
}

/// `None` when fewer than two can play.
fn start_hand(state: &State, context: &mut Context<Holdem>) -> Option<()> {
    let ready = Some(state.ledger.ready()).filter(|ready| ready.len() >= 2)?;
    let positions = match state.hand_number {
        0 => Positions::from_button(ready.iter().nth(context.random().index(ready.len()))?, ready)?,
        _ => state.hand.positions.next(ready)?,
    };
    if state.hand_number > 0 {
        note_missed_blinds(state, positions, context);
    }
    let entry = |seat| state.ledger.at(seat).map(|it| Entry { seat, player: it.player, stack: it.stack });
    let players: ArrayVec<_, _> = ready.iter().filter_map(entry).collect();
    let (variant, least_bet) = (Variant::NoLimitHoldem, state.options.big_blind);
    let hand = Hand::new(variant, positions, least_bet, &players);
    context.announce(Event::HandStarted {
        hand: state.hand_number + 1,
        variant,
        positions,
        least_bet,
        players,
    });
    post_blinds(state, &hand, context);

    let deck = cards::shuffle(ready.len() * variant.hole_cards() + Board::new().capacity(), context.random());
    context.conceal(Event::Shuffled { deck: deck.clone() });
    for (seat, cards) in ready.clockwise_after(positions.button).zip(deck.chunks(variant.hole_cards())) {
        context.tell(hand[seat].player?, Event::Dealt { seat, cards: cards.iter().copied().collect() });
    }
    Some(())
}

fn note_missed_blinds(state: &State, positions: Positions, context: &mut Context<Holdem>) {
    let passed: SeatSet = positions.passed_since(state.hand.positions).collect();
    for seat in state.ledger.seats_where(|account| account.sitting_out).iter() {
        let amount = match seat {
            _ if passed.contains(seat) => state.options.big_blind,
            _ if seat == positions.small_blind => state.options.small_blind,
            _ => continue,
        };
        if state.ledger.at(seat).is_some_and(|account| account.owes < amount) {
            context.announce(Event::MissedBlind { seat, amount });
        }
    }
}

/// Each seat posts once: its blind, or the one that it missed if that is larger.
fn post_blinds(state: &State, hand: &Hand, context: &mut Context<Holdem>) {
    let Positions { small_blind, big_blind, .. } = hand.positions;
    let others = hand.dealt_in.without(small_blind).without(big_blind);
    let blinds = [
        (small_blind, Post::SmallBlind, state.options.small_blind),
        (big_blind, Post::BigBlind, state.options.big_blind),
    ];
    let others = others.iter().map(|seat| (seat, Post::MissedBlind, Chips::ZERO));
    for (seat, post, due) in blinds.into_iter().chain(others) {
        match state.ledger.at(seat).filter(|_| hand.dealt_in.contains(seat)) {
            Some(it) if it.owes > due => context.announce(hand.post(seat, Post::MissedBlind, it.owes)),
            Some(_) if !due.is_zero() => context.announce(hand.post(seat, post, due)),
            _ => {}
        }
    }
}

fn run_hand(state: &State, context: &mut Context<Holdem>) {
    let hand = &state.hand;
    if let Some(seat) = hand.turn() {
        give_turn(state, seat, context);
    } else if let Some(returned) = hand.return_unmatched() {
        context.announce(returned);
    } else if let Some(seat) = hand.next_to_show() {
        context.announce(hand.show_or_muck(seat));
    } else if let Some(count) = hand.cards_due() {
        context.announce(Event::BoardDealt { cards: undealt(state).take(count).collect() });
    } else {
        hand.award(|won| context.announce(won));
        context.announce(Event::HandEnded);
        context.cancel_timer(Timer::Turn);
        // Even with no pause the next hand waits for a timer, so that this one's end has a view of its own.
        context.set_timer(Timer::NextHand, seconds(state.options.pause_seconds));
    }
}

fn give_turn(state: &State, seat: Seat, context: &mut Context<Holdem>) {
    if state.on_the_clock == Some(seat) {
        return;
    }
    if state.ledger.at(seat).is_some_and(|account| account.sitting_out) {
        return context.announce(state.hand.time_out(seat));
    }
    context.announce(Event::ToAct { seat });
    context.set_timer(Timer::Turn, seconds(state.options.turn_seconds));
}

fn time_out(state: &State, seat: Seat, context: &mut Context<Holdem>) {
    context.announce(state.hand.time_out(seat));
    if let Some(account) = state.ledger.at(seat)
        && account.timeouts >= TIMEOUTS_BEFORE_SITTING_OUT - 1
    {
        context.announce(Event::SatOut { seat, player: account.player });
    }
}

fn undealt(state: &State) -> impl Iterator<Item = Card> {
    state.deck.iter().copied().skip(state.cards_dealt)
}

fn seconds(count: u32) -> Due {
    Due::after(Duration::from_secs(count.into()))
}
