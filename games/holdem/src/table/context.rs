use std::time::Duration;

use parlor_core::{Audience, Context, Due, Player, Random};

use super::Table;
use crate::{Event, Holdem, Timer};

/// What one table decides. In a room with several, its events name it, and go only to those who look at it.
pub(crate) struct TableContext<'a> {
    room: &'a mut Context<Holdem>,
    table: &'a Table,
    has_emitted: bool,
}

impl<'a> TableContext<'a> {
    pub fn new(table: &'a Table, room: &'a mut Context<Holdem>) -> Self {
        Self { room, table, has_emitted: false }
    }

    pub fn has_emitted(&self) -> bool {
        self.has_emitted
    }

    pub fn random(&mut self) -> &mut Random {
        self.room.random()
    }

    #[inline]
    pub fn emit(&mut self, audience: Audience, event: Event) {
        if let Some(table) = self.table.number.filter(|_| !self.has_emitted) {
            self.room.conceal(Event::AtTable { table });
        }
        self.has_emitted = true;
        self.room.emit(audience, event);
    }

    #[inline]
    pub fn announce(&mut self, event: Event) {
        self.emit(self.table.audience(), event);
    }

    pub fn tell(&mut self, player: Player, event: Event) {
        self.emit(Audience::Only(player), event);
    }

    pub fn conceal(&mut self, event: Event) {
        self.emit(Audience::Nobody, event);
    }

    pub(super) fn start_turn(&mut self, seconds: u32) {
        self.set_timer(Timer::Turn { table: self.table.number }, seconds);
    }

    pub(super) fn start_pause(&mut self, seconds: u32) {
        self.room.cancel_timer(Timer::Turn { table: self.table.number });
        self.set_timer(Timer::NextHand { table: self.table.number }, seconds);
    }

    pub(super) fn end_turn(&mut self) {
        self.room.cancel_timer(Timer::Turn { table: self.table.number });
    }

    fn set_timer(&mut self, timer: Timer, seconds: u32) {
        self.room.set_timer(timer, Due::after(Duration::from_secs(seconds.into())));
    }
}
