//! Reading a room from its log. None of this runs through the room's mailbox.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use parlor_core::{Seat, Seq, Timestamp};
use parlor_lobby::RoomId;
use parlor_log::Log;

use crate::names::Names;
use crate::room::{Cause, Decided, Reader, Record, Room};
use crate::wire::{EventPage, RoomState, SeenRecord, to_text};
use crate::{Catalog, RoomError};

/// How many records are read, or sent, at a time.
pub(crate) const PAGE: usize = 500;

/// The stored rooms. It only reads, so it works beside a running server.
#[derive(Clone)]
pub struct Archive {
    pub(crate) log: Arc<dyn Log>,
    pub(crate) catalog: Catalog,
    /// Folding a past moment shares the rooms' threads, so only one is folded at a time.
    seeking: Arc<tokio::sync::Mutex<()>>,
}

/// What deciding a room's inputs again found.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub matched: u64,
    /// Records that cannot be decided again: those of other rules, and of games that are not built in.
    pub skipped: u64,
    /// The first thing that is wrong. Later records are not looked at.
    pub fault: Option<String>,
}

impl Archive {
    pub fn new(log: Arc<dyn Log>, catalog: Catalog) -> Self {
        Self { log, catalog, seeking: Arc::default() }
    }

    /// The operator's replay: what a seat, or else a spectator, saw after a record.
    pub async fn seat_view(
        &self,
        id: &RoomId,
        at: Option<Seq>,
        seat: Option<Seat>,
    ) -> Result<RoomState, RoomError> {
        let room = self.load_to_show(id, at.unwrap_or(Seq(u64::MAX))).await?;
        check_reached(at.unwrap_or(room.seq()), room.seq())?;
        let occupant = |seat| {
            let seated = room.lobby().players().find(|seated| seated.seat == seat);
            let empty = || format!("Nobody is in seat {seat} at record {}.", room.seq());
            seated
                .map(|seated| seated.player)
                .ok_or_else(|| parlor_core::Rejection::invalid("empty_seat", empty()))
        };
        Ok(room.state_for(seat.map(occupant).transpose()?))
    }

    pub async fn verify(&self, id: &RoomId) -> Result<Verdict, RoomError> {
        let mut verdict = Verdict::default();
        match contain(self.decide_again(id, &mut verdict)).await {
            Ok(()) => Ok(verdict),
            Err(RoomError::Stopped(fault)) => Ok(Verdict { fault: Some(fault), ..verdict }),
            Err(error) => Err(error),
        }
    }

    async fn decide_again(&self, id: &RoomId, verdict: &mut Verdict) -> Result<(), RoomError> {
        let mut page = self.records(id, Seq(0), Seq(u64::MAX)).await?;
        let (_, first) = page.first().ok_or(RoomError::NotFound)?;
        let is_absent = matches!(&first.input, Cause::Create(creation)
            if creation.service_options.is_some() || self.catalog.get(&creation.settings.game).is_none());
        let mut room = (!is_absent).then(|| Room::before(first, &self.catalog)).transpose()?;
        while let Some(&(last, _)) = page.last() {
            for (seq, stored) in &page {
                match &mut room {
                    Some(room) if stored.rules == room.rules_version() && !stored.has_older_lobby_rules() => {
                        let is_same = match room.decide(stored.input.clone(), stored.at).await {
                            Ok(Decided::Record(again)) => {
                                to_text(&Record { format: stored.format, ..again }) == to_text(stored)
                            }
                            _ => false,
                        };
                        if !is_same {
                            return Err(RoomError::Stopped(format!(
                                "record {seq} is decided differently now"
                            )));
                        }
                        verdict.matched += 1;
                    }
                    room => {
                        verdict.skipped += 1;
                        room.iter_mut().try_for_each(|room| room.fold(stored))?;
                    }
                }
            }
            page = self.records(id, last, Seq(u64::MAX)).await?;
        }
        Ok(())
    }

    /// The room after record `latest`, or after its last one; and the record that its snapshot was of.
    pub(crate) async fn load(&self, id: &RoomId, latest: Seq) -> Result<(Room, Seq), RoomError> {
        let snapshot = self.log.snapshot(id.0.clone(), latest).await?;
        let start = snapshot.and_then(|stored| {
            Room::from_snapshot(&stored.body, &self.catalog).filter(|room| room.seq() == stored.seq)
        });
        let snapshot_at = start.as_ref().map_or(Seq(0), Room::seq);
        Ok((contain(self.walk(id, start, latest)).await?, snapshot_at))
    }

    pub(crate) async fn game_of(&self, id: &RoomId) -> Result<String, RoomError> {
        match self.records(id, Seq(0), Seq(1)).await?.pop().ok_or(RoomError::NotFound)?.1.input {
            Cause::Create(creation) => Ok(creation.settings.game),
            _ => Err(RoomError::Stopped("record 1 does not create the room".to_owned())),
        }
    }

    /// The records after `after`, up to `last` and at most a page of them.
    pub(crate) async fn records(
        &self,
        id: &RoomId,
        after: Seq,
        last: Seq,
    ) -> Result<Vec<(Seq, Record)>, RoomError> {
        let limit = last.0.saturating_sub(after.0).min(PAGE as u64) as usize;
        if limit == 0 {
            return Ok(Vec::new());
        }
        let stored = self.log.read(id.0.clone(), after, limit).await?;
        let numbered = stored.iter().zip(after.next().0..);
        numbered.map(|(stored, seq)| Ok((Seq(seq), Record::parse(stored, Seq(seq))?))).collect()
    }

    pub(crate) async fn events(
        &self,
        id: &RoomId,
        reader: &Reader,
        after: Seq,
        head: Seq,
    ) -> Result<EventPage, RoomError> {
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
    ) -> Result<RoomState, RoomError> {
        let room = self.load_to_show(id, at.max(Seq(1))).await?;
        let names = Names::of(&*self.log, room.lobby()).await?;
        let lobby = Some(room.lobby_for(reader.at(at), Timestamp(0), names.members()));
        Ok(RoomState { lobby, ..room.state_for(reader.at(at)) })
    }

    async fn load_to_show(&self, id: &RoomId, latest: Seq) -> Result<Room, RoomError> {
        let turn = self.seeking.lock().await;
        let (mut room, _) = self.load(id, latest).await?;
        drop(turn);
        room.catch_up().await.or_else(|_| room.check_shown())?;
        Ok(room)
    }

    async fn walk(&self, id: &RoomId, mut room: Option<Room>, latest: Seq) -> Result<Room, RoomError> {
        loop {
            let records = self.records(id, room.as_ref().map_or(Seq(0), Room::seq), latest).await?;
            for (_, record) in &records {
                let current = room.take().map_or_else(|| Room::before(record, &self.catalog), Ok)?;
                room.insert(current).fold(record)?;
            }
            if records.len() < PAGE {
                return room.ok_or(RoomError::NotFound);
            }
        }
    }
}

/// A panic in a game is a fault of its room, and of nothing else.
async fn contain<T>(work: impl Future<Output = Result<T, RoomError>>) -> Result<T, RoomError> {
    let outcome = AssertUnwindSafe(work).catch_unwind().await;
    outcome.unwrap_or_else(|_| Err(RoomError::Stopped("its game panicked".to_owned())))
}

pub(crate) fn check_reached(wanted: Seq, head: Seq) -> Result<(), RoomError> {
    if wanted > head {
        let message = format!("This room has no record {wanted}; its last is {head}.");
        return Err(parlor_core::Rejection::invalid("no_such_record", message).into());
    }
    Ok(())
}
