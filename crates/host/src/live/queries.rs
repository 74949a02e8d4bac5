use std::sync::Arc;

use parlor_core::{Player, Seq, Timestamp};
use parlor_lobby::{RoomId, UserId};

use super::clocks::Clocks;
use super::{LiveRoom, Next, Query, Request};
use crate::history::{PAGE, check_reached};
use crate::names::Names;
use crate::opening::Blueprint;
use crate::room::{Reader, Record, Room};
use crate::wire::{RoomLobby, RoomState, Update, to_text};
use crate::{Outbox, RoomError};

/// A room as it stands, ready to be shown to any user.
pub(super) struct Scene<'a> {
    id: &'a RoomId,
    room: &'a Room,
    names: &'a Names,
    clocks: &'a Clocks,
    now: Timestamp,
}

impl<'a> Scene<'a> {
    pub fn new(id: &'a RoomId, room: &'a Room, names: &'a Names, clocks: &'a Clocks, now: Timestamp) -> Self {
        Self { id, room, names, clocks, now }
    }

    pub fn seq(&self) -> Seq {
        self.room.seq()
    }

    pub fn update(&self, reader: &Reader, records: &[(Seq, Record)], with_lobby: bool) -> String {
        let events = records.iter().flat_map(|(seq, record)| record.events_for(reader.at(*seq))).collect();
        to_text(&Update {
            r#type: "update",
            room: self.id,
            events,
            state: self.state(reader.player, with_lobby),
        })
    }

    /// Whether this reader's update, without the membership, is the same as a stranger's.
    pub fn is_public_for(&self, reader: &Reader, records: &[(Seq, Record)]) -> bool {
        let is_public = |(seq, record): &(Seq, Record)| {
            record.events_for(reader.at(*seq)).count() == record.events_for(None).count()
        };
        reader.player.is_none_or(|player| self.room.lobby().seated(player).is_none())
            && records.iter().all(is_public)
    }

    fn state(&self, reader: Option<Player>, with_lobby: bool) -> RoomState {
        let lobby = with_lobby.then(|| self.lobby(reader));
        RoomState { timers: self.clocks.running(self.now), lobby, ..self.room.state_for(reader) }
    }

    fn lobby(&self, reader: Option<Player>) -> RoomLobby {
        self.room.lobby_for(reader, self.now, self.names.members())
    }
}

impl LiveRoom<'_> {
    pub(super) async fn answer_queries(&mut self) {
        self.callers.requests.reverse();
        while let Some(Request::Read(query)) = self.callers.requests.pop() {
            let reader = |user| self.room.reader(user).map_err(RoomError::from);
            match query {
                Query::State(user, reply) => {
                    let reader = reader(&user).and_then(|reader| self.room.check_shown().map(|()| reader));
                    drop(reply.send(reader.map(|reader| self.scene().state(reader.player, true))));
                }
                Query::Access(user, reply) => {
                    drop(reply.send(reader(&user).map(|reader| (reader, self.room.seq()))))
                }
                Query::Preview(user, invite, reply) => drop(reply.send(self.preview(user, invite))),
                Query::Next(user, reply) => drop(reply.send(self.next(&user))),
                Query::Subscribe(user, after, outbox, reply) => {
                    drop(reply.send(self.subscribe(user, after, outbox).await))
                }
                Query::CheckInvite(invite, reply) => {
                    drop(reply.send(Ok(self.room.lobby().is_current(&invite))))
                }
                Query::ForgetName(user) => self.names_are_stale |= self.names.forget(&user),
                Query::Nudge => {}
                Query::Unsubscribe(outbox) => {
                    self.callers.subscribers.remove(&outbox);
                    self.presence_is_stale = true;
                }
            }
        }
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene::new(self.id, &self.room, &self.names, &self.clocks, self.registry.now())
    }

    fn preview(&self, user: Option<UserId>, invite: Option<String>) -> Result<RoomLobby, RoomError> {
        let lobby = self.room.lobby();
        let reader = match user.filter(|user| lobby.member_of(user).is_some()) {
            Some(member) => lobby.reader(&member)?,
            None => lobby.check_invite(invite.as_deref()).map(|()| None)?,
        };
        Ok(self.scene().lobby(reader))
    }

    fn next(&self, user: &UserId) -> Result<Next, RoomError> {
        let lobby = self.room.lobby();
        Ok(Next {
            rematch: lobby.rematch(user)?,
            made: lobby.next().cloned(),
            blueprint: Blueprint::like(&self.room),
            is_player: lobby.member_of(user).is_some_and(|member| member.seated().is_some()),
        })
    }

    async fn subscribe(
        &mut self,
        user: UserId,
        after: Option<Seq>,
        outbox: Arc<Outbox>,
    ) -> Result<bool, RoomError> {
        let reader = self.room.reader(&user)?;
        self.room.check_shown()?;
        let head = self.room.seq();
        let after = after.unwrap_or(head);
        check_reached(after, head)?;
        if head.0 - after.0 > PAGE as u64 {
            return Ok(false);
        }
        let backlog = self.registry.archive.records(self.id, after, head).await?;
        outbox.update(head, self.scene().update(&reader, &backlog, true));
        self.callers.subscribers.add(user, reader, outbox);
        self.presence_is_stale = true;
        Ok(true)
    }
}
