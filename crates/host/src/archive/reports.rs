//! A game's reports, made from the log and off the threads that serve rooms.

use parlor_core::{HandOver, Seq};
use parlor_directory::Names;
use parlor_lobby::{Name, RoomId};
use parlor_room::{Reader, ReportInput};
use tokio::sync::Semaphore;

use super::reading::Archive;
use crate::error::HostError;

/// A report may take a core for a second, and the rooms need the others.
static WRITING: Semaphore = Semaphore::const_new(1);

impl Archive {
    pub(crate) async fn report(
        &self,
        id: &RoomId,
        reader: &Reader,
        at: Seq,
        name: String,
    ) -> Result<String, HostError> {
        let permit = WRITING.acquire().await;
        let room = self.load(id, at.max(Seq(1))).await?;
        let (mut history, mut hand_overs) = (Vec::new(), Vec::new());
        let mut to_come = Vec::from_iter(room.hand_overs()).into_iter().peekable();
        let mut read_to =
            if room.report_needs_history(&name).ok_or(HostError::NoSuchReport)? { Seq(0) } else { at };
        while let records @ [.., (last, _)] = self.records(id, read_to, at).await?.as_slice() {
            for (seq, record) in records {
                let hand_over = to_come.next_if(|hand_over| hand_over.seq == *seq);
                hand_overs.extend(hand_over.map(|it| HandOver::new(it.from, it.to, history.len())));
                history.extend(
                    record.game_events_for(reader.at(*seq)).map(|event| (record.at, event.to_owned())),
                );
            }
            read_to = *last;
        }
        let names = Names::of(&self.directory, room.lobby()).await?;
        let input = ReportInput {
            room: id.to_string(),
            reader: reader.at(at),
            names: names.members().iter().cloned().map(Name::into_shown).collect(),
            options: room.public_options().clone(),
            history,
            hand_overs,
        };
        let written = tokio::task::spawn_blocking(move || (room.report(&name, input), permit).0).await;
        written.map_err(|_| HostError::Unavailable)??.ok_or(HostError::NoSuchReport)
    }
}
