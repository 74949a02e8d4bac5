//! Joining, moving, leaving, sitting out and coming back.

use parlor_core::{Rejection, Seat, Seated};

use super::context::TableContext;
use super::ledger::Account;
use super::{Table, buying};
use crate::{Event, Question};

/// A newcomer asks for a stack. Someone who returns has the chips that they left with, and owes a big
/// blind if they missed a hand or changed seats: otherwise leaving would be a way round the blinds.
pub(crate) fn join(table: &Table, seated: Seated, context: &mut TableContext<'_>) -> Result<(), Rejection> {
    let Seated { player, seat } = seated;
    require_free(table, seat)?;
    context.announce(Event::SatDown { seat, player });
    match table.ledger.of(player) {
        Some(account) if account.has_played && account.left != Some((table.hand_number, seat)) => {
            context.announce(Event::MissedBlind { seat, amount: table.stakes.big_blind });
        }
        Some(account) if !account.bought.is_zero() => {}
        _ => context.announce(buying::request(table, seated, table.options.stack)?),
    }
    Ok(())
}

/// Like someone who comes back in another seat, they owe a big blind.
pub(crate) fn change_seat(
    table: &Table,
    Seated { player, seat: from }: Seated,
    to: Seat,
    context: &mut TableContext<'_>,
) -> Result<(), Rejection> {
    table.require_cash_game()?;
    require_free(table, to)?;
    if table.live_seat(player).is_some() {
        return Err(Rejection::conflict("in_hand", "You can change seats once you are out of the hand."));
    }
    stop_choosing(table, from, context);
    context.announce(Event::ChangedSeat { player, from, to });
    if table.ledger.at(from).is_some_and(|account| account.has_played) {
        context.announce(Event::MissedBlind { seat: to, amount: table.stakes.big_blind });
    }
    Ok(())
}

/// The hand folds at once, unless it is all-in or already face up.
pub(crate) fn leave(table: &Table, Seated { player, seat }: Seated, context: &mut TableContext<'_>) {
    let hand = &table.hand;
    if table.live_seat(player) == Some(seat) && hand.able_to_bet.contains(seat) && !hand.shown.contains(seat)
    {
        context.announce(Event::Folded { seat, timed_out: false });
    }
    stop_choosing(table, seat, context);
    context.announce(Event::StoodUp { seat, player });
}

pub(super) fn sit_out(table: &Table, seated @ Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("sitting_out", "You are already out of the game.");
    when(table, seated, |it| !it.sitting_out && !it.is_out(), Event::SatOut { seat, player }, refusal)
}

pub(super) fn sit_in(table: &Table, seated @ Seated { player, seat }: Seated) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("not_sitting_out", "You are not sitting out.");
    let is_out = |it: &Account| (it.sitting_out || it.waits_for_blind) && !it.is_out();
    when(table, seated, is_out, Event::SatIn { seat, player }, refusal)
}

pub(super) fn wait_for_blind(
    table: &Table,
    seated @ Seated { player, seat }: Seated,
) -> Result<Event, Rejection> {
    let refusal = Rejection::forbidden("no_blind_owed", "You have no missed blind to wait out.");
    when(
        table,
        seated,
        |it| !it.owes.is_zero() && !it.waits_for_blind,
        Event::WaitingForBlind { seat, player },
        refusal,
    )
}

pub(super) fn straddle(table: &Table, seated: Seated, on: bool) -> Result<Event, Rejection> {
    if !table.options.straddle {
        return Err(Rejection::forbidden("no_straddles", "This table does not allow straddles."));
    }
    let refusal = Rejection::forbidden("no_change", "That is already your choice.");
    when(table, seated, |it| it.straddles != on, Event::StraddleChosen { seat: seated.seat, on }, refusal)
}

/// The choice of the variant passes on to the next player.
fn stop_choosing(table: &Table, seat: Seat, context: &mut TableContext<'_>) {
    if table.on_the_clock == Some(seat) && table.question == Question::Variant {
        context.end_turn();
    }
}

fn require_free(table: &Table, seat: Seat) -> Result<(), Rejection> {
    if seat.0 >= table.options.seats || table.ledger.at(seat).is_some() {
        return Err(Rejection::conflict("seat_not_free", "That seat is not free."));
    }
    Ok(())
}

fn when(
    table: &Table,
    seated: Seated,
    allowed: impl Fn(&Account) -> bool,
    event: Event,
    refusal: Rejection,
) -> Result<Event, Rejection> {
    if table.ledger.at(seated.seat).is_some_and(allowed) { Ok(event) } else { Err(refusal) }
}
