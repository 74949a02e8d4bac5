//! The feed: what anyone in a room could see, from all rooms, for programs outside Parlor.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_core::{Seq, Timestamp};
use parlor_lobby::RoomId;
use parlor_log::{Cursor, FeedContent, Log, Stored};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::history::PAGE;
use crate::room::{Cause, Record, Room};
use crate::wire::{Json, to_text};
use crate::{Host, RoomError};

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

/// What to store beside these records.
pub(crate) fn entries(log: &dyn Log, id: &RoomId, room: &Room, records: &[(Seq, Record)]) -> Vec<String> {
    let (game, records) = (&room.lobby().settings().game, if log.keeps_feed() { records } else { &[] });
    records.iter().filter_map(|(seq, record)| entry(&id.0, game, *seq, record)).collect()
}

/// `None` when nothing in the record is public.
fn entry(room: &str, game: &str, seq: Seq, record: &Record) -> Option<String> {
    let events = Vec::from_iter(record.events_for(None));
    (!events.is_empty()).then(|| to_text(&Entry { room, game, seq, at: record.at, events }))
}

impl Host {
    pub async fn feed(&self, after: Cursor) -> Result<FeedPage, RoomError> {
        let stretch = self.log().feed(after, PAGE).await?;
        let cursor = stretch.items.last().map_or(after, |(cursor, _)| *cursor).to_string();
        let mut page =
            FeedPage { entries: Vec::new(), cursor, more: stretch.items.len() == PAGE, gap: stretch.gap };
        let mut games = HashMap::new();
        for (_, content) in stretch.items {
            let text = match content {
                FeedContent::Entry(text) => Some(text),
                FeedContent::Record(room, stored) => derive(self.log(), room, &stored, &mut games).await?,
            };
            page.entries.extend(text.and_then(|text| RawValue::from_string(text).ok()));
        }
        Ok(page)
    }
}

/// A damaged record is passed over: it stops its own room, and must not stop the feed of the others.
async fn derive(
    log: &dyn Log,
    room: Arc<str>,
    stored: &Stored,
    games: &mut HashMap<Arc<str>, Option<String>>,
) -> Result<Option<String>, RoomError> {
    if !games.contains_key(&room) {
        let first = log.read(room.clone(), Seq(0), 1).await?;
        let game = match first.first().map(|first| Record::parse(first, Seq(1))) {
            Some(Ok(Record { input: Cause::Create(creation), .. })) => Some(creation.settings.game),
            _ => None,
        };
        games.insert(room.clone(), game);
    }
    let known = games[&room].as_ref().zip(Record::parse(stored, stored.seq).ok());
    Ok(known.and_then(|(game, record)| entry(&room, game, stored.seq, &record)))
}
