//! Chat is kept outside the records, so that it can be erased.

use parlor_core::Player;
use parlor_lobby::{RoomId, UserId};
use parlor_log::{Edit, LogError};
use parlor_room::Reader;

use crate::rows::Message;
use crate::store::Directory;
use crate::tables::{CHAT, CHAT_BY_USER};
use crate::wire::ChatMessage;

const MESSAGES_SHOWN: usize = 100;
const MESSAGES_SEARCHED: usize = 1000;

#[derive(Clone)]
pub struct Chats(pub Directory);

impl Chats {
    /// What to store with the message's record. `readers` count only for a message to a group.
    pub fn rows(
        room: &RoomId,
        user: &UserId,
        ChatMessage { seq, at, player, text, group, group_phrase }: ChatMessage,
        readers: Vec<Player>,
    ) -> [Edit; 2] {
        let group = group.map(|name| (name, readers));
        let message = Message { seq, at, player, text, user: Some(user.clone()), group, group_phrase };
        [CHAT.put(&(room.clone(), seq), &message), CHAT_BY_USER.put(&(user.clone(), room.clone(), seq), &())]
    }

    /// Those that the reader may see, oldest first.
    pub async fn latest(&self, room: &RoomId, reader: &Reader) -> Result<Vec<ChatMessage>, LogError> {
        let is_seen = |Message { seq, group, .. }: &Message| {
            group.as_ref().is_none_or(|(_, readers)| reader.at(*seq).is_some_and(|it| readers.contains(&it)))
        };
        let mut rows = self.0.last(CHAT, room, MESSAGES_SHOWN).await?;
        // Or the length of the list would tell how much others have written in private.
        if rows.len() == MESSAGES_SHOWN && !rows.iter().all(|(_, message)| is_seen(message)) {
            rows = self.0.last(CHAT, room, MESSAGES_SEARCHED).await?;
        }
        let seen = rows.into_iter().map(|(_, message)| message).filter(is_seen).take(MESSAGES_SHOWN);
        let mut messages =
            Vec::from_iter(seen.map(|Message { seq, at, player, text, group, group_phrase, .. }| {
                ChatMessage { seq, at, player, text, group: group.map(|(name, _)| name), group_phrase }
            }));
        messages.reverse();
        Ok(messages)
    }
}
