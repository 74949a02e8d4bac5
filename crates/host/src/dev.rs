//! Development mode: the one way by which a state, or an event that is not yours, leaves the host.

use parlor_core::{Audience, Rejection, Seq};
use parlor_lobby::{RoomId, UserId};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::room::{Cause, Entry, Record};
use crate::wire::Json;
use crate::{Host, RoomError};

/// A room with nothing hidden.
#[derive(Serialize, JsonSchema, TS)]
pub struct Secrets {
    /// The last record that `state` and `events` include.
    pub seq: Seq,
    /// Null until the game starts.
    #[ts(type = "unknown")]
    pub state: Option<Json>,
    pub events: Vec<AddressedEvent>,
    pub more: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct AddressedEvent {
    pub seq: Seq,
    /// `"all"`, `"nobody"`, `{"only": PLAYER}` or `{"group": [PLAYER]}`.
    #[ts(type = r#""all" | "nobody" | { only: number } | { group: Array<number> }"#)]
    #[schemars(with = "Json")]
    pub audience: Audience,
    #[ts(type = "unknown")]
    pub event: Json,
}

impl Host {
    pub fn is_in_development(&self) -> bool {
        self.0.config.development
    }

    /// A page of the events after a record, and the state after them. Only for whoever made the room.
    pub async fn secrets(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<Secrets, RoomError> {
        let archive = &self.0.archive;
        let first = archive.records(id, Seq(0), Seq(1)).await?.pop();
        let (_, first) = first.filter(|_| self.is_in_development()).ok_or(RoomError::NotFound)?;
        if !matches!(first.input, Cause::Create(creation) if creation.by == *user) {
            return Err(
                Rejection::forbidden("not_maker", "Only the room's maker may see its secrets.").into()
            );
        }
        let records = archive.records(id, after, Seq(u64::MAX)).await?;
        let (room, _) = archive.load(id, records.last().map_or(after, |(seq, _)| *seq)).await?;
        let more = records.len() == crate::history::PAGE;
        let events = records.into_iter().flat_map(|(seq, Record { events, .. })| {
            events.into_iter().map(move |(Entry::Room(audience, event) | Entry::Game(audience, event))| {
                AddressedEvent { seq, audience, event }
            })
        });
        Ok(Secrets { seq: room.seq(), state: room.whole_state(), events: events.collect(), more })
    }
}
