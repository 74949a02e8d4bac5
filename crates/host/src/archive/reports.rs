//! A game's reports, made from the log a part at a time, and off the threads that serve rooms.

use parlor_core::{HandOver, Rejection, Seq, Timestamp};
use parlor_directory::Names;
use parlor_lobby::{Name, RoomId};
use parlor_room::json::Json;
use parlor_room::{Extras, Reader, ReportInput, Room};

use super::reading::Archive;
use crate::api::{ReportPart, ReportWish};
use crate::error::HostError;

/// A part ends at the first chance after this much of the events' JSON.
const PART_BYTES: usize = 512 << 10;
/// For a report, or a stretch of one, that its game cannot cut into parts.
const MOST_PART_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Stretch {
    events: Vec<(Timestamp, Json)>,
    /// Where in `events` each of its records begins.
    positions: Vec<(Seq, usize)>,
    next: Option<ReportWish>,
}

impl Archive {
    /// `at` is the wish's own, or the last record if it has none.
    pub(crate) async fn report(
        &self,
        id: &RoomId,
        reader: &Reader,
        at: Seq,
        wish: ReportWish,
    ) -> Result<ReportPart, HostError> {
        let room = self.load_in_turn(id, at.max(Seq(1))).await?;
        let kind = room.report_kind(&wish.name).ok_or(HostError::NoSuchReport)?;
        let mut input = ReportInput::new(id.to_string(), room.public_options().clone());
        if kind.is_public {
            let view = room.state_for(None, Extras::default()).view.map(|view| view.get().to_owned());
            let kept =
                self.reporting.public_report((id.clone(), wish.name.clone(), view.unwrap_or_default()));
            let write = async || self.write(room, wish.name, async |_| Ok(input)).await;
            return Ok(ReportPart { text: kept.get_or_try_init(write).await?.clone(), next: None });
        }
        let names = Names::of(&self.directory, room.lobby()).await?;
        input.names = names.members().iter().cloned().map(Name::into_shown).collect();
        input.reader = reader.at(at);
        let (name, mut next) = (wish.name.clone(), None);
        let gather = async |room: &Room| {
            if kind.needs_history {
                let stretch = self.stretch(id, room, reader, &wish).await?;
                input.hand_overs = room
                    .hand_overs()
                    .map(|it| HandOver::new(it.from, it.to, stretch.position(it.seq, &wish)))
                    .collect();
                (input.is_first_part, input.is_last_part) = (wish.from.is_none(), stretch.next.is_none());
                (input.history, next) = (stretch.events, stretch.next);
            }
            Ok(input)
        };
        Ok(ReportPart { text: self.write(room, name, gather).await?, next })
    }

    async fn write(
        &self,
        room: Room,
        name: String,
        gather: impl AsyncFnOnce(&Room) -> Result<ReportInput, HostError>,
    ) -> Result<String, HostError> {
        let permit = self.reporting.permits.clone().acquire_owned().await;
        let input = gather(&room).await?;
        let written = tokio::task::spawn_blocking(move || (room.report(&name, input), permit).0).await;
        written.map_err(|_| HostError::Unavailable)??.ok_or(HostError::NoSuchReport)
    }

    /// The reader's events for one part. Each part but the last holds an event that could begin one.
    async fn stretch(
        &self,
        id: &RoomId,
        room: &Room,
        reader: &Reader,
        wish: &ReportWish,
    ) -> Result<Stretch, HostError> {
        let (first, skipped) = wish.from.unwrap_or((Seq(1), 0));
        let (mut stretch, mut bytes, mut has_begun) = (Stretch::default(), 0, false);
        let mut read_to = Seq(first.0.saturating_sub(1));
        while let records @ [.., (last, _)] = self.records(id, read_to, room.seq()).await?.as_slice() {
            for (seq, record) in records {
                stretch.positions.push((*seq, stretch.events.len()));
                let events = record.game_events_for(reader.at(*seq)).enumerate();
                for (index, event) in events.skip(if *seq == first { skipped } else { 0 }) {
                    let begins_part =
                        (!has_begun || bytes > PART_BYTES) && room.begins_report_part(&wish.name, event);
                    if begins_part && std::mem::replace(&mut has_begun, true) {
                        stretch.next = Some(ReportWish {
                            name: wish.name.clone(),
                            at: Some(room.seq()),
                            from: Some((*seq, index)),
                        });
                        return Ok(stretch);
                    }
                    bytes += event.get().len();
                    stretch.events.push((record.at, event.to_owned()));
                }
                if bytes > MOST_PART_BYTES {
                    let message = "This report would be too large. Ask for it as of an earlier record.";
                    return Err(Rejection::invalid("report_too_large", message).into());
                }
            }
            stretch.positions.retain(|(seq, _)| room.hand_overs().any(|hand_over| hand_over.seq == *seq));
            read_to = *last;
        }
        Ok(stretch)
    }
}

impl Stretch {
    /// How many of these events came before a hand-over's record.
    fn position(&self, seq: Seq, wish: &ReportWish) -> usize {
        let outside = if wish.from.is_some_and(|(first, _)| seq < first) { 0 } else { usize::MAX };
        self.positions.iter().find(|(known, _)| *known == seq).map_or(outside, |(_, position)| *position)
    }
}
