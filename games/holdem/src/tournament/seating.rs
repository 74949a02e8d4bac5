//! Who sits where among several tables: the draw, balancing, breaking tables, and the final table.

use parlor_core::{Audience, Context, Player, Random, Seat};

use super::watching;
use crate::seat_set::SeatSet;
use crate::table::Table;
use crate::{Event, Holdem, State};

/// A table's free seats, while a step gives them out.
struct Vacancies<'a> {
    table: &'a Table,
    free: SeatSet,
}

/// Opens as few tables as hold everyone.
pub(crate) fn draw_seats(state: &State, context: &mut Context<Holdem>) {
    let players = Vec::from_iter(state.accounts().map(|account| account.player));
    let tables = &state.tables[..tables_needed(state, players.len())];
    tables.iter().for_each(|table| context.announce(Event::TableOpened { table: table.id() }));
    if let [only] = tables {
        watching::repeat_commitments(only, Audience::All, context);
    }
    let vacancies = tables.iter().map(|table| Vacancies::empty(state, table)).collect();
    draw(players, None, vacancies, tables.len() > 1, context);
}

/// Breaks or balances a table that is between hands. Says whether it did.
pub(crate) fn balance(state: &State, table: &Table, context: &mut Context<Holdem>) -> bool {
    let others = || state.open_tables().filter(|other| other.id() != table.id());
    let Some(shortest) = others().min_by_key(|other| other.players()) else { return false };
    let needed = tables_needed_now(state);
    if needed == 1 {
        // The other tables' players have time to see how their hands ended.
        return state.open_tables().all(Table::is_ready) && draw_final_table(state, context);
    }
    if needed <= others().count() {
        break_table(table, others().map(|other| Vacancies::of(state, other)).collect(), context);
        return true;
    }
    table.players() >= shortest.players() + 2
        && move_big_blind(table, Vacancies::of(state, shortest), context).is_some()
}

/// No table deals while the players could all sit at one.
pub(crate) fn awaits_final_table(state: &State) -> bool {
    state.open_tables().count() > 1 && tables_needed_now(state) == 1
}

/// Someone who rebuys gets their seat back if it is free. Others go to a shortest table, or else open a new one.
pub(super) fn seat_newcomer(state: &State, player: Player, context: &mut Context<Holdem>) {
    let open = state.open_tables().map(|table| Vacancies::of(state, table));
    let mut open = Vec::from_iter(open.filter(|vacancies| vacancies.free.len() > 0));
    let own_seat =
        state.account(player).and_then(|(table, account)| Some((table.id(), account.entry.last_seat?)));
    if let Some((table, seat)) = own_seat
        && let Some(own) = open.iter().find(|it| it.table.id() == table && it.free.contains(seat))
    {
        let is_new = state.table_seen_by(Some(player)).is_none_or(|seen| seen.id() != table);
        return take_seat(player, None, (own.table, seat), is_new, context);
    }
    let opens_table = open.is_empty();
    if let Some(table) = state.tables.iter().find(|table| !table.is_open).filter(|_| opens_table) {
        context.announce(Event::TableOpened { table: table.id() });
        open.push(Vacancies::empty(state, table));
    }
    draw(vec![player], None, open, opens_table || state.open_tables().count() > 1, context);
}

fn draw_final_table(state: &State, context: &mut Context<Holdem>) -> bool {
    let Some(last) = state.open_tables().next() else { return false };
    context.announce(Event::FinalTable { table: last.id() });
    watching::repeat_commitments(last, Audience::All, context);
    let players =
        state.open_tables().flat_map(|table| table.ledger.seated().map(|(_, account)| account.player));
    draw(players.collect(), None, vec![Vacancies::empty(state, last)], false, context);
    true
}

fn break_table(table: &Table, others: Vec<Vacancies<'_>>, context: &mut Context<Holdem>) {
    let players = Vec::from_iter(table.ledger.seated().map(|(_, account)| account.player));
    for &player in table.viewers.iter().filter(|viewer| !players.contains(viewer)) {
        watching::look_at(player, None, context);
    }
    draw(players, Some(table.id()), others, true, context);
    context.announce(Event::TableClosed { table: table.id() });
}

/// The next big blind goes to the free seat that will post the big blind soonest.
fn move_big_blind(from: &Table, to: Vacancies<'_>, context: &mut Context<Holdem>) -> Option<()> {
    let big_blind = |table: &Table| table.last_positions.unwrap_or_default().big_blind;
    let mover = from.ledger.at(from.ledger.seats_where(|_| true).after(big_blind(from))?)?.player;
    take_seat(mover, Some(from.id()), (to.table, to.free.after(big_blind(to.table))?), true, context);
    Some(())
}

/// Each player in turn gets a random seat at one of the shortest tables.
fn draw(
    mut players: Vec<Player>,
    from: Option<u8>,
    mut tables: Vec<Vacancies<'_>>,
    changes_view: bool,
    context: &mut Context<Holdem>,
) {
    context.random().shuffle(&mut players);
    context.random().shuffle(&mut tables);
    for player in players {
        let shortest = tables.iter_mut().max_by_key(|vacancies| vacancies.free.len());
        let place = shortest.and_then(|vacancies| vacancies.take_any(context.random()));
        take_seat(
            player,
            from,
            place.expect("a room has no more players than its tables seat"),
            changes_view,
            context,
        );
    }
}

fn take_seat(
    player: Player,
    from: Option<u8>,
    (table, seat): (&Table, Seat),
    changes_view: bool,
    context: &mut Context<Holdem>,
) {
    if changes_view {
        watching::look_at(player, Some(table), context);
    }
    context.announce(Event::TookSeat { player, table: table.id(), seat, from });
}

fn tables_needed_now(state: &State) -> usize {
    tables_needed(state, state.open_tables().map(Table::players).sum())
}

fn tables_needed(state: &State, players: usize) -> usize {
    players.div_ceil(state.options().seats.into()).max(1)
}

impl<'a> Vacancies<'a> {
    fn empty(state: &State, table: &'a Table) -> Self {
        Self { table, free: (0..state.options().seats).map(Seat).collect() }
    }

    fn of(state: &State, table: &'a Table) -> Self {
        Self { table, free: Self::empty(state, table).free.filter(|seat| table.ledger.at(seat).is_none()) }
    }

    fn take_any(&mut self, random: &mut Random) -> Option<(&'a Table, Seat)> {
        let seat = *random.pick(&Vec::from_iter(self.free.iter()))?;
        self.free = self.free.without(seat);
        Some((self.table, seat))
    }
}
