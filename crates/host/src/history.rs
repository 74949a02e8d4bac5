//! Reading the past of this process's rooms. The room says what the user may read, and the log does the rest.

use async_trait::async_trait;
use parlor_core::{DailyResult, Rejection, Seq};
use parlor_directory::Chats;
use parlor_directory::wire::ChatMessage;
use parlor_lobby::{RoomId, UserId};
use parlor_room::Reader;
use parlor_room::wire::{EventPage, RoomState};

use crate::api::{ForkPage, History, ReportPart, ReportWish};
use crate::archive::{Archive, LATEST, check_reached};
use crate::error::HostError;
use crate::rooms::LocalRooms;

#[derive(Clone)]
pub struct LocalHistory(pub(crate) LocalRooms);

#[async_trait]
impl History for LocalHistory {
    async fn state_at(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<RoomState, HostError> {
        let (reader, head) = self.0.access(id, user).await?;
        check_reached(at, head)?;
        self.archive().state_at(id, &reader, at).await
    }

    async fn events(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<EventPage, HostError> {
        let (reader, head) = self.0.access(id, user).await?;
        self.archive().events(id, &reader, after, head).await
    }

    async fn report(&self, id: &RoomId, user: &UserId, wish: ReportWish) -> Result<ReportPart, HostError> {
        let (reader, head) = self.0.access(id, user).await?;
        let at = wish.at.unwrap_or(head);
        check_reached(at, head)?;
        self.archive().report(id, &reader, at, wish).await
    }

    async fn chat(&self, id: &RoomId, user: &UserId) -> Result<Vec<ChatMessage>, HostError> {
        let (reader, _) = self.0.access(id, user).await?;
        let mut messages = Chats(self.archive().directory.clone()).latest(id, &reader).await?;
        messages.iter_mut().for_each(|message| message.player = reader.person(message.player, message.seq));
        Ok(messages)
    }

    async fn forks(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<ForkPage, HostError> {
        self.0.access(id, user).await?;
        self.archive().forks(id, after, self.0.0.now()).await
    }

    async fn team_replay(&self, id: &RoomId, game: String) -> Result<String, HostError> {
        let room = self.archive().load_in_turn(id, LATEST).await?;
        let result = room.daily_result().filter(|_| room.lobby().settings().game == game);
        if result.ok_or(HostError::NotFound)?.day >= self.0.0.now().day() {
            return Err(Rejection::forbidden(
                "day_not_over",
                "A team's board is shown once its day is over.",
            )
            .into());
        }
        let mut next = Some(ReportWish { name: DailyResult::REPLAY.to_owned(), at: None, from: None });
        let mut text = String::new();
        while let Some(wish) = next {
            let part = self.archive().report(id, &Reader::STRANGER, room.seq(), wish).await?;
            (text, next) = (text + &part.text, part.next);
        }
        Ok(text)
    }
}

impl LocalHistory {
    fn archive(&self) -> &Archive {
        &self.0.0.archive
    }
}
