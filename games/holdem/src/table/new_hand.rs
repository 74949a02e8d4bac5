//! Who is dealt in, and what they must post.

use arrayvec::ArrayVec;
use parlor_core::Seat;

use super::context::TableContext;
use super::variants::{bomb_pot, dealers_choice};
use super::{Table, dealer, dealing};
use crate::hand::Hand;
use crate::seat_set::SeatSet;
use crate::{Chips, Event, Positions, Post, Question, Stakes, StartingStack};

/// `None` when no hand can start yet. `others_play_on` says whether anyone at another table is playing.
pub(crate) fn start(table: &Table, others_play_on: bool, context: &mut TableContext<'_>) -> Option<()> {
    let (bomb_pot, bomb_ante) = bomb_pot::next(table).unzip();
    let ready = match table.options.tournament {
        Some(_) => dealt_in_tournament(table, others_play_on),
        None => dealt_in(table, bomb_pot.is_some()),
    };
    if ready.len() < 2 || table.paused || table.is_on_break {
        return None;
    }
    if let Some(chooser) = dealers_choice::chooser(table, ready) {
        dealer::ask(table, chooser, Question::Variant, context);
        return None;
    }
    let positions = match table.last_positions {
        None => Positions::from_button(ready.iter().nth(context.random().index(ready.len()))?, ready)?,
        Some(last) => last.next(ready)?,
    };
    let stakes @ Stakes { small_blind, big_blind, ante } = table.stakes_of_next_hand();
    if bomb_pot.is_none() {
        note_missed_blinds(table, ready, positions, stakes, context);
    }
    let starting =
        |seat| table.ledger.at(seat).map(|it| StartingStack { seat, player: it.player, stack: it.stack });
    let players: ArrayVec<_, _> = ready.iter().filter_map(starting).collect();
    let (number, variant) = (table.hand_number + 1, table.next_variant);
    let mut hand = Hand::with_stakes(variant, positions, stakes, &players).with_bomb_pot(bomb_pot);
    context.announce(Event::HandStarted {
        hand: number,
        variant,
        positions,
        small_blind,
        big_blind,
        ante,
        players,
        bomb_pot,
        table: table.number,
    });
    match bomb_ante {
        Some(ante) => ready.iter().for_each(|seat| context.announce(hand.post(seat, Post::Ante, ante))),
        None => post_forced_bets(table, &mut hand, stakes, context),
    }
    dealing::deal_hole_cards(table, &hand, context);
    Some(())
}

/// Someone who waits for the big blind plays a bomb pot too, as it has no blinds to avoid.
fn dealt_in(table: &Table, is_bomb_pot: bool) -> SeatSet {
    let ready = table.ledger.seats_where(|it| !it.stack.is_zero() && !it.sitting_out && !it.waits_for_blind);
    let willing = table.ledger.seats_where(|it| !it.stack.is_zero() && !it.sitting_out);
    match willing.after(table.last_positions.unwrap_or_default().big_blind) {
        Some(big_blind) if ready.len() >= 2 && !is_bomb_pot => ready.with(big_blind),
        _ => willing,
    }
}

/// Nobody escapes the blinds of a tournament, which only stops when everyone sits out. A newcomer between the button
/// and the small blind waits for one hand, unless there would be no hand without them.
fn dealt_in_tournament(table: &Table, others_play_on: bool) -> SeatSet {
    let all = table.ledger.seats_where(|it| !it.stack.is_zero());
    if !others_play_on && table.ledger.seats_where(|it| !it.stack.is_zero() && !it.sitting_out).len() == 0 {
        return SeatSet::default();
    }
    let waiting = table.last_positions.map_or_else(SeatSet::default, Positions::between_the_blinds);
    Some(all.filter(|seat| !waiting.contains(seat))).filter(|others| others.len() >= 2).unwrap_or(all)
}

/// Whoever is left out owes the blind that passes them, except a newcomer who only waits for chips.
fn note_missed_blinds(
    table: &Table,
    ready: SeatSet,
    positions: Positions,
    stakes: Stakes,
    context: &mut TableContext<'_>,
) {
    let left_out =
        table.ledger.seats_where(|it| it.has_played || it.sitting_out).filter(|seat| !ready.contains(seat));
    for seat in left_out.iter().filter(|_| table.options.tournament.is_none()) {
        let amount = match seat {
            _ if positions
                .passed_since(table.last_positions.unwrap_or_default())
                .any(|passed| passed == seat) =>
            {
                stakes.big_blind
            }
            _ if seat == positions.small_blind => stakes.small_blind,
            _ => continue,
        };
        if table.ledger.at(seat).is_some_and(|account| account.owes < amount) {
            context.announce(Event::MissedBlind { seat, amount });
        }
    }
}

/// After the antes each seat posts once: its blind or straddle, or the blind that it missed if that is larger.
fn post_forced_bets(table: &Table, hand: &mut Hand, stakes: Stakes, context: &mut TableContext<'_>) {
    let (Positions { small_blind, big_blind, .. }, dealt_in) = (hand.positions, hand.dealt_in);
    let mut post = |hand: &mut Hand, seat: Seat, post: Post, due: Chips| {
        if !due.is_zero() && dealt_in.contains(seat) {
            let event = hand.post(seat, post, due);
            hand.apply(&event);
            context.announce(event);
        }
    };
    if table.options.big_blind_ante {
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
            && table.ledger.at(seat).is_some_and(|it| it.straddles)
    });
    let blinds =
        [(small_blind, Post::SmallBlind, stakes.small_blind), (big_blind, Post::BigBlind, stakes.big_blind)];
    let others = dealt_in.without(small_blind).without(big_blind).iter().map(|seat| match straddler {
        Some(straddler) if seat == straddler => (seat, Post::Straddle, straddle),
        _ => (seat, Post::MissedBlind, Chips::ZERO),
    });
    for (seat, kind, due) in blinds.into_iter().chain(others) {
        // A missed blind is capped at the current big blind, or posting it would raise the price for everyone.
        match table.ledger.at(seat).map_or(Chips::ZERO, |account| account.owes.min(stakes.big_blind)) {
            owed if owed > due => post(hand, seat, Post::MissedBlind, owed),
            _ => post(hand, seat, kind, due),
        }
    }
}
