use std::time::Duration;

use parlor_lobby::{Command, Lobby};
use tokio::time::Instant;

use crate::room::{Cause, Record};

/// Up to this many members, everyone is sent the membership at every change.
const SMALL_ROOM: usize = 50;
/// Sending it costs the square of the members, and so does the pause between sendings.
const PAUSE_PER_PAIR: Duration = Duration::from_micros(10);

/// Holds back news of spectators' comings and goings in a crowded room. Their events still go out at once.
#[derive(Default)]
pub(super) struct Crowd {
    due: Option<Instant>,
}

impl Crowd {
    /// Whether the update for these records carries the membership.
    pub fn is_told<'a>(&mut self, lobby: &Lobby, records: impl Iterator<Item = &'a Record>) -> bool {
        let members = lobby.members().len();
        let mut is_told = self.time_left().is_some_and(|left| left.is_zero());
        for record in records.filter(|record| record.changes_lobby()) {
            is_told |= members <= SMALL_ROOM || !is_a_spectators(record, lobby);
            self.due.get_or_insert_with(|| Instant::now() + PAUSE_PER_PAIR * members.min(2000).pow(2) as u32);
        }
        self.due.take_if(|_| is_told);
        is_told
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }
}

fn is_a_spectators(record: &Record, lobby: &Lobby) -> bool {
    let Cause::Command { by, command } = &record.input else { return false };
    let is_plain = matches!(command, Command::Watch { .. } | Command::Connected | Command::Disconnected);
    is_plain
        && record.events.len() == 1
        && lobby.member_of(by).is_some_and(|member| member.seated().is_none())
}
