//! What has been decided, but not yet stored.

use parlor_core::{Seq, Timestamp};
use parlor_lobby::{Lobby, Status};
use parlor_log::Edit;
use parlor_room::wire::{ChatMessage, RunningTimer};
use parlor_room::{Cause, Decided, Record, Room};

use super::room::LiveRoom;
use crate::api::Written;
use crate::error::HostError;

pub(super) struct Batch {
    pub now: Timestamp,
    pub after: Seq,
    pub was_finished: bool,
    pub records: Vec<(Seq, Record)>,
    pub values: Vec<Edit>,
    pub chat: Vec<ChatMessage>,
    /// As they stand after the last record.
    pub timers: Vec<RunningTimer>,
    /// The membership before the batch, kept only once a command might change it.
    pub lobby_before: Option<Lobby>,
    /// One for each of the waiting writers. Refusals wait too, as they may rest on an unstored record.
    pub results: Vec<Result<Written, HostError>>,
}

impl Batch {
    pub fn new(room: &Room, now: Timestamp) -> Self {
        Self {
            now,
            after: room.seq(),
            was_finished: room.lobby().status() == Status::Finished,
            records: Vec::new(),
            values: Vec::new(),
            chat: Vec::new(),
            timers: Vec::new(),
            lobby_before: None,
            results: Vec::new(),
        }
    }
}

impl LiveRoom<'_> {
    pub(super) async fn decide(&mut self, cause: Cause, batch: &mut Batch) -> Result<Seq, HostError> {
        if matches!(cause, Cause::Command { .. }) && batch.lobby_before.is_none() {
            batch.lobby_before = Some(self.room.lobby().clone());
        }
        let decided = self.asker.run(|answers| self.room.decide(&cause, batch.now, answers)).await?;
        Ok(self.keep(decided, batch))
    }

    pub(super) fn keep(&mut self, decided: Decided, batch: &mut Batch) -> Seq {
        match decided {
            Decided::Already(seq) => seq,
            Decided::Record(record) => {
                self.clocks.follow(self.room.timers(), batch.now);
                batch.records.push((self.room.seq(), record));
                self.room.seq()
            }
        }
    }
}
