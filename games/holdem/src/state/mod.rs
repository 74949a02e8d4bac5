//! A room's whole state: its tables, and a tournament's field. This file passes each event to the part that it concerns.

mod field;
mod standings;

pub(crate) use field::Field;
use parlor_core::{Player, Seat, Seated};
use serde::{Deserialize, Serialize};
pub use standings::{Standing, TableSummary, TournamentView};

use crate::table::{Account, Table};
use crate::{Event, Options, Phase, Stakes};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// Every table that the options allow, open or not. There is at least one.
    pub(crate) tables: Vec<Table>,
    /// `None` in a cash game.
    pub(crate) field: Option<Box<Field>>,
    /// The index of the table whose events are being folded.
    current: usize,
}

impl State {
    pub(crate) fn new(options: &Options, players: &[Seated]) -> Self {
        let number = |table| (options.tables > 1).then_some(table);
        let mut tables = Vec::from_iter((1..=options.tables).map(|table| Table::new(options, number(table))));
        for &seated in players {
            tables[0].ledger.open_account(seated, options);
        }
        let field = options.tournament.as_ref().map(|terms| Box::new(Field::new(terms, &mut tables)));
        Self { tables, field, current: 0 }
    }

    /// The only table of a cash game. What holds for the whole room is the same at every table.
    pub(crate) fn first(&self) -> &Table {
        &self.tables[0]
    }

    pub(crate) fn options(&self) -> &Options {
        &self.first().options
    }

    pub(crate) fn has_several_tables(&self) -> bool {
        self.tables.len() > 1
    }

    pub(crate) fn table(&self, number: u8) -> Option<&Table> {
        self.tables.get(usize::from(number).checked_sub(1)?)
    }

    pub(crate) fn open_tables(&self) -> impl Iterator<Item = &Table> + Clone {
        self.tables.iter().filter(|table| table.is_open)
    }

    pub(crate) fn has_hand_in_play(&self) -> bool {
        self.tables.iter().any(|table| table.phase == Phase::InHand)
    }

    /// The table that this reader looks at. `None` means the whole field.
    pub(crate) fn table_seen_by(&self, reader: Option<Player>) -> Option<&Table> {
        match self.field.as_ref().filter(|_| self.has_several_tables()) {
            Some(field) => self.table(field.table_seen_by(reader)?),
            None => Some(self.first()),
        }
    }

    /// The table at which a player sits, and their seat there. With one table, that is their seat in the room.
    #[inline]
    pub(crate) fn place_of(&self, seated: Seated) -> Option<(&Table, Seated)> {
        if !self.has_several_tables() {
            return Some((self.first(), seated));
        }
        let (table, seat) = self.field.as_ref()?.seat_of(seated.player)?;
        Some((self.table(table)?, Seated { seat, ..seated }))
    }

    pub(crate) fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.tables.iter().flat_map(|table| table.ledger.accounts())
    }

    pub(crate) fn account(&self, player: Player) -> Option<(&Table, &Account)> {
        let table =
            self.field.as_ref().map_or(Some(self.first()), |field| self.table(field.home_of(player)?))?;
        Some((table, table.ledger.of(player)?))
    }

    /// The options with the stakes of the next hand, and a tournament's present level.
    pub(crate) fn current_options(&self) -> Options {
        let Stakes { small_blind, big_blind, ante } = self.first().stakes_of_next_hand();
        let mut options = Options { small_blind, big_blind, ante, ..self.options().clone() };
        if let Some((tournament, field)) = options.tournament.as_mut().zip(self.field.as_ref()) {
            tournament.level = Some(field.period().level).filter(|level| *level > 1);
        }
        options
    }

    #[inline]
    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::AtTable { table } => self.current = usize::from(table) - 1,
            Event::HostChanged { .. }
            | Event::CoHostChanged { .. }
            | Event::Paused
            | Event::Resumed
            | Event::StakesSet { .. }
            | Event::BreakStarted
            | Event::BreakEnded
            | Event::LastHand
            | Event::SeedsOpened { .. } => self.tables.iter_mut().for_each(|table| table.apply(event)),
            _ => self.tables[self.current].apply(event),
        }
        if let Some(field) = &mut self.field {
            field.apply(event, &mut self.tables);
        }
    }

    /// The seats in the room of those who have not left it, and the others.
    pub(crate) fn winners(&self) -> (Vec<Seat>, Vec<Player>) {
        if self.field.is_none() {
            let (seats, departed) = self.first().ledger.leaders();
            return (seats.iter().collect(), departed);
        }
        let first = || self.accounts().filter(|account| account.place == Some(1));
        let seats = first().filter(|account| account.left.is_none()).map(|account| account.entry.room_seat);
        (seats.collect(), first().filter(|account| account.left.is_some()).map(|it| it.player).collect())
    }
}
