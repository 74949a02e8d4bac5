use serde::{Deserialize, Serialize};

use crate::{Player, Seat, Seated};

/// Who may see an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    All,
    Only(Player),
    Group(Vec<Player>),
    Nobody,
}

/// Whom a view is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    Player(Seated),
    Spectator,
}

impl Audience {
    /// The one filter between the log and the outside. `None` is someone who was never in the room.
    pub fn includes(&self, reader: Option<Player>) -> bool {
        match self {
            Self::All => true,
            Self::Only(player) => reader == Some(*player),
            Self::Group(players) => reader.is_some_and(|reader| players.contains(&reader)),
            Self::Nobody => false,
        }
    }
}

impl Viewer {
    #[inline]
    pub fn seated(self) -> Option<Seated> {
        match self {
            Self::Player(seated) => Some(seated),
            Self::Spectator => None,
        }
    }

    #[inline]
    pub fn player(self) -> Option<Player> {
        self.seated().map(|seated| seated.player)
    }

    #[inline]
    pub fn seat(self) -> Option<Seat> {
        self.seated().map(|seated| seated.seat)
    }
}

impl From<Option<Seated>> for Viewer {
    fn from(seated: Option<Seated>) -> Self {
        seated.map_or(Self::Spectator, Self::Player)
    }
}
