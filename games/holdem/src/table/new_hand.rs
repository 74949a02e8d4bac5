//! Who is dealt in, and what they must post.

use arrayvec::ArrayVec;
use parlor_core::{Context, Seat};

use super::{State, dealing};
use crate::hand::Hand;
use crate::seat_set::SeatSet;
use crate::{Chips, Event, Holdem, Positions, Post, Stakes, StartingStack};

/// `None` when the table is paused, or fewer than two can play.
pub(super) fn start(state: &State, context: &mut Context<Holdem>) -> Option<()> {
    let ready = Some(dealt_in(state)).filter(|ready| ready.len() >= 2 && !state.paused)?;
    let positions = match state.last_positions() {
        None => Positions::from_button(ready.iter().nth(context.random().index(ready.len()))?, ready)?,
        Some(last) => last.next(ready)?,
    };
    let stakes @ Stakes { small_blind, big_blind, ante } = state.stakes_of_next_hand();
    note_missed_blinds(state, ready, positions, stakes, context);
    let starting =
        |seat| state.ledger.at(seat).map(|it| StartingStack { seat, player: it.player, stack: it.stack });
    let players: ArrayVec<_, _> = ready.iter().filter_map(starting).collect();
    let (number, variant) = (state.hand_number + 1, state.options.variant);
    let mut hand = Hand::with_stakes(variant, positions, stakes, &players);
    context.announce(Event::HandStarted {
        hand: number,
        variant,
        positions,
        small_blind,
        big_blind,
        ante,
        players,
    });
    post_forced_bets(state, &mut hand, stakes, context);
    dealing::deal_hole_cards(state, &hand, context);
    Some(())
}

fn dealt_in(state: &State) -> SeatSet {
    let ready = state.ledger.seats_where(|it| !it.stack.is_zero() && !it.sitting_out && !it.waits_for_blind);
    if state.options.tournament.is_some() {
        // Nobody escapes the blinds of a tournament. It only stops when everyone sits out.
        return if ready.len() == 0 { ready } else { state.ledger.seats_where(|it| !it.stack.is_zero()) };
    }
    let willing = state.ledger.seats_where(|it| !it.stack.is_zero() && !it.sitting_out);
    match willing.after(state.hand.positions.big_blind) {
        Some(big_blind) if ready.len() >= 2 => ready.with(big_blind),
        _ => willing,
    }
}

/// Whoever is left out owes the blind that passes them, except a newcomer who only waits for chips.
fn note_missed_blinds(
    state: &State,
    ready: SeatSet,
    positions: Positions,
    stakes: Stakes,
    context: &mut Context<Holdem>,
) {
    let left_out =
        state.ledger.seats_where(|it| it.has_played || it.sitting_out).filter(|seat| !ready.contains(seat));
    for seat in left_out.iter().filter(|_| state.options.tournament.is_none()) {
        let amount = match seat {
            _ if positions.passed_since(state.hand.positions).any(|passed| passed == seat) => {
                stakes.big_blind
            }
            _ if seat == positions.small_blind => stakes.small_blind,
            _ => continue,
        };
        if state.ledger.at(seat).is_some_and(|account| account.owes < amount) {
            context.announce(Event::MissedBlind { seat, amount });
        }
    }
}

/// After the antes each seat posts once: its blind or straddle, or the blind that it missed if that is larger.
fn post_forced_bets(state: &State, hand: &mut Hand, stakes: Stakes, context: &mut Context<Holdem>) {
    let (Positions { small_blind, big_blind, .. }, dealt_in) = (hand.positions, hand.dealt_in);
    let mut post = |hand: &mut Hand, seat: Seat, post: Post, due: Chips| {
        if !due.is_zero() && dealt_in.contains(seat) {
            let event = hand.post(seat, post, due);
            hand.apply(&event);
            context.announce(event);
        }
    };
    if state.options.big_blind_ante {
        // The blind comes first, so the ante is cut to what the stack has beyond it.
        let ante = stakes.ante.min(hand[big_blind].stack.excess_over(stakes.big_blind));
        post(hand, big_blind, Post::Ante, ante);
    } else {
        dealt_in.iter().for_each(|seat| post(hand, seat, Post::Ante, stakes.ante));
    }
    let straddle = stakes.big_blind + stakes.big_blind;
    let straddler = dealt_in.after(big_blind).filter(|&seat| {
        dealt_in.len() > 2
            && hand[seat].stack > straddle
            && state.ledger.at(seat).is_some_and(|it| it.straddles)
    });
    let blinds =
        [(small_blind, Post::SmallBlind, stakes.small_blind), (big_blind, Post::BigBlind, stakes.big_blind)];
    let others = dealt_in.without(small_blind).without(big_blind).iter().map(|seat| match straddler {
        Some(straddler) if seat == straddler => (seat, Post::Straddle, straddle),
        _ => (seat, Post::MissedBlind, Chips::ZERO),
    });
    for (seat, kind, due) in blinds.into_iter().chain(others) {
        // A missed blind is capped at the current big blind, or posting it would raise the price for everyone.
        match state.ledger.at(seat).map_or(Chips::ZERO, |account| account.owes.min(stakes.big_blind)) {
            owed if owed > due => post(hand, seat, Post::MissedBlind, owed),
            _ => post(hand, seat, kind, due),
        }
    }
}
