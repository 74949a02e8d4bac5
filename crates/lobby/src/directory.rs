use serde::{Deserialize, Serialize};

use crate::{Lobby, Status, UserId};

/// What the public list shows of a room. It is stored in the same write as the record that changes it, so the
/// list always agrees with the room's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub game: String,
    pub status: Status,
    pub host: Option<UserId>,
    pub players: u8,
    pub seats: u8,
    pub joinable: bool,
}

/// What its members' own lists show of an unfinished room. It is stored like a [`Listing`], so that those lists
/// can be read without loading any room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub listing: Listing,
    pub matchmade: bool,
    pub forked: bool,
}

impl Lobby {
    /// `None` for a room that is private, locked or over.
    pub fn listing(&self) -> Option<Listing> {
        (self.settings.listed && !self.locked && self.ending.is_none()).then(|| self.summary().listing)
    }

    pub fn summary(&self) -> Summary {
        let listing = Listing {
            game: self.settings.game.clone(),
            status: self.status,
            host: self.host.and_then(|host| self.member(host)?.user().cloned()),
            players: self.players().count() as u8,
            seats: self.settings.seats,
            joinable: self.free_seat().is_ok(),
        };
        Summary { listing, matchmade: self.settings.matchmade, forked: self.settings.fork.is_some() }
    }
}
