use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;
use parlor_core::{Player, Seq, Timestamp};
use parlor_directory::wire::ChatMessage;
use parlor_directory::{Chats, Directory, Removal};
use parlor_lobby::{RoomId, UserId};
use parlor_log::{Edit, LogError, SqliteLog, Values};

/// A real store, which counts the rows that it gives.
struct Counting(SqliteLog, AtomicUsize);

type Rows = Result<Vec<(String, String)>, LogError>;

impl Counting {
    fn count(&self, rows: Rows) -> Rows {
        rows.inspect(|rows| _ = self.1.fetch_add(rows.len(), Ordering::Relaxed))
    }
}

#[async_trait]
impl Values for Counting {
    async fn get(&self, key: String) -> Result<Option<String>, LogError> {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.get(key).await
    }

    async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        self.0.edit(edits).await
    }

    async fn last(&self, prefix: String, limit: usize) -> Rows {
        self.count(self.0.last(prefix, limit).await)
    }

    async fn values(&self, after: String, limit: usize) -> Rows {
        self.count(self.0.values(after, limit).await)
    }
}

/// The rows read while erasing someone who wrote 10 of these messages.
async fn rows_read(messages: u64) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let store = Arc::new(Counting(SqliteLog::open(folder.path()).unwrap(), AtomicUsize::new(0)));
    let (room, [leaver, other]) = (RoomId("room".into()), ["leaver", "other"].map(|id| UserId(id.into())));
    let rows = (0..messages).flat_map(|seq| {
        let author = if seq + 10 >= messages { &leaver } else { &other };
        let message = ChatMessage {
            group_phrase: None,
            seq: Seq(seq),
            at: Timestamp(0),
            player: Player(0),
            text: author.to_string(),
            group: None,
        };
        Chats::rows(&room, author, message, Vec::new())
    });
    store.edit(rows.collect()).await.unwrap();

    let directory = Directory::new(store.clone());
    Removal(directory.clone()).erase(&leaver).await.unwrap();
    let read = store.1.load(Ordering::Relaxed);
    let left = Chats(directory).latest(&room, &parlor_room::Reader::STRANGER).await.unwrap();
    assert!(left.len() == 100 && left.iter().all(|message| message.text == "other"));
    read
}

#[tokio::test]
async fn erasing_a_user_reads_no_more_as_the_chat_of_others_grows() {
    assert_eq!(rows_read(20_000).await, rows_read(2000).await);
}
