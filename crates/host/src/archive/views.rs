//! What a reader saw at a past moment.

use parlor_core::{Rejection, Seat, Seq, Timestamp};
use parlor_directory::Names;
use parlor_lobby::RoomId;
use parlor_room::json::{to_json, to_text};
use parlor_room::wire::{EventPage, RoomState, SeenRecord, Update};
use parlor_room::{Extras, Reader, Record, Room};

use super::reading::{Archive, LATEST, check_reached};
use crate::api::Subscription;
use crate::asker::Asker;
use crate::error::HostError;

/// A socket's buffer stays as large as its largest frame.
const BACKLOG_FRAME_BYTES: usize = 192 << 10;

impl Archive {
    /// The operator's replay: what a seat, or else a spectator, saw after a record.
    pub async fn seat_view(
        &self,
        id: &RoomId,
        at: Option<Seq>,
        seat: Option<Seat>,
    ) -> Result<RoomState, HostError> {
        let room = self.load_to_show(id, at.unwrap_or(LATEST)).await?;
        check_reached(at.unwrap_or(room.seq()), room.seq())?;
        let occupant = |seat| {
            let seated = room.lobby().players().find(|seated| seated.seat == seat);
            let empty = || {
                Rejection::invalid(
                    "empty_seat",
                    format!("Nobody is in seat {seat} at record {}.", room.seq()),
                )
            };
            seated.map(|seated| seated.player).ok_or_else(empty)
        };
        Ok(room.state_for(seat.map(occupant).transpose()?, Extras::default()))
    }

    pub(crate) async fn events(
        &self,
        id: &RoomId,
        reader: &Reader,
        after: Seq,
        head: Seq,
    ) -> Result<EventPage, HostError> {
        let seen = |(seq, record): (Seq, Record)| SeenRecord {
            seq,
            at: record.at,
            events: record.events_for(reader.at(seq)).map(ToOwned::to_owned).collect(),
        };
        let records: Vec<SeenRecord> = self.records(id, after, head).await?.into_iter().map(seen).collect();
        Ok(EventPage { more: records.last().is_some_and(|last| last.seq < head), records })
    }

    pub(crate) async fn state_at(
        &self,
        id: &RoomId,
        reader: &Reader,
        at: Seq,
    ) -> Result<RoomState, HostError> {
        let room = self.load_to_show(id, at.max(Seq(1))).await?;
        let names = Names::of(&self.directory, room.lobby()).await?;
        let lobby = Some(room.lobby_for(reader.at(at), Timestamp(0), names.members()));
        Ok(room.state_for(reader.at(at), Extras { lobby, ..Extras::default() }))
    }

    /// One page of a backlog that one frame cannot hold. It offers no actions, since the game has moved on.
    pub(crate) async fn backlog_page(
        &self,
        id: &RoomId,
        reader: &Reader,
        after: Seq,
        head: Seq,
    ) -> Result<Subscription, HostError> {
        let mut records = self.records(id, after, head).await?;
        records.truncate(records_in_a_frame(&records, reader));
        let through = Seq(after.0 + records.len() as u64);
        let state = RoomState { legal: to_json(&[(); 0]), ..self.state_at(id, reader, through).await? };
        let events = records.iter().flat_map(|(seq, record)| record.events_for(reader.at(*seq))).collect();
        Ok(Subscription::Behind {
            update: to_text(&Update { r#type: "update", room: id, events, state, chat: None }),
            through,
        })
    }

    async fn load_to_show(&self, id: &RoomId, latest: Seq) -> Result<Room, HostError> {
        let mut room = self.load_in_turn(id, latest).await?;
        Asker::new(&self.catalog, &self.directory)
            .catch_up(&mut room)
            .await
            .or_else(|_| room.check_views())?;
        Ok(room)
    }
}

/// How many of these records one frame of a backlog takes. It ends with the one that fills it.
pub(crate) fn records_in_a_frame(records: &[(Seq, Record)], reader: &Reader) -> usize {
    let mut bytes = 0;
    let fills_it = |(seq, record): &(Seq, Record)| {
        bytes += record.events_for(reader.at(*seq)).map(|event| event.get().len()).sum::<usize>();
        bytes >= BACKLOG_FRAME_BYTES
    };
    records.iter().position(fills_it).map_or(records.len(), |last| last + 1)
}
