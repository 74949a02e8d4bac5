//! The bounty for winning the whole main pot with the worst hand in hold'em, and showing it.

use parlor_core::Seat;

use crate::table::context::TableContext;
use crate::table::{Phase, Table, dealing};
use crate::{Chips, Event, Variant};

/// The seat that collects the bounty once its cards are shown.
pub(crate) fn winner(table: &Table) -> Option<Seat> {
    let hand = &table.hand;
    let is_played = !table.options.seven_deuce.is_zero() && hand.variant == Variant::NoLimitHoldem;
    if !is_played
        || table.phase == Phase::InHand
        || table.seven_deuce_is_paid
        || hand.pot_winners[0].len() != 1
    {
        return None;
    }
    let holds = |seat: Seat, rank| hand[seat].cards.iter().any(|card| card.rank() == rank);
    hand.pot_winners[0].iter().find(|&seat| holds(seat, 7) && holds(seat, 2))
}

/// Where the winner would have no time to show, the cards are shown for them.
pub(crate) fn pay(table: &Table, context: &mut TableContext<'_>) {
    let (Some(to), hand) = (winner(table), &table.hand) else { return };
    if !hand.shown.contains(to) {
        if table.is_last_hand() || table.options.pause_seconds == 0 {
            dealing::announce_with_proof(
                table,
                Event::Shown { seat: to, cards: hand[to].cards.clone() },
                context,
            );
        }
        return;
    }
    for from in hand.dealt_in.without(to).clockwise_after(to) {
        // Chips that were bought after the hand are not at stake.
        let account = hand[from].player.and_then(|player| table.ledger.of(player));
        let left = account.map_or(Chips::ZERO, |account| account.stack.min(hand[from].stack));
        if !left.is_zero() {
            context.announce(Event::SevenDeucePaid { from, to, amount: left.min(table.options.seven_deuce) });
        }
    }
}
