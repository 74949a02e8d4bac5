//! What nodes write to each other. Nodes of different releases meet during an upgrade, so only add to it.

use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};
use serde::{Deserialize, Serialize};

use crate::RoomError;

/// The asker's own number for a call or a subscription.
pub(super) type Ticket = u64;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Head {
    /// The body is a `Call`.
    Call(Ticket),
    /// The body is a `Follow`, and the answer a `Subscription`.
    Follow(Ticket),
    Unfollow(Ticket),
    Answer(Ticket),
    /// The body is a `RoomError`, here and in `Ended`.
    Refusal(Ticket),
    /// The body is a frame for the socket.
    Update(Ticket, Seq),
    Ended(Ticket),
    News,
    /// The body is the id of a user who has been erased.
    ForgetName,
    /// The body is the rooms of a user who has a new name, and that user.
    Renamed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Follow {
    pub room: RoomId,
    pub user: UserId,
    pub after: Option<Seq>,
}

pub(super) fn error_in(body: &str) -> RoomError {
    serde_json::from_str(body).unwrap_or(RoomError::Unavailable)
}
