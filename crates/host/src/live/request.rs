use std::sync::Arc;

use parlor_core::{Player, Seat, Seq};
use parlor_lobby::{Command, Invitation, Rematch, RoomId, UserId};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::cluster::Asker;
use crate::opening::Blueprint;
use crate::room::Reader;
use crate::wire::{Json, Notice, RoomLobby, RoomState, to_text};
use crate::{Outbox, RoomError};

pub(crate) type Reply<T> = oneshot::Sender<Result<T, RoomError>>;

/// What can be put in a room's mailbox.
pub(crate) enum Request {
    Write(UserId, Submission, Writer),
    Read(Query),
}

/// Something that a user wants stored.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Submission {
    Act {
        id: String,
        action: Json,
        seen: Option<Seq>,
    },
    Command(Command),
    Say(String),
    /// The same id again is not posted again.
    SayOnce {
        id: String,
        text: String,
    },
    /// Replaces the link and the code. Whoever it is `removing` goes in the same commit, and never learns the new ones.
    Renew {
        removing: Option<Player>,
    },
    /// The operator has banned the user.
    Banned,
    /// The operator's, so its user does not count.
    Close,
}

/// Who waits for a write.
pub(crate) enum Writer {
    Call(Reply<Written>),
    /// The socket, and the action's id.
    Socket(Arc<Outbox>, String),
    Node(Asker),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Written {
    pub seq: Seq,
    /// The writer's seat afterwards.
    pub seat: Option<Seat>,
}

/// These are answered between commits, so they see all that is stored and nothing that is not.
pub(crate) enum Query {
    State(UserId, Reply<RoomState>),
    /// What the user may read, and the last record.
    Access(UserId, Reply<(Reader, Seq)>),
    Preview(Option<UserId>, Option<String>, Reply<RoomLobby>),
    Next(UserId, Reply<Next>),
    CheckInvite(String, Reply<bool>),
    /// Answers `false`, and does nothing, when the backlog is more than a page.
    Subscribe(UserId, Option<Seq>, Arc<Outbox>, Reply<bool>),
    Unsubscribe(Arc<Outbox>),
    ForgetName(UserId),
    /// Only makes the room look whether it has been evicted.
    Nudge,
}

/// What "play again" needs to know of a finished room.
pub(crate) struct Next {
    pub made: Option<Invitation>,
    pub blueprint: Blueprint,
    pub rematch: Rematch,
    /// Whether the user who asks has a seat.
    pub is_player: bool,
}

impl Request {
    /// The user who sent it, and so is present.
    pub fn sender(&self) -> Option<&UserId> {
        match self {
            Self::Write(_, Submission::Close | Submission::Banned, _) => None,
            Self::Write(user, ..)
            | Self::Read(Query::State(user, _) | Query::Access(user, _) | Query::Subscribe(user, ..)) => {
                Some(user)
            }
            Self::Read(Query::Preview(user, ..)) => user.as_ref(),
            Self::Read(_) => None,
        }
    }

    pub fn fail(self, room: &RoomId, error: &RoomError) {
        let error = error.clone();
        match self {
            Self::Write(_, _, writer) => {
                writer.answer(room, Err(error)).iter().for_each(|outbox| outbox.wake())
            }
            Self::Read(Query::State(_, reply)) => drop(reply.send(Err(error))),
            Self::Read(Query::Access(_, reply)) => drop(reply.send(Err(error))),
            Self::Read(Query::Preview(.., reply)) => drop(reply.send(Err(error))),
            Self::Read(Query::Next(_, reply)) => drop(reply.send(Err(error))),
            Self::Read(Query::Subscribe(.., reply) | Query::CheckInvite(_, reply)) => {
                drop(reply.send(Err(error)))
            }
            Self::Read(Query::Unsubscribe(_) | Query::ForgetName(_) | Query::Nudge) => {}
        }
    }
}

impl Writer {
    /// Gives the socket that must be woken, which the caller does once the update is queued too.
    pub fn answer(self, room: &RoomId, result: Result<Written, RoomError>) -> Option<Arc<Outbox>> {
        match self {
            Self::Call(reply) => {
                reply.send(result).ok();
                None
            }
            Self::Node(asker) => {
                asker.answer(result.map(|written| to_text(&written)));
                None
            }
            Self::Socket(outbox, id) => {
                outbox.add(match result {
                    Ok(Written { seq, .. }) => to_text(&Notice::Ack { id: &id, seq }),
                    Err(error) => error.frame(Some(&id), room),
                });
                Some(outbox)
            }
        }
    }
}
