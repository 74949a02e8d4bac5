//! What one reader may see of a room. The game's state never leaves here, except through `whole_state`.

use std::borrow::Cow;

use parlor_core::{Player, Seated, Seq, Timestamp, Viewer};
use parlor_lobby::{Name, RoomId};
use parlor_patch::Tree;
use serde_json::value::RawValue;

use crate::error::RoomError;
use crate::json::{Json, write_field as field, write_json};
use crate::reader::Reader;
use crate::record::Record;
use crate::room::Room;
use crate::rules::{ReportInput, ReportKind};
use crate::scripts::files_path;
use crate::wire::{ChatMessage, RoomLobby, RoomState, RunningTimer};

/// Most updates fit in this without growing.
const UPDATE_CAPACITY: usize = 640;

/// The parts of what is shown that only the caller knows.
#[derive(Default)]
pub struct Extras<'a> {
    pub timers: &'a [RunningTimer],
    pub lobby: Option<RoomLobby>,
    pub chat: &'a [ChatMessage],
}

impl Room {
    pub fn state_for(&self, reader: Option<Player>, extras: Extras<'_>) -> RoomState {
        let seated = self.seated(reader);
        RoomState {
            seq: self.seq(),
            status: self.lobby().status(),
            seat: seated.map(|seated| seated.seat),
            view: self.game.is_some().then(|| written(|json| self.write_view(reader, json))),
            legal: written(|json| self.write_legal(reader, json)),
            timers: self.timers_at(self.table_of(reader), extras.timers).into_owned(),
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
        self.write_view(reader.player, &mut json);
        json.extend_from_slice(br#","legal":"#);
        self.write_legal(reader.player, &mut json);
        if !extras.timers.is_empty() {
            field(&mut json, r#","timers":"#, &extras.timers);
        }
        if let Some(lobby) = &extras.lobby {
            field(&mut json, r#","lobby":"#, lobby);
        }
        if !extras.chat.is_empty() {
            field(&mut json, r#","chat":"#, &extras.chat);
        }
        json.push(b'}');
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    pub fn lobby_for(&self, reader: Option<Player>, now: Timestamp, names: &[Name]) -> RoomLobby {
        let mut lobby = self.lobby_without_members(reader, now);
        lobby.membership.members = self.lobby().member_views(names);
        lobby
    }

    pub(crate) fn lobby_without_members(&self, reader: Option<Player>, now: Timestamp) -> RoomLobby {
        let current = self.game.as_ref().and_then(|game| game.current_options());
        let script = self.facts.rules.script.as_deref();
        RoomLobby {
            chat: reader.and_then(|reader| self.chat_status(reader)),
            result: self.facts.notes.result.clone(),
            screen: script.filter(|it| it.has_screen).map(|it| files_path(&it.version) + "index.html"),
            version: script.map(|script| script.version.clone()),
            languages: script.map(|script| script.languages.clone()).unwrap_or_default(),
            membership: self.lobby().view_without_members(reader, now),
            options: self.public_options().clone(),
            current_options: current.filter(|current| current.get() != self.public_options().get()),
        }
    }

    /// Secrets and all, for development mode.
    pub fn whole_state(&self) -> Option<Json> {
        self.game.as_ref()?.save()
    }

    /// `None`, here and below, when the game has no such report or has not started.
    pub fn report_kind(&self, name: &str) -> Option<ReportKind> {
        self.game.as_ref()?.report_kind(name)
    }

    pub fn begins_report_part(&self, name: &str, event: &RawValue) -> bool {
        self.game.as_ref().is_some_and(|game| game.begins_report_part(name, event))
    }

    pub fn report(&self, name: &str, input: ReportInput) -> Result<Option<String>, RoomError> {
        let viewer = Viewer::from(self.seated(input.reader));
        self.game.as_ref().map_or(Ok(None), |game| game.report(name, viewer, input))
    }

    pub(crate) fn seated(&self, reader: Option<Player>) -> Option<Seated> {
        self.lobby().seated(reader?)
    }

    pub(crate) fn view_tree(&self, seated: Option<Seated>) -> Tree {
        self.game.as_ref().map_or_else(|| Tree::of(&()), |game| game.view_tree(Viewer::from(seated)))
    }

    pub(crate) fn legal_tree(&self, reader: Option<Player>) -> Tree {
        match self.playing().zip(self.seated(reader)) {
            Some((game, seated)) => game.legal_tree(seated),
            None => self.spectator_legal(reader).map_or_else(|| Tree::of(&[(); 0]), |legal| Tree::of(&legal)),
        }
    }

    /// `None`, here and below, for a reader who gets what every spectator gets.
    pub(crate) fn spectator_view(&self, reader: Option<Player>) -> Option<Json> {
        self.game.as_ref()?.spectator_view(reader?)
    }

    pub(crate) fn spectator_legal(&self, reader: Option<Player>) -> Option<Json> {
        self.playing()?.spectator_legal(reader.filter(|reader| self.may_act_unseated(*reader))?)
    }

    /// The timers of the whole room and of this table.
    pub(crate) fn timers_at<'a>(
        &self,
        table: Option<u8>,
        timers: &'a [RunningTimer],
    ) -> Cow<'a, [RunningTimer]> {
        let Some(game) = self.playing().filter(|game| game.has_several_tables()) else {
            return timers.into();
        };
        let is_shown =
            |it: &&RunningTimer| game.table_of_timer(&it.timer).is_none_or(|own| Some(own) == table);
        timers.iter().filter(is_shown).cloned().collect()
    }

    fn write_view(&self, reader: Option<Player>, json: &mut Vec<u8>) {
        match (&self.game, self.seated(reader)) {
            (None, _) => write_json(&(), json),
            (_, None) if let Some(view) = self.spectator_view(reader) => write_json(&view, json),
            (Some(game), seated) => game.write_view(Viewer::from(seated), json),
        }
    }

    fn write_legal(&self, reader: Option<Player>, json: &mut Vec<u8>) {
        match self.playing().zip(self.seated(reader)) {
            Some((game, seated)) => game.write_legal(seated, json),
            None if let Some(legal) = self.spectator_legal(reader) => write_json(&legal, json),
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
