//! Development mode: the one way by which a state, or an event that is not yours, leaves the host.

use parlor_core::{Audience, Rejection, Seq};
use parlor_lobby::{RoomId, UserId};
use parlor_room::json::Json;
use parlor_room::{AddressedEvent as Stored, Record};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::reading::{Archive, LATEST, PAGE};
use crate::error::HostError;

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

impl Archive {
    /// A page of the events after a record, and the state after them. Only for whoever made the room.
    pub async fn secrets(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<Secrets, HostError> {
        if self.creation(id).await?.by != *user {
            return Err(
                Rejection::forbidden("not_maker", "Only the room's maker may see its secrets.").into()
            );
        }
        let records = self.records(id, after, LATEST).await?;
        let room = self.load(id, records.last().map_or(after, |(seq, _)| *seq)).await?;
        let more = records.len() == PAGE;
        let events = records.into_iter().flat_map(|(seq, Record { events, .. })| {
            events.into_iter().map(move |(Stored::Room(audience, event) | Stored::Game(audience, event))| {
                AddressedEvent { seq, audience, event }
            })
        });
        Ok(Secrets { seq: room.seq(), state: room.whole_state(), events: events.collect(), more })
    }
}
