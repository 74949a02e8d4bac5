//! Words for writing a test as play.

#![allow(dead_code, reason = "each test file uses some of them")]

use parlor_core::Seat;
use parlor_core::testkit::Play;
use parlor_holdem::Action::Fold;
use parlor_holdem::{Action, Chips, Holdem, SeatView};
use serde_json::{Value, json};

pub type Table = Play<'static, Holdem>;

/// A table whose first button is in seat 0.
pub fn table_with(options: Value, seats: &[u8]) -> Table {
    let options = serde_json::from_value(options).unwrap();
    let mut tables = (0..).map(|seed| Play::start_in_seats(&Holdem, &options, seats, seed));
    tables.find(|table| table.public_view().button == Seat(0)).unwrap()
}

pub fn table(players: u8) -> Table {
    table_with(json!({}), &Vec::from_iter(0..players))
}

pub fn raise(to: u64) -> Action {
    Action::Raise { to: Chips(to) }
}

pub fn seat(table: &Table, seat: usize) -> SeatView {
    table.public_view().seats[seat].clone().unwrap()
}

pub fn turn(table: &Table) -> Option<u8> {
    table.public_view().turn.map(|seat| seat.0)
}

pub fn awaited(table: &Table, seat: u8) -> Value {
    json!(Vec::from_iter(table.legal(seat).awaited()))
}

pub fn next_hand(table: &mut Table) -> &mut Table {
    while let Some(seat) = turn(table) {
        table.act(seat, Fold);
    }
    table.wait()
}

/// The button, and each seat with the blind that it has in.
pub fn blinds(table: &Table) -> (u8, Vec<(u8, u64)>) {
    let view = table.public_view();
    let posted = view.seats.iter().flatten().filter(|it| it.bet.0 > 0).map(|it| (it.seat.0, it.bet.0));
    (view.button.0, posted.collect())
}
