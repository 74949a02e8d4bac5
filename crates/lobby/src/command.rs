use parlor_core::Player;
use serde::{Deserialize, Serialize};

use crate::Invitation;

/// What a user asks of a room's membership. Stored with its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Take the lowest free seat.
    Join {
        invite: Option<String>,
    },
    Watch {
        invite: Option<String>,
    },
    Leave,
    Start,
    End,
    Remove {
        player: Player,
    },
    AddBot {
        kind: String,
    },
    /// Give a seated player's place, secrets and all, to the spectator who is their new device.
    HandOver {
        from: Player,
        to: Player,
    },
    /// The text is kept outside the log, so that it can be erased.
    Say,
    PlayAgain {
        next: Invitation,
    },
    /// The user's first socket in this room opened.
    Connected,
    /// The user's last socket in this room closed.
    Disconnected,
}
