use std::collections::HashSet;
use std::sync::Arc;

use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};

use super::queries::Scene;
use crate::room::{Reader, Record, Room};
use crate::{Outbox, RoomError};

/// The sockets that follow a room. A user is present while they have at least one.
#[derive(Default)]
pub(super) struct Subscribers(Vec<Subscriber>);

struct Subscriber {
    user: UserId,
    reader: Reader,
    outbox: Arc<Outbox>,
}

impl Subscribers {
    pub fn add(&mut self, user: UserId, reader: Reader, outbox: Arc<Outbox>) {
        self.remove(&outbox);
        self.0.push(Subscriber { user, reader, outbox });
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.0.retain(|subscriber| !Arc::ptr_eq(&subscriber.outbox, outbox));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn users(&self) -> HashSet<UserId> {
        self.0.iter().map(|subscriber| subscriber.user.clone()).collect()
    }

    /// After a change of membership. One who may no longer read the room is told why, and dropped.
    pub fn check_access(&mut self, id: &RoomId, room: &Room) {
        self.0.retain_mut(|Subscriber { user, reader, outbox }| {
            let access = room.reader(user).map(|now| *reader = now);
            access.map_err(|refusal| outbox.end(id, &refusal.into())).is_ok()
        });
    }

    /// Spectators who are told nothing of their own share one frame.
    pub fn broadcast(&self, scene: &Scene<'_>, records: &[(Seq, Record)], with_lobby: bool) {
        let mut public = None;
        for Subscriber { reader, outbox, .. } in &self.0 {
            let frame = match !with_lobby && scene.is_public_for(reader, records) {
                true => public.get_or_insert_with(|| scene.update(&Reader::STRANGER, records, false)).clone(),
                false => scene.update(reader, records, with_lobby),
            };
            outbox.update(scene.seq(), frame);
        }
    }

    pub fn dismiss(&mut self, room: &RoomId, error: &RoomError) {
        self.0.drain(..).for_each(|subscriber| subscriber.outbox.end(room, error));
    }
}
