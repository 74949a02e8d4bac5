//! Going out of a tournament: knockouts, bounties and places.

use parlor_core::{Context, Player};

use super::{clock, entry};
use crate::state::Field;
use crate::table::{Account, Table};
use crate::{Chips, Event, Holdem, Phase, State};

/// Between a table's hands, takes out those who have no chips there or have left.
pub(crate) fn knock_out(state: &State, context: &mut Context<Holdem>) -> bool {
    let mut took_step = false;
    for table in state.open_tables().filter(|table| table.phase != Phase::InHand) {
        for account in
            table.ledger.accounts().filter(|it| !it.is_out() && (it.stack.is_zero() || it.left.is_some()))
        {
            context.announce(Event::KnockedOut { player: account.player });
            pay_bounty(account, &conquerors(table, account), context);
            took_step = true;
        }
    }
    took_step
}

/// A place is given once no entry, rebuy or other table's hand can change it. At the end, everyone gets one.
pub(crate) fn award(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    let is_ending = (state.first().last_hand || field.left <= 1) && !state.has_hand_in_play();
    if field.entry_is_open {
        return is_ending && close_entry(state, field, context);
    }
    let has_unplaced = field.placed + if is_ending { 0 } else { field.left } < field.entries;
    if !has_unplaced || field.hand_for_hand && state.has_hand_in_play() {
        return false;
    }
    // Among those who go out together, whoever began the hand with more chips places higher. Equal stacks tie.
    let rank = |it: &Account| (it.entry.exit.is_none(), it.entry.exit, it.stack);
    let mut unplaced = Vec::from_iter(state.accounts().filter(|account| account.place.is_none()));
    unplaced.sort_by_key(|account| rank(account));
    for account in unplaced.iter().filter(|account| is_ending || account.is_out()) {
        let higher = unplaced.len() - unplaced.partition_point(|other| rank(other) <= rank(account));
        context.announce(Event::Placed { player: account.player, place: 1 + higher as u8 });
    }
    true
}

/// Once all are placed, those who are still in keep their own bounties. Those of leavers go to the winner.
pub(crate) fn settle_bounties(state: &State, context: &mut Context<Holdem>) {
    let winners = Vec::from_iter(state.accounts().filter(|it| it.place == Some(1)).map(|it| it.player));
    for account in state.accounts() {
        let own = [account.player];
        pay_bounty(account, if account.entry.exit.is_none() { &own } else { &winners }, context);
    }
}

fn close_entry(state: &State, field: &Field, context: &mut Context<Holdem>) -> bool {
    let may_rebuy = |account: &Account| account.left.is_none() && entry::check_rebuy(field, account).is_ok();
    if state.first().last_hand || !state.accounts().any(may_rebuy) {
        context.announce(Event::EntryClosed);
    } else if field.awaits_rebuys {
        return false;
    } else {
        context.announce(Event::RebuysAwaited);
        if !state.first().paused {
            clock::time_last_rebuy(context);
        }
    }
    true
}

/// The winners of the last pot in which this player had chips, from the button's left. A leaver with chips has none.
fn conquerors(table: &Table, account: &Account) -> Vec<Player> {
    let Some(seat) = table.hand_seat(account.player).filter(|_| account.stack.is_zero()) else {
        return Vec::new();
    };
    let winners = table.hand.winners_of_last_pot(seat).without(seat);
    winners.clockwise_after(table.hand.positions.button).filter_map(|seat| table.hand[seat].player).collect()
}

fn pay_bounty(of: &Account, winners: &[Player], context: &mut Context<Holdem>) {
    for (&player, amount) in winners.iter().zip(of.entry.bounty.split(winners.len())) {
        if amount > Chips::ZERO {
            context.announce(Event::BountyWon { player, of: of.player, amount });
        }
    }
}
