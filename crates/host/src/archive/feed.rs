//! The feed: what anyone in a room could see, from all rooms, for programs outside Parlor.

use std::collections::HashMap;

use parlor_core::{Seq, Timestamp};
use parlor_lobby::RoomId;
use parlor_log::{Append, Cursor, FeedContent, Lease, Stored};
use parlor_room::json::{Json, to_text};
use parlor_room::{Record, Room};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::reading::{Archive, PAGE};
use crate::error::HostError;

#[derive(Serialize, JsonSchema)]
pub struct FeedPage {
    #[schemars(with = "Vec<Entry<'static>>")]
    entries: Vec<Json>,
    /// Where to go on from.
    cursor: String,
    more: bool,
    /// The feed no longer reaches back to the cursor that was given.
    gap: bool,
}

/// See docs/schemas/feed-entry.json.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FeedEntry")]
struct Entry<'a> {
    room: &'a str,
    game: &'a str,
    seq: Seq,
    at: Timestamp,
    events: Vec<&'a RawValue>,
}

/// `None` when nothing in the record is public.
fn entry(room: &str, game: &str, seq: Seq, record: &Record) -> Option<String> {
    let events = Vec::from_iter(record.events_for(None));
    (!events.is_empty()).then(|| to_text(&Entry { room, game, seq, at: record.at, events }))
}

impl Archive {
    pub async fn feed(&self, after: Cursor) -> Result<FeedPage, HostError> {
        let stretch = self.log.feed(after, PAGE).await?;
        let cursor = stretch.items.last().map_or(after, |(cursor, _)| *cursor).to_string();
        let mut page =
            FeedPage { entries: Vec::new(), cursor, more: stretch.items.len() == PAGE, gap: stretch.gap };
        let mut games = HashMap::new();
        for (_, content) in stretch.items {
            let text = match content {
                FeedContent::Entry(text) => Some(text),
                FeedContent::Record(room, stored) => {
                    self.derive_entry(RoomId(room), &stored, &mut games).await?
                }
            };
            page.entries.extend(text.and_then(|text| RawValue::from_string(text).ok()));
        }
        Ok(page)
    }

    /// The write that stores these records, with their entries in the feed if the log keeps one.
    pub(crate) fn append(&self, lease: Lease, after: Seq, room: &Room, records: &[(Seq, Record)]) -> Append {
        let (game, fed) = (&room.lobby().settings().game, if self.log.keeps_feed() { records } else { &[] });
        let feed = fed.iter().filter_map(|(seq, record)| entry(&lease.stream, game, *seq, record)).collect();
        Append {
            feed,
            ..Append::new(lease, after, records.iter().map(|(_, record)| record.to_stored()).collect())
        }
    }

    /// A damaged record is passed over: it stops its own room, and must not stop the feed of the others.
    async fn derive_entry(
        &self,
        room: RoomId,
        stored: &Stored,
        games: &mut HashMap<RoomId, Option<String>>,
    ) -> Result<Option<String>, HostError> {
        if !games.contains_key(&room) {
            match self.game_of(&room).await {
                Err(error) if error.is_retryable() => return Err(error),
                game => games.insert(room.clone(), game.ok()),
            };
        }
        let known = games[&room].as_ref().zip(Record::parse(&stored.body, stored.seq).ok());
        Ok(known.and_then(|(game, record)| entry(&room.0, game, stored.seq, &record)))
    }
}
