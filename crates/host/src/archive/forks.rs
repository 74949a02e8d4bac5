//! Finding the moments of a finished room that can be played on from, and what a fork copies.

use parlor_core::{Seq, Timestamp};
use parlor_lobby::{RoomId, Status};
use parlor_room::{ForkPlan, Prelude, Room};

use super::reading::{Archive, LATEST};
use crate::api::ForkPage;
use crate::error::HostError;

/// How many records one request looks through.
const RECORDS_PER_PAGE: u64 = 5000;

impl Archive {
    pub(crate) async fn finished(&self, id: &RoomId) -> Result<Option<Room>, HostError> {
        let room = self.load_in_turn(id, LATEST).await?;
        Ok((room.lobby().status() == Status::Finished).then_some(room))
    }

    pub(crate) async fn forks(&self, id: &RoomId, after: Seq, now: Timestamp) -> Result<ForkPage, HostError> {
        let Some(end) = self.finished(id).await?.filter(|end| after < end.seq()) else {
            return Ok(ForkPage { spans: Vec::new(), next: None });
        };
        let through = end.seq().min(Seq(after.0 + RECORDS_PER_PAGE));
        let room = self.load_in_turn(id, after.max(Seq(1))).await?;
        let mut spans: Vec<(Seq, Seq)> = Vec::new();
        let note = |room: &Room, _: &_| match spans.last_mut() {
            _ if room.fork(&end, now).is_none() => {}
            Some((_, last)) if last.next() == room.seq() => *last = room.seq(),
            _ => spans.push((room.seq(), room.seq())),
        };
        self.walk(id, Some(room), through, note).await?;
        Ok(ForkPage { spans, next: (through < end.seq()).then_some(through) })
    }

    pub(crate) async fn prelude(&self, id: &RoomId, fork: &ForkPlan, at: Seq) -> Result<Prelude, HostError> {
        let (mut prelude, mut read_to) = (fork.events.clone(), Seq(0));
        let Some(keeps) = &fork.keeps else { return Ok(prelude) };
        while let records @ [.., (last, _)] = self.records(id, read_to, at).await?.as_slice() {
            for event in records.iter().flat_map(|(_, record)| record.game_events_for(None)) {
                prelude.extend(keeps(event)?.then(|| (None, event.to_owned())));
            }
            read_to = *last;
        }
        Ok(prelude)
    }
}
