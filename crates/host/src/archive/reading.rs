//! Reading records, and folding them into a room.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use parlor_core::{Rejection, Seq};
use parlor_directory::Directory;
use parlor_lobby::RoomId;
use parlor_log::Log;
use parlor_room::{Creation, Record, Room};

use crate::catalog::Catalog;
use crate::error::HostError;

/// How many records are read, or sent, at a time.
pub(crate) const PAGE: usize = 500;
/// Past every record.
pub(crate) const LATEST: Seq = Seq(u64::MAX);

/// The stored rooms. Reading them works beside a running server.
#[derive(Clone)]
pub struct Archive {
    pub log: Arc<dyn Log>,
    pub directory: Directory,
    pub catalog: Catalog,
    /// Folding a past moment shares the rooms' threads, so only one is folded at a time.
    pub(super) seeking: Arc<tokio::sync::Mutex<()>>,
}

impl Archive {
    pub fn new(log: Arc<dyn Log>, catalog: Catalog) -> Self {
        Self { directory: Directory::new(log.clone()), log, catalog, seeking: Arc::default() }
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

    /// Also gives the record whose snapshot was used, or 0.
    pub(crate) async fn load_with_snapshot(
        &self,
        id: &RoomId,
        latest: Seq,
    ) -> Result<(Room, Seq), HostError> {
        let snapshot = self.log.snapshot(id.0.clone(), latest).await?;
        let start = snapshot.and_then(|stored| {
            let room = Room::from_snapshot(&stored.body, &self.catalog.build, |id| self.catalog.rules(id));
            room.filter(|room| room.seq() == stored.seq)
        });
        let snapshot_at = start.as_ref().map_or(Seq(0), Room::seq);
        Ok((self.walk(id, start, latest, |_, _| {}).await?, snapshot_at))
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
        let parse = |(stored, seq): (&parlor_log::Stored, Seq)| match stored.seq == seq {
            true => Ok((seq, Record::parse(&stored.body, seq)?)),
            false => Err(HostError::Stopped(format!("record {seq} is missing"))),
        };
        stored.iter().zip((after.next().0..).map(Seq)).map(parse).collect()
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
                for (_, record) in &records {
                    let room = self.room_for(&mut room, record)?;
                    room.fold(record)?;
                    visit(room, record);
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
