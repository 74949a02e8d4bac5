//! Chat is kept outside the records, so that it can be erased.

use parlor_lobby::{RoomId, UserId};
use parlor_log::{Edit, LogError};

use crate::rows::Message;
use crate::store::Directory;
use crate::tables::{CHAT, CHAT_BY_USER};
use crate::wire::ChatMessage;

const MESSAGES_SHOWN: usize = 100;

#[derive(Clone)]
pub struct Chats(pub Directory);

impl Chats {
    /// What to store with the message's record.
    pub fn rows(
        room: &RoomId,
        user: &UserId,
        ChatMessage { seq, at, player, text }: ChatMessage,
    ) -> [Edit; 2] {
        let message = Message { seq, at, player, text, user: Some(user.clone()) };
        [CHAT.put(&(room.clone(), seq), &message), CHAT_BY_USER.put(&(user.clone(), room.clone(), seq), &())]
    }

    /// Oldest first.
    pub async fn latest(&self, room: &RoomId) -> Result<Vec<ChatMessage>, LogError> {
        let rows = self.0.last(CHAT, room, MESSAGES_SHOWN).await?.into_iter().rev();
        Ok(rows
            .map(|(_, Message { seq, at, player, text, .. })| ChatMessage { seq, at, player, text })
            .collect())
    }
}
