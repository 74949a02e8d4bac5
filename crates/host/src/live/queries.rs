//! Answering reads, and showing the room as it stands.

use std::sync::Arc;

use parlor_core::Player;
use parlor_lobby::{Identity, Settings, UserId};
use parlor_room::wire::{RoomLobby, RoomState};
use parlor_room::{Broadcast, Extras, LobbyNews, News};
use tokio::time::Instant;

use super::batch::Batch;
use super::room::LiveRoom;
use super::subscribers::LONGEST_TURN;
use crate::api::{Blueprint, Subscriber, Wish};
use crate::archive::{PAGE, check_reached, records_in_a_frame};
use crate::error::HostError;
use crate::request::{Next, Query};

impl LiveRoom<'_> {
    pub(super) async fn answer_queries(&mut self) {
        let mut began = Instant::now();
        while let Some(query) = self.callers.queries.pop_front() {
            match query {
                Query::State(user, reply) => drop(reply.send(self.state(&user))),
                Query::Access(user, reply) => {
                    drop(reply.send(
                        self.room.reader(&user).map(|it| (it, self.room.seq())).map_err(HostError::from),
                    ))
                }
                Query::Preview(user, invite, reply) => drop(reply.send(self.preview(user, invite))),
                Query::Next(user, reply) => drop(reply.send(self.next(&user))),
                Query::Subscribe(user, wish, subscriber, reply) => {
                    drop(reply.send(self.subscribe(user, wish, subscriber).await))
                }
                Query::CheckInvite(invite, reply) => {
                    drop(reply.send(Ok(self.room.lobby().is_current(&invite))))
                }
                Query::ForgetName(user) => self.names_are_stale |= self.names.forget(&user),
                Query::Loaded(reply) => drop(reply.send(Ok(()))),
                Query::CheckEviction => {}
                Query::Unsubscribe(subscriber) => {
                    self.callers.subscribers.remove(&subscriber);
                    self.presence_is_stale = true;
                }
            }
            if !self.callers.queries.is_empty() && began.elapsed() > LONGEST_TURN {
                tokio::task::yield_now().await;
                began = Instant::now();
            }
        }
    }

    /// Other rooms get their turns while a large audience is told.
    pub(super) async fn broadcast(&mut self, batch: &Batch, lobby: LobbyNews) {
        let news = News {
            id: self.id,
            records: &batch.records,
            lobby,
            timers: &batch.timers,
            chat: &batch.chat,
            names: self.names.members(),
            now: self.shared.now(),
        };
        let mut told = 0;
        while let Some(next) =
            self.callers.subscribers.broadcast(told, self.room.seq(), Broadcast::new(&self.room, news))
        {
            told = next;
            tokio::task::yield_now().await;
        }
    }

    fn lobby(&self, reader: Option<Player>) -> RoomLobby {
        self.room.lobby_for(reader, self.shared.now(), self.names.members())
    }

    fn state(&self, user: &UserId) -> Result<RoomState, HostError> {
        let player = self.room.reader(user)?.player;
        self.room.check_views()?;
        let extras = Extras {
            timers: &self.clocks.running(self.shared.now()),
            lobby: Some(self.lobby(player)),
            chat: &[],
        };
        Ok(self.room.state_for(player, extras))
    }

    fn preview(&self, user: Option<UserId>, invite: Option<String>) -> Result<RoomLobby, HostError> {
        let lobby = self.room.lobby();
        let reader = match user.filter(|user| lobby.member_of(user).is_some()) {
            Some(member) => lobby.reader(&member)?,
            None => lobby.check_invite(invite.as_deref()).map(|()| None)?,
        };
        Ok(self.lobby(reader))
    }

    fn next(&self, user: &UserId) -> Result<Next, HostError> {
        let lobby = self.room.lobby();
        let seated = lobby.members().iter().filter(|member| member.seated().is_some());
        let bots = seated
            .filter_map(|it| if let Identity::Bot(kind) = &it.identity { Some(kind.clone()) } else { None });
        let Settings { game, listed, club, .. } = lobby.settings();
        let options =
            self.room.next_options().filter(|options| self.shared.archive.catalog.still_takes(game, options));
        Ok(Next {
            rematch: lobby.rematch(user)?,
            made: lobby.next().cloned(),
            blueprint: Blueprint {
                options,
                listed: *listed,
                bots: bots.collect(),
                club: club.clone(),
                ..Blueprint::new(game.clone())
            },
            is_player: lobby.member_of(user).is_some_and(|member| member.seated().is_some()),
        })
    }

    async fn subscribe(
        &mut self,
        user: UserId,
        Wish { after, patches }: Wish,
        subscriber: Arc<dyn Subscriber>,
    ) -> Result<bool, HostError> {
        let reader = self.room.reader(&user)?;
        self.room.check_views()?;
        let head = self.room.seq();
        let after = after.unwrap_or(head);
        check_reached(after, head)?;
        if head.0 - after.0 > PAGE as u64 {
            return Ok(false);
        }
        let backlog = self.shared.archive.records(self.id, after, head).await?;
        if records_in_a_frame(&backlog, &reader) < backlog.len() {
            return Ok(false);
        }
        let (now, names) = (self.shared.now(), self.names.members());
        let (records, timers) = (&backlog, &self.clocks.running(now));
        let news = News { id: self.id, records, lobby: LobbyNews::Any, timers, chat: &[], names, now };
        let mut first = Broadcast::new(&self.room, news);
        subscriber.update(head, first.update(&reader));
        let shown = patches.then(|| Box::new(first.shown(&reader)));
        self.callers.subscribers.add(user, reader, shown, subscriber);
        self.presence_is_stale = true;
        Ok(true)
    }
}
