//! Reading records, and folding them into a room.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use parlor_core::{Rejection, Seq};
use parlor_directory::Directory;
use parlor_lobby::RoomId;
use parlor_log::{Log, Stored};
use parlor_room::{Creation, Record, Room};
use tokio::sync::Semaphore;
use tokio::task::yield_now;

use super::reporting::Reporting;
use crate::catalog::Catalog;
use crate::error::HostError;

/// How many records are read, or sent, at a time.
pub(crate) const PAGE: usize = 500;
/// Past every record.
pub(crate) const LATEST: Seq = Seq(u64::MAX);
/// Reading and folding share the rooms' threads, so they let other tasks run this often.
const RECORDS_PER_TURN: u64 = 20;
const SEEKS_AT_ONCE: usize = 4;
/// A snapshot of another build may lie after one of this build.
const SNAPSHOTS_TRIED: usize = 3;

/// The stored rooms. Reading them works beside a running server.
#[derive(Clone)]
pub struct Archive {
    pub log: Arc<dyn Log>,
    pub directory: Directory,
    pub catalog: Catalog,
    /// A server stores a snapshot this often as it folds records that have none. A tool stores nothing.
    pub(crate) records_per_snapshot: Option<u64>,
    seeking: Arc<Semaphore>,
    pub(super) reporting: Arc<Reporting>,
}

impl Archive {
    pub fn new(log: Arc<dyn Log>, catalog: Catalog) -> Self {
        let (directory, seeking) = (Directory::new(log.clone()), Arc::new(Semaphore::new(SEEKS_AT_ONCE)));
        Self { directory, log, catalog, records_per_snapshot: None, seeking, reporting: Arc::default() }
    }

    pub async fn game_of(&self, id: &RoomId) -> Result<String, HostError> {
        Ok(self.creation(id).await?.settings.game)
    }

    pub(super) async fn creation(&self, id: &RoomId) -> Result<Creation, HostError> {
        let (_, first) = self.records(id, Seq(0), Seq(1)).await?.pop().ok_or(HostError::NotFound)?;
        Ok(first.creation()?.clone())
    }

    /// The room after record `latest`, or after its last one.
    pub(crate) async fn load(&self, id: &RoomId, latest: Seq) -> Result<Room, HostError> {
        Ok(self.load_with_snapshot(id, latest).await?.0)
    }

    /// For a reader of the past, of whom there may be many.
    pub(crate) async fn load_in_turn(&self, id: &RoomId, latest: Seq) -> Result<Room, HostError> {
        let _turn = self.seeking.acquire().await;
        self.load(id, latest).await
    }

    /// Also gives the record whose snapshot was used, or 0.
    pub(crate) async fn load_with_snapshot(
        &self,
        id: &RoomId,
        latest: Seq,
    ) -> Result<(Room, Seq), HostError> {
        let mut start = self.newest_snapshot(id, latest).await?;
        loop {
            let snapshot_at = start.as_ref().map_or(Seq(0), Room::seq);
            let next_snapshot = self.records_per_snapshot.map_or(LATEST, |count| Seq(snapshot_at.0 + count));
            let room = self.walk(id, start, latest.min(next_snapshot), |_, _| {}).await?;
            if room.seq() < next_snapshot {
                return Ok((room, snapshot_at));
            }
            if let Some(body) = room.snapshot(&self.catalog.build) {
                // Snapshots are a cache, so a store that is full does not keep the room from loading.
                self.log
                    .replace_snapshots(id.0.clone(), snapshot_at, Stored { seq: room.seq(), body })
                    .await
                    .ok();
            }
            start = Some(room);
        }
    }

    async fn newest_snapshot(&self, id: &RoomId, mut latest: Seq) -> Result<Option<Room>, HostError> {
        for _ in 0..SNAPSHOTS_TRIED {
            let Some(Stored { seq, body }) = self.log.snapshot(id.0.clone(), latest).await? else { break };
            match Room::from_snapshot(&body, &self.catalog.build, |id| self.catalog.rules(id)) {
                Some(room) if room.seq() == seq => return Ok(Some(room)),
                _ => latest = Seq(seq.0.saturating_sub(1)),
            }
        }
        Ok(None)
    }

    /// The records after `after`, up to `last` and at most a page of them.
    pub(crate) async fn records(
        &self,
        id: &RoomId,
        after: Seq,
        last: Seq,
    ) -> Result<Vec<(Seq, Record)>, HostError> {
        let limit = last.0.saturating_sub(after.0).min(PAGE as u64) as usize;
        if limit == 0 {
            return Ok(Vec::new());
        }
        let stored = self.log.read(id.0.clone(), after, limit).await?;
        let mut records = Vec::with_capacity(stored.len());
        for (stored, seq) in stored.iter().zip((after.next().0..).map(Seq)) {
            if stored.seq != seq {
                return Err(HostError::Stopped(format!("record {seq} is missing")));
            }
            records.push((seq, Record::parse(&stored.body, seq)?));
            share_thread(seq).await;
        }
        Ok(records)
    }

    /// Folds the records up to `latest` into a room, or from the start, and shows each result to `visit`.
    pub(super) async fn walk(
        &self,
        id: &RoomId,
        mut room: Option<Room>,
        latest: Seq,
        mut visit: impl FnMut(&Room, &Record),
    ) -> Result<Room, HostError> {
        contain_panic(async {
            loop {
                let records = self.records(id, room.as_ref().map_or(Seq(0), Room::seq), latest).await?;
                for (seq, record) in &records {
                    let room = self.room_for(&mut room, record)?;
                    room.fold(record)?;
                    visit(room, record);
                    share_thread(*seq).await;
                }
                if records.len() < PAGE {
                    return room.ok_or(HostError::NotFound);
                }
            }
        })
        .await
    }

    /// The room to give the next record to. If there is none yet, that record must be the first.
    pub(super) fn room_for<'a>(
        &self,
        room: &'a mut Option<Room>,
        next: &Record,
    ) -> Result<&'a mut Room, HostError> {
        let current = room.take().map_or_else(|| self.catalog.new_room(next.creation()?, next.at), Ok)?;
        Ok(room.insert(current))
    }
}

async fn share_thread(seq: Seq) {
    if seq.0.is_multiple_of(RECORDS_PER_TURN) {
        yield_now().await;
    }
}

/// A panic in a game is a fault of its room, and of nothing else.
pub(super) async fn contain_panic<T>(
    work: impl Future<Output = Result<T, HostError>>,
) -> Result<T, HostError> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(HostError::panic()))
}

pub(crate) fn check_reached(wanted: Seq, head: Seq) -> Result<(), Rejection> {
    if wanted > head {
        return Err(Rejection::invalid(
            "no_such_record",
            format!("This room has no record {wanted}; its last is {head}."),
        ));
    }
    Ok(())
}
