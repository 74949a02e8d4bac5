//! What can be put in a room's mailbox.

use std::sync::Arc;

use parlor_core::Seq;
use parlor_lobby::{Invitation, Rematch, UserId};
use parlor_room::Reader;
use parlor_room::wire::{RoomLobby, RoomState};
use tokio::sync::oneshot;

use crate::api::{Blueprint, Submission, Subscriber, Wish, Writer, Written};
use crate::error::HostError;

pub(crate) type Reply<T> = oneshot::Sender<Result<T, HostError>>;

pub(crate) enum Request {
    Write(UserId, Submission, Box<dyn Writer>),
    Read(Query),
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
    Subscribe(UserId, Wish, Arc<dyn Subscriber>, Reply<bool>),
    Unsubscribe(Arc<dyn Subscriber>),
    ForgetName(UserId),
    /// Answered once the room has been loaded.
    Loaded(Reply<()>),
    /// Does nothing but make the room check whether it has been evicted.
    CheckEviction,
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
    pub fn fail(self, error: HostError) {
        match self {
            Self::Write(_, _, mut writer) => {
                writer.answer(Err(error));
                writer.flush();
            }
            Self::Read(query) => query.fail(error),
        }
    }
}

impl Query {
    /// The user who sent it, and so is present.
    pub fn sender(&self) -> Option<&UserId> {
        match self {
            Self::State(user, _) | Self::Access(user, _) | Self::Subscribe(user, ..) => Some(user),
            Self::Preview(user, ..) => user.as_ref(),
            _ => None,
        }
    }

    pub fn fail(self, error: HostError) {
        match self {
            Self::State(_, reply) => drop(reply.send(Err(error))),
            Self::Access(_, reply) => drop(reply.send(Err(error))),
            Self::Preview(.., reply) => drop(reply.send(Err(error))),
            Self::Loaded(reply) => drop(reply.send(Err(error))),
            Self::Next(_, reply) => drop(reply.send(Err(error))),
            Self::Subscribe(.., reply) | Self::CheckInvite(_, reply) => drop(reply.send(Err(error))),
            Self::Unsubscribe(_) | Self::ForgetName(_) | Self::CheckEviction => {}
        }
    }
}

impl Writer for Option<Reply<Written>> {
    fn answer(&mut self, result: Result<Written, HostError>) {
        self.take().map(|reply| reply.send(result));
    }
}
