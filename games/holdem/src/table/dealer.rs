//! All that happens at the table without a player's choice.

use parlor_core::Seat;

use super::context::TableContext;
use super::ledger::TIMEOUTS_BEFORE_SITTING_OUT;
use super::variants::{dealers_choice, seven_deuce};
use super::{Phase, Table, ahead, buying, dealing};
use crate::{Event, Question};

/// The time bank is spent in slices, each stored as an event, so that a restart neither refills it nor empties
/// it.
const TIME_BANK_SLICE_SECONDS: u32 = 5;
/// The choices to show, to run it twice and of a variant get less time than a bet, because they are simpler.
const MOST_SECONDS_TO_ANSWER: u32 = 15;

/// A table at which everyone sits out plays its hands in no time, and would otherwise never rest.
const LEAST_SECONDS_BETWEEN_UNATTENDED_HANDS: u32 = 10;

/// Takes the one next step, if any is due. It starts no hand.
#[inline]
pub(crate) fn proceed(table: &Table, context: &mut TableContext<'_>) {
    if let Some(delivery) = buying::deliver(table) {
        return context.announce(delivery);
    }
    match table.phase {
        Phase::InHand => run_hand(table, context),
        _ => seven_deuce::pay(table, context),
    }
}

/// Whether the hand's next step is its last.
pub(crate) fn awards_pots_next(table: &Table) -> bool {
    let hand = &table.hand;
    let is_shown = || hand.next_to_show().is_none() || hand.contenders().len() < 2;
    hand.turn().is_none() && hand.cards_due().is_none() && hand.return_unmatched().is_none() && is_shown()
}

fn run_hand(table: &Table, context: &mut TableContext<'_>) {
    let hand = &table.hand;
    let contested = || hand.contenders().len() > 1;
    if let Some(seat) = hand.turn() {
        match ahead::chosen_move(table, seat) {
            Some(chosen) => context.announce(chosen),
            None => ask(table, seat, Question::Bet, context),
        }
    } else if let Some(returned) = hand.return_unmatched() {
        context.announce(returned);
    } else if let Some(seat) = hand.next_to_show().filter(|_| contested()) {
        show_down(table, seat, context);
    } else if let Some(seat) = next_to_consent(table) {
        ask(table, seat, Question::RunItTwice, context);
    } else if table.run_twice.agreed == hand.live && hand.second_board.is_none() && !hand.board.is_full() {
        context.announce(Event::RunningTwice);
    } else if let Some(count) = hand.cards_due() {
        dealing::deal_from_deck(table, 0, count, |cards| Event::BoardDealt { cards }, context);
    } else {
        hand.award(|won| context.announce(won));
        context.announce(Event::HandEnded);
        let is_unattended = table.number.is_some() && table.ledger.seated().all(|(_, it)| it.sitting_out);
        let least = if is_unattended { LEAST_SECONDS_BETWEEN_UNATTENDED_HANDS } else { 0 };
        // Even with no pause the next hand waits for a timer, so that this one's end has a view of its own.
        context.start_pause(table.options.pause_seconds.max(least));
    }
}

/// Only the first to show and a beaten hand have a real choice. A hand that leads is shown for its player.
fn show_down(table: &Table, seat: Seat, context: &mut TableContext<'_>) {
    let (hand, usual) = (&table.hand, table.hand.show_or_muck(seat));
    let is_first = hand.able_to_bet == hand.live && hand.shown.len() == 0;
    if table.options.choose_to_show && (is_first || matches!(usual, Event::Mucked { .. })) {
        return ask(table, seat, Question::ShowOrMuck, context);
    }
    dealing::announce_with_proof(table, usual, context);
}

/// Everyone who is still in must agree, so nobody is asked once one has refused or left.
fn next_to_consent(table: &Table) -> Option<Seat> {
    let hand = &table.hand;
    let open = table.options.run_it_twice
        && !hand.has_double_board()
        && !table.run_twice.refused
        && table.all_in_board == Some(hand.board.len() as u8);
    let is_present = |seat| table.ledger.at(seat).map(|account| account.player) == hand[seat].player;
    if !open || !hand.live.iter().all(is_present) {
        return None;
    }
    hand.live.filter(|seat| !table.run_twice.agreed.contains(seat)).after(hand.positions.button)
}

pub(super) fn ask(table: &Table, seat: Seat, question: Question, context: &mut TableContext<'_>) {
    if table.on_the_clock == Some(seat) && table.question == question {
        return;
    }
    if table.ledger.at(seat).is_some_and(|account| account.is_absent(table.options.tournament.is_some())) {
        return dealing::announce_with_proof(table, default_answer(table, seat, question), context);
    }
    let (event, time) = match question {
        Question::Bet => (Event::ToAct { seat }, table.options.turn_seconds),
        _ => (Event::Asked { seat, question }, table.options.turn_seconds.min(MOST_SECONDS_TO_ANSWER)),
    };
    context.announce(event);
    context.start_turn(time);
}

pub(crate) fn time_out(table: &Table, context: &mut TableContext<'_>) {
    let Some(seat) = table.on_the_clock else { return };
    let bettor = table.ledger.at(seat).filter(|_| table.question == Question::Bet);
    if let Some(account) = bettor.filter(|account| account.time_bank_seconds > 0) {
        let slice = account.time_bank_seconds.min(TIME_BANK_SLICE_SECONDS);
        context.announce(Event::TimeBankUsed { seat, seconds: slice });
        return context.start_turn(slice);
    }
    dealing::announce_with_proof(table, default_answer(table, seat, table.question), context);
    if let Some(account) =
        bettor.filter(|it| !it.sitting_out && it.timeouts >= TIMEOUTS_BEFORE_SITTING_OUT - 1)
    {
        context.announce(Event::SatOut { seat, player: account.player });
    }
}

fn default_answer(table: &Table, seat: Seat, question: Question) -> Event {
    match question {
        Question::Bet => table.hand.time_out(seat),
        Question::ShowOrMuck => table.hand.show_or_muck(seat),
        Question::RunItTwice => Event::RunChosen { seat, twice: false },
        Question::Variant => dealers_choice::time_out(table, seat),
    }
}
