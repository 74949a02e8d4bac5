use serde::{Deserialize, Serialize};

use crate::{Lobby, Status, UserId};

/// A room's entry in the public list. It is a projection of the room's log, stored in the same
/// write as the record that changes it, so the list cannot drift from the rooms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub game: String,
    pub status: Status,
    pub host: Option<UserId>,
    pub players: u8,
    pub seats: u8,
    pub joinable: bool,
}

impl Lobby {
    /// `None` for a room that is private or over.
    pub fn listing(&self) -> Option<Listing> {
        (self.settings.listed && self.ending.is_none()).then(|| Listing {
            game: self.settings.game.clone(),
            status: self.status,
            host: self.host.and_then(|host| self.member(host)?.user().cloned()),
            players: self.players().count() as u8,
            seats: self.settings.seats,
            joinable: self.free_seat().is_ok(),
        })
    }
}
