//! What one reader may see of a room. The game's state never leaves here, except through `whole_state`.

use parlor_core::{Player, Seated, Seq, Timestamp, Viewer};
use parlor_lobby::{Name, RoomId};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::RoomError;
use crate::json::{Json, write_json};
use crate::reader::Reader;
use crate::record::Record;
use crate::room::Room;
use crate::rules::ReportInput;
use crate::wire::{RoomLobby, RoomState, RunningTimer};

/// Most updates fit in this without growing.
const UPDATE_CAPACITY: usize = 640;

/// The parts of what is shown that only the caller knows.
#[derive(Default)]
pub struct Extras<'a> {
    pub timers: &'a [RunningTimer],
    pub lobby: Option<RoomLobby>,
}

impl Room {
    pub fn state_for(&self, reader: Option<Player>, extras: Extras<'_>) -> RoomState {
        let seated = self.seated(reader);
        RoomState {
            seq: self.seq(),
            status: self.lobby().status(),
            seat: seated.map(|seated| seated.seat),
            view: self.game.is_some().then(|| written(|json| self.write_view(seated, json))),
            legal: written(|json| self.write_legal(seated, json)),
            timers: extras.timers.to_vec(),
            lobby: extras.lobby,
        }
    }

    /// The text of an [`Update`](crate::wire::Update) with the events of these records. The game writes its view
    /// straight into it, which spares checking and copying the largest part of every frame.
    pub fn update_for(
        &self,
        id: &RoomId,
        reader: &Reader,
        records: &[(Seq, Record)],
        extras: Extras<'_>,
    ) -> String {
        fn field(json: &mut Vec<u8>, name: &str, value: &impl Serialize) {
            json.extend_from_slice(name.as_bytes());
            write_json(value, json);
        }
        let (seated, mut json) = (self.seated(reader.player), Vec::with_capacity(UPDATE_CAPACITY));
        field(&mut json, r#"{"type":"update","room":"#, id);
        json.extend_from_slice(br#","events":["#);
        let events = records.iter().flat_map(|(seq, record)| record.events_for(reader.at(*seq)));
        for (index, event) in events.enumerate() {
            json.extend((index > 0).then_some(b','));
            json.extend_from_slice(event.get().as_bytes());
        }
        field(&mut json, r#"],"seq":"#, &self.seq());
        field(&mut json, r#","status":"#, &self.lobby().status());
        field(&mut json, r#","seat":"#, &seated.map(|seated| seated.seat));
        json.extend_from_slice(br#","view":"#);
        self.write_view(seated, &mut json);
        json.extend_from_slice(br#","legal":"#);
        self.write_legal(seated, &mut json);
        if !extras.timers.is_empty() {
            field(&mut json, r#","timers":"#, &extras.timers);
        }
        if let Some(lobby) = &extras.lobby {
            field(&mut json, r#","lobby":"#, lobby);
        }
        json.push(b'}');
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    /// Whether this reader's update, without the lobby, is the same as a stranger's.
    pub fn is_public_for(&self, reader: &Reader, records: &[(Seq, Record)]) -> bool {
        let is_public = |(seq, record): &(Seq, Record)| {
            record.events_for(reader.at(*seq)).count() == record.events_for(None).count()
        };
        self.seated(reader.player).is_none() && records.iter().all(is_public)
    }

    pub fn lobby_for(&self, reader: Option<Player>, now: Timestamp, names: &[Name]) -> RoomLobby {
        let current = self.game.as_ref().and_then(|game| game.current_options());
        RoomLobby {
            membership: self.lobby().view(reader, now, names),
            options: self.public_options().clone(),
            current_options: current.filter(|current| current.get() != self.public_options().get()),
        }
    }

    /// Secrets and all, for development mode.
    pub fn whole_state(&self) -> Option<Json> {
        self.game.as_ref()?.save()
    }

    /// `None`, here and below, when the game has no such report or has not started.
    pub fn report_needs_history(&self, name: &str) -> Option<bool> {
        self.game.as_ref()?.report_needs_history(name)
    }

    pub fn report(&self, name: &str, input: ReportInput) -> Result<Option<String>, RoomError> {
        let viewer = Viewer::from(self.seated(input.reader));
        self.game.as_ref().map_or(Ok(None), |game| game.report(name, viewer, input))
    }

    fn seated(&self, reader: Option<Player>) -> Option<Seated> {
        self.lobby().seated(reader?)
    }

    fn write_view(&self, seated: Option<Seated>, json: &mut Vec<u8>) {
        match &self.game {
            Some(game) => game.write_view(Viewer::from(seated), json),
            None => write_json(&(), json),
        }
    }

    fn write_legal(&self, seated: Option<Seated>, json: &mut Vec<u8>) {
        match self.playing().zip(seated) {
            Some((game, seated)) => game.write_legal(seated, json),
            None => json.extend_from_slice(b"[]"),
        }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Json {
    let mut json = Vec::new();
    write(&mut json);
    let text = String::from_utf8(json).expect("JSON is UTF-8");
    RawValue::from_string(text).expect("a game writes JSON")
}
