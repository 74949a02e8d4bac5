use serde::{Deserialize, Serialize};

use crate::{Player, Seat, Seated};

/// Who may see an event.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let team = Audience::Group(vec![Player(1), Player(3)]);
/// assert!(team.includes(Some(Player(3))));
/// assert!(!team.includes(Some(Player(2))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    All,
    Only(Player),
    Group(Vec<Player>),
    Nobody,
}

/// The player or spectator for whom a view is made.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let viewer = Viewer::Player(BOB);
/// assert_eq!((viewer.seated(), viewer.player(), viewer.seat()), (Some(BOB), Some(BOB.player), Some(Seat(1))));
/// assert_eq!(Viewer::Spectator.seat(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    Player(Seated),
    Spectator,
}

impl Audience {
    /// Whether this reader may see the event. Every event that leaves the server passes this check. A `reader`
    /// of `None` is someone who was never in the room.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Audience::All.includes(None));
    /// assert!(!Audience::Only(ANN.player).includes(Some(BOB.player)));
    /// ```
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
