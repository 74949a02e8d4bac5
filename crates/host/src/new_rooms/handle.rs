use async_trait::async_trait;
use parlor_core::Seq;
use parlor_lobby::{Invitation, RoomId, UserId};

use super::local::{Anywhere, LocalNewRooms};
use crate::api::{Blueprint, NewRooms};
use crate::error::HostError;

/// For a server on its own, where every room is in this process.
#[async_trait]
impl NewRooms for LocalNewRooms {
    async fn open(&self, maker: &UserId, blueprint: Blueprint) -> Result<Invitation, HostError> {
        self.store_new(maker, blueprint, None).await
    }

    async fn find_match(&self, user: &UserId, game: String) -> Result<Invitation, HostError> {
        self.find_match_in(Anywhere { rooms: &self.rooms, new_rooms: self }, user, game).await
    }

    async fn play_again(&self, id: &RoomId, user: &UserId, together: bool) -> Result<Invitation, HostError> {
        self.play_again_in(Anywhere { rooms: &self.rooms, new_rooms: self }, id, user, together).await
    }

    async fn fork(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<Invitation, HostError> {
        self.open_fork(id, user, at).await
    }
}
