//! Adding the rows that format 1 lacks: who owns each token and message, and each open room's summary.

use futures_util::future::try_join_all;
use parlor_core::Seq;
use parlor_lobby::{RoomId, UserId};
use parlor_log::{LogError, Streams};
use parlor_room::{Cause, Record, Room};

use crate::projection;
use crate::rows::Message;
use crate::store::Directory;
use crate::tables::{CHAT, CHAT_BY_USER, SUMMARIES, TOKENS, TOKENS_BY_USER, UPGRADED};

/// Every step can be repeated, so an upgrade that was interrupted starts again.
pub struct Upgrade(pub Directory);

impl Upgrade {
    pub async fn is_done(&self) -> Result<bool, LogError> {
        self.0.has(UPGRADED, &()).await
    }

    pub async fn index_tokens(&self) -> Result<(), LogError> {
        let mut tokens = self.0.scan(TOKENS, &());
        while let Some(page) = tokens.next_page().await? {
            let rows = page.into_iter().map(|(token, owner)| TOKENS_BY_USER.put(&(owner.user, token), &()));
            self.0.edit(rows.collect()).await?;
        }
        Ok(())
    }

    pub async fn index_chat(&self, streams: &dyn Streams) -> Result<(), LogError> {
        let mut chat = self.0.scan(CHAT, &());
        while let Some(mut page) = chat.next_page().await? {
            page.retain(|(_, message)| message.user.is_none());
            let authors =
                try_join_all(page.iter().map(|((room, seq), _)| author_of(streams, room, *seq))).await?;
            let mut edits = Vec::new();
            for (((room, seq), message), user) in page.into_iter().zip(authors) {
                edits.extend(user.clone().map(|user| CHAT_BY_USER.put(&(user, room.clone(), seq), &())));
                edits.push(CHAT.put(&(room, seq), &Message { user, ..message }));
            }
            self.0.edit(edits).await?;
        }
        Ok(())
    }

    /// A summary that is there already is newer, and stays.
    pub async fn add_summary(&self, id: &RoomId, room: &Room) -> Result<(), LogError> {
        self.0.edit(vec![SUMMARIES.create(id, &projection::summary(room))]).await.map(drop)
    }

    pub async fn finish(&self) -> Result<(), LogError> {
        self.0.edit(vec![UPGRADED.put(&(), &())]).await.map(drop)
    }
}

/// A message names only a player, whose seat may have been handed over since. Its record names the user.
async fn author_of(streams: &dyn Streams, room: &RoomId, seq: Seq) -> Result<Option<UserId>, LogError> {
    let stored = streams.read(room.0.clone(), Seq(seq.0.saturating_sub(1)), 1).await?;
    Ok(match stored.first().map(|stored| Record::parse(&stored.body, seq)) {
        Some(Ok(Record { input: Cause::Command { by, .. }, .. })) => Some(by),
        _ => None,
    })
}
