//! The operator's way through a room, one record at a time.

use parlor_core::{Rejection, Seat, Seq, Timestamp};
use parlor_directory::secret::system_time;
use parlor_lobby::RoomId;
use parlor_room::Room;
use parlor_room::wire::SeenRecord;
use serde::Serialize;

use super::reading::{Archive, LATEST, check_reached};
use crate::error::HostError;

#[derive(Debug, Serialize)]
pub struct Step {
    #[serde(flatten)]
    pub record: SeenRecord,
    /// Whether a new room can play on from after this record.
    pub forkable: bool,
}

/// A room's records as a seat, or else a spectator, saw them. While the seat is empty it sees what anyone does.
pub struct Steps<'a> {
    archive: &'a Archive,
    id: &'a RoomId,
    seat: Option<Seat>,
    last: Seq,
    now: Timestamp,
    /// `None` before the first record.
    room: Option<Room>,
    end: Option<Room>,
}

impl Archive {
    pub async fn steps<'a>(
        &'a self,
        id: &'a RoomId,
        first: Seq,
        last: Option<Seq>,
        seat: Option<Seat>,
    ) -> Result<Steps<'a>, HostError> {
        let latest = self.load(id, LATEST).await?;
        let last = last.unwrap_or(latest.seq());
        check_reached(first.max(last), latest.seq())?;
        if let Some(seat) = seat.filter(|seat| seat.0 >= latest.lobby().settings().seats) {
            return Err(Rejection::invalid("empty_seat", format!("This room has no seat {seat}.")).into());
        }
        let room = if first > Seq(1) { Some(self.load(id, Seq(first.0 - 1)).await?) } else { None };
        let (end, now) = (self.finished(id).await?, system_time());
        Ok(Steps { archive: self, id, seat, last, now, room, end })
    }
}

impl Steps<'_> {
    /// Empty after the last record.
    pub async fn next_page(&mut self) -> Result<Vec<Step>, HostError> {
        let after = self.room.as_ref().map_or(Seq(0), Room::seq);
        let holder = |room: &Room| room.lobby().players().find(|seated| Some(seated.seat) == self.seat);
        let mut steps = Vec::new();
        for (seq, record) in self.archive.records(self.id, after, self.last).await? {
            let room = self.archive.room_for(&mut self.room, &record)?;
            let earlier_holder = holder(room);
            room.fold(&record)?;
            let reader = holder(room).or(earlier_holder).map(|seated| seated.player);
            let events = record.events_for(reader).map(ToOwned::to_owned).collect();
            let forkable = self.end.as_ref().is_some_and(|end| room.fork(end, self.now).is_some());
            steps.push(Step { record: SeenRecord { seq, at: record.at, events }, forkable });
        }
        Ok(steps)
    }
}
