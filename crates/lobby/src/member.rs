use parlor_core::{Player, Seat, Seated, Timestamp};
use serde::{Deserialize, Serialize};

use crate::{Displacement, Identity, UserId};

/// Someone who was admitted to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub player: Player,
    pub identity: Identity,
    pub role: Role,
    pub connection: Connection,
    /// When the connection was last lost, or else when they were admitted.
    pub(crate) lost_at: Timestamp,
    /// The time of their latest request since `lost_at`. Reads are not stored, so no decision may depend on
    /// this.
    pub(crate) heard_at: Option<Timestamp>,
    /// The id with which this person was admitted. Unlike `player`, it stays theirs in a hand-over.
    pub(crate) arrival: Player,
    /// They held a seat at some time while the game was on.
    pub(crate) has_played: bool,
    /// They came along from the last game, and have not opened this room yet.
    pub(crate) expected: bool,
    pub(crate) chose_seat: bool,
    pub(crate) is_screen: bool,
    pub(crate) is_co_host: bool,
    /// The seated player whom this spectator says that they are.
    pub(crate) claims: Option<Player>,
    pub(crate) displaced: Option<Displacement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Seated(Seat),
    Watching,
    /// They left, but may still read the room and may come back.
    Left,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Connection {
    /// The member has no socket to lose. They are a bot, or play over HTTP alone.
    Never,
    Open,
    Lost,
}

impl Member {
    pub(crate) fn new(player: Player, identity: Identity, now: Timestamp) -> Self {
        Self {
            player,
            identity,
            role: Role::Watching,
            connection: Connection::Never,
            lost_at: now,
            heard_at: None,
            arrival: player,
            has_played: false,
            expected: false,
            chose_seat: false,
            is_screen: false,
            is_co_host: false,
            claims: None,
            displaced: None,
        }
    }

    pub fn user(&self) -> Option<&UserId> {
        match &self.identity {
            Identity::User(user) => Some(user),
            Identity::Bot(_) => None,
        }
    }

    pub fn seated(&self) -> Option<Seated> {
        match self.role {
            Role::Seated(seat) => Some(Seated { player: self.player, seat }),
            _ => None,
        }
    }

    /// Whether the member is seated or watching.
    pub fn is_in_room(&self) -> bool {
        matches!(self.role, Role::Seated(_) | Role::Watching)
    }

    pub(crate) fn is_seated_person(&self) -> bool {
        self.user().is_some() && self.seated().is_some()
    }

    /// Sets the role, and clears the flags that belonged to the earlier one.
    pub(crate) fn take_role(&mut self, role: Role) {
        self.role = role;
        (self.expected, self.chose_seat, self.claims, self.displaced) = (false, false, None, None);
    }
}
