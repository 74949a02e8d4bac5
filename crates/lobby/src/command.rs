use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};

use crate::{Invitation, RoomId};

/// What a user asks of a room's membership. Stored with its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Take `seat`, or else the lowest free one.
    Join {
        invite: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
    },
    Watch {
        invite: Option<String>,
    },
    /// Watch as a shared screen, which counts as nobody: it is never the host, and keeps no game going.
    Show {
        invite: Option<String>,
    },
    /// Watch, and ask the host for the seat that the user held as `player` on another device.
    Claim {
        invite: Option<String>,
        player: Player,
    },
    /// Drop this spectator's claim. The host may, and so may the spectator.
    Decline {
        player: Player,
    },
    Leave,
    /// Give up the seat and stay as a spectator. A host keeps the role.
    Stand,
    /// Take another seat, which must be free.
    Move {
        seat: Seat,
    },
    /// As a spectator, join or leave the waiting list for a seat.
    Wait {
        waiting: bool,
    },
    /// Give a member the host's powers, or take them back.
    NameCoHost {
        player: Player,
        co_host: bool,
    },
    Start,
    End,
    Remove {
        player: Player,
    },
    AddBot {
        kind: String,
    },
    /// Give a seated player's place, secrets and all, to a spectator.
    HandOver {
        from: Player,
        to: Player,
    },
    /// While a room is locked, it admits nobody new.
    Lock {
        locked: bool,
    },
    /// Replace the link's secret and the short code.
    Renew {
        invite: String,
        code: String,
    },
    /// Post a chat message. Its text is kept outside the log, so that it can be erased. A message with an `id`
    /// that was seen before is not posted again.
    Say {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    /// Set the room that "play again" leads to. This has effect only if none is set yet, or if the one that is
    /// set is `replaces`.
    PlayAgain {
        next: Invitation,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replaces: Option<RoomId>,
    },
    /// The user's first socket in this room opened. The server gives this and the commands below.
    Connected,
    /// The user's last socket in this room closed.
    Disconnected,
    /// [`Lobby::due_host`](crate::Lobby::due_host) named the user.
    TakeHost,
    /// [`Lobby::due_for_seat`](crate::Lobby::due_for_seat) named the user.
    TakeSeat,
    /// The user was banned from the server, so the link and the code that they know are replaced.
    Banned {
        invite: String,
        code: String,
    },
}

impl Command {
    /// Take the lowest free seat.
    pub fn join(invite: Option<String>) -> Self {
        Self::Join { invite, seat: None }
    }

    /// Whether the user sent it, which shows that they are present.
    pub fn is_from_user(&self) -> bool {
        !matches!(
            self,
            Self::Connected | Self::Disconnected | Self::TakeHost | Self::TakeSeat | Self::Banned { .. }
        )
    }
}
