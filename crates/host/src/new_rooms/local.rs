use parlor_lobby::{Invitation, UserId};

use super::locks::NamedLocks;
use crate::api::{Blueprint, NewRooms, Rooms};
use crate::error::HostError;
use crate::opening::Origin;
use crate::rooms::LocalRooms;

pub struct LocalNewRooms {
    pub(super) rooms: LocalRooms,
    /// One for each game, so that a slow service holds up only its own players.
    pub(super) matchmaking_locks: NamedLocks,
    /// One for each finished room.
    pub(super) rematch_locks: NamedLocks,
}

/// The way to rooms that another node may own.
#[derive(Clone, Copy)]
pub struct Anywhere<'a> {
    pub rooms: &'a dyn Rooms,
    pub new_rooms: &'a dyn NewRooms,
}

impl LocalNewRooms {
    pub(crate) fn new(rooms: LocalRooms) -> Self {
        Self { rooms, matchmaking_locks: NamedLocks::default(), rematch_locks: NamedLocks::default() }
    }

    pub(super) async fn store_new(
        &self,
        maker: &UserId,
        blueprint: Blueprint,
        origin: Option<Origin>,
    ) -> Result<Invitation, HostError> {
        let new = self.rooms.0.opener().decide(maker, blueprint, origin).await?;
        self.rooms.0.archive.store_new(new).await
    }
}
