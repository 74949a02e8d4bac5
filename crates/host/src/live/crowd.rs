use std::time::Duration;

use parlor_lobby::{Command, Event, Lobby};
use parlor_room::{AddressedEvent, Cause, LobbyNews, Record};
use tokio::time::Instant;

/// Up to this many members, everyone is sent the membership at every change.
const SMALL_ROOM: usize = 50;
/// The member list goes to every member, which costs n². The pause between lists grows at the same rate.
const PAUSE_PER_PAIR: Duration = Duration::from_micros(10);

/// Delays the member list of whole updates when only spectators have come or gone in a crowded room. Their events still go out at once.
#[derive(Default)]
pub(super) struct Crowd {
    due: Option<Instant>,
}

impl Crowd {
    pub fn news<'a>(&mut self, lobby: &Lobby, records: impl Iterator<Item = &'a Record>) -> LobbyNews {
        let (members, mut news) = (lobby.members().len(), LobbyNews::None);
        let mut sends_lobby = self.time_left().is_some_and(|left| left.is_zero());
        for record in records.filter(|record| record.changes_lobby()) {
            news = LobbyNews::Spectators;
            sends_lobby |= members <= SMALL_ROOM || !is_spectator_presence(record, lobby);
            self.due.get_or_insert_with(|| Instant::now() + PAUSE_PER_PAIR * members.min(2000).pow(2) as u32);
        }
        self.due.take_if(|_| sends_lobby);
        if sends_lobby { LobbyNews::Any } else { news }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }
}

fn is_spectator_presence(record: &Record, lobby: &Lobby) -> bool {
    let (Cause::Command { by, command }, [AddressedEvent::Room(_, event)]) =
        (&record.input, &record.events[..])
    else {
        return false;
    };
    match command {
        Command::Watch { .. } | Command::Connected | Command::Disconnected => {
            lobby.member_of(by).is_some_and(|member| member.seated().is_none())
        }
        Command::Leave => matches!(serde_json::from_str(event.get()), Ok(Event::Left { seat: None, .. })),
        _ => false,
    }
}
