//! A room's membership and its game as one pure state machine: a fold of records.

mod decide;
mod erased;
mod reader;
mod record;
mod retries;
mod rules;
mod snapshot;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use decide::Decided;
pub(crate) use erased::{AnyFork, AnyGame, AnyInput, AnyTable, Thinking, Typed};
use parlor_core::{DailyResult, Due, Player, Rejection, Seated, Seq, Timestamp, Viewer};
use parlor_lobby::{Command, Event, Identity, Lobby, Name, Status, UserId};
pub(crate) use reader::{HandOver, Reader};
pub(crate) use record::{Cause, Creation, Entry, Prelude, Record};
use retries::Retries;
use rules::Rules;
use serde::{Deserialize, Serialize};

use crate::reports::Material;
use crate::service::ServiceTable;
use crate::wire::{Json, RoomLobby, RoomState, to_json};
use crate::{Catalog, RoomError};

pub(crate) struct Room {
    rules: Rules,
    /// `None` until the start.
    table: Option<Box<dyn AnyTable>>,
    facts: Facts,
}

/// Everything but the game's own state.
#[derive(Clone, Serialize, Deserialize)]
struct Facts {
    seq: Seq,
    lobby: Lobby,
    options: Json,
    public_options: Json,
    #[serde(with = "hex")]
    seed: [u8; 32],
    timers: Vec<Timer>,
    retries: Retries,
    /// Apart from the actions' ids, so that chat never pushes one of those out.
    chat_retries: Retries,
    decisions: Vec<Decision>,
    hand_overs: Option<Arc<[HandOver]>>,
    prelude: Prelude,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub name: Json,
    pub due: Due,
    pub set_by: Seq,
}

/// The decision before a player, and the record since which it has stood.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Decision {
    player: Seated,
    number: u64,
    since: Seq,
}

impl Room {
    /// The room before its first record, which `fold` or `decide` must then be given.
    pub fn before(first: &Record, catalog: &Catalog) -> Result<Self, RoomError> {
        let Cause::Create(creation) = &first.input else {
            return Err(RoomError::Stopped("record 1 does not create the room".to_owned()));
        };
        let (rules, public_options) = Rules::find(creation, catalog)?;
        let facts = Facts {
            seq: Seq(0),
            lobby: Lobby::new(creation.settings.clone(), first.at),
            options: creation.options.clone(),
            public_options,
            seed: creation.seed,
            timers: Vec::new(),
            retries: Retries::default(),
            chat_retries: Retries::default(),
            decisions: Vec::new(),
            hand_overs: None,
            prelude: creation.prelude.clone(),
        };
        Ok(Self { rules, table: None, facts })
    }

    /// Applies a stored record. No rule is consulted, so records of older rules fold too.
    pub fn fold(&mut self, record: &Record) -> Result<(), RoomError> {
        for entry in &record.events {
            match (entry, &mut self.table) {
                (Entry::Room(_, event), _) => {
                    self.apply_to_lobby(&serde_json::from_str(event.get())?, record.at)?
                }
                (Entry::Game(_, event), Some(table)) => table.apply(event)?,
                (Entry::Game(..), None) => {
                    return Err(RoomError::Stopped("a move precedes the start".to_owned()));
                }
            }
        }
        if let Some((notes, table)) = record.service.as_ref().zip(self.service_table()) {
            table.fold(notes);
        }
        self.conclude(record);
        Ok(())
    }

    /// Folding does not consult a service, so its game has no views until this succeeds. Fails with
    /// `Unavailable` when the service has new rules, for which the room must be loaded again.
    pub async fn catch_up(&mut self) -> Result<(), RoomError> {
        let Some(table) = self.table.as_mut().and_then(|table| table.as_service()) else { return Ok(()) };
        if self.facts.lobby.status() == Status::Playing && table.is_outdated() {
            return Err(RoomError::Unavailable);
        }
        Ok(Box::pin(table.catch_up(&by_seat(&self.facts.lobby))).await?)
    }

    /// Fails while a game in play has no views. One that was ended in that state is shown without.
    pub fn check_shown(&self) -> Result<(), RoomError> {
        self.playing().map_or(Ok(()), AnyTable::check_shown)
    }

    pub fn seq(&self) -> Seq {
        self.facts.seq
    }

    pub fn lobby(&self) -> &Lobby {
        &self.facts.lobby
    }

    pub fn timers(&self) -> &[Timer] {
        &self.facts.timers
    }

    pub fn rules_version(&self) -> u32 {
        self.rules.version()
    }

    pub fn public_options(&self) -> &Json {
        &self.facts.public_options
    }

    /// `None`, and so the defaults, if the stored options no longer parse.
    pub fn next_options(&self) -> Option<Json> {
        match &self.rules {
            Rules::BuiltIn(game) => game.next_options(&self.facts.options).ok(),
            Rules::Service(_) => Some(self.public_options().clone()),
        }
    }

    pub fn reader(&self, user: &UserId) -> Result<Reader, Rejection> {
        Ok(Reader::new(self.lobby().reader(user)?, self.facts.hand_overs.clone()))
    }

    /// Those in which a seat went to another person, oldest first.
    pub fn hand_overs(&self) -> impl Iterator<Item = &HandOver> {
        self.facts.hand_overs.iter().flat_map(|all| all.iter()).filter(|hand_over| !hand_over.same_person)
    }

    /// Notes a request from a user. It changes no decision, and is not stored.
    pub fn hear(&mut self, user: &UserId, now: Timestamp) {
        self.facts.lobby.hear(user, now);
    }

    pub fn abandoned_at(&self) -> Option<Timestamp> {
        let span = |timer: &Timer| if let Due::AfterMs(span) = timer.due { span } else { 0 };
        self.lobby().abandoned_at(Duration::from_millis(self.timers().iter().map(span).max().unwrap_or(0)))
    }

    /// The public options, if play has changed them.
    pub fn current_options(&self) -> Option<Json> {
        self.table.as_ref()?.current_options().filter(|current| current.get() != self.public_options().get())
    }

    /// The room as one reader sees it, without its timers and its lobby.
    pub fn state_for(&self, reader: Option<Player>) -> RoomState {
        let seated = reader.and_then(|player| self.lobby().seated(player));
        let legal = self.playing().zip(seated).map(|(table, seated)| table.legal(seated));
        RoomState {
            seq: self.seq(),
            status: self.lobby().status(),
            seat: seated.map(|seated| seated.seat),
            view: self.table.as_ref().map(|table| table.view(Viewer::from(seated))),
            legal: legal.unwrap_or_else(no_actions),
            timers: Vec::new(),
            lobby: None,
        }
    }

    /// Secrets and all, for development mode.
    pub fn whole_state(&self) -> Option<Json> {
        self.table.as_ref()?.state()
    }

    pub fn lobby_for(&self, reader: Option<Player>, now: Timestamp, names: &[Name]) -> RoomLobby {
        RoomLobby {
            membership: self.lobby().view(reader, now, names),
            options: self.public_options().clone(),
            current_options: self.current_options(),
        }
    }

    /// The bots that the table is waiting for.
    pub fn awaited_bots(&self) -> impl Iterator<Item = Seated> {
        let bots = self.lobby().members().iter().filter(|member| member.user().is_none());
        bots.filter_map(|bot| bot.seated())
            .filter(|bot| self.playing().is_some_and(|table| table.awaits(*bot)))
    }

    pub fn thinking(&mut self, bot: Seated) -> Option<Thinking> {
        match &self.facts.lobby.member(bot.player)?.identity {
            Identity::Bot(kind) => self.table.as_mut()?.thinking(bot, kind),
            Identity::User(_) => None,
        }
    }

    pub fn daily_result(&self) -> Option<DailyResult> {
        self.table.as_ref().filter(|_| self.lobby().settings().fork.is_none())?.daily_result()
    }

    /// How to play on from here, in a room that went on to finish as `end`.
    pub fn fork(&self, end: &Self, now: Timestamp) -> Option<AnyFork> {
        self.table.as_ref()?.fork(end.table.as_deref()?, now)
    }

    pub fn report_needs_history(&self, name: &str) -> Result<bool, RoomError> {
        self.table.as_ref().and_then(|table| table.report_needs_history(name)).ok_or(RoomError::NoSuchReport)
    }

    pub fn report(&self, name: &str, material: Material) -> Result<String, RoomError> {
        let viewer = Viewer::from(material.reader.and_then(|player| self.lobby().seated(player)));
        let table = self.table.as_ref().ok_or(RoomError::NoSuchReport)?;
        table.report(name, viewer, material)?.ok_or(RoomError::NoSuchReport)
    }

    fn service_table(&mut self) -> Option<&mut ServiceTable> {
        self.table.as_mut()?.as_service()
    }

    fn playing(&self) -> Option<&dyn AnyTable> {
        self.table.as_deref().filter(|_| self.lobby().status() == Status::Playing)
    }

    fn apply_to_lobby(&mut self, event: &Event, now: Timestamp) -> Result<(), RoomError> {
        self.facts.lobby.apply(event, now);
        match *event {
            Event::Started => {
                self.table = Some(self.rules.setup(&self.facts.options, by_seat(self.lobby()))?);
            }
            Event::HandedOver { from, to, same_person } => {
                let latest = HandOver { seq: self.seq().next(), from, to, same_person };
                let earlier = self.facts.hand_overs.take().unwrap_or_default();
                self.facts.hand_overs = Some(earlier.iter().copied().chain([latest]).collect());
            }
            _ => {}
        }
        Ok(())
    }

    /// The bookkeeping after a record's events, the same whether it was just decided or is being folded.
    fn conclude(&mut self, record: &Record) {
        let Facts { seq, lobby, timers, retries, chat_retries, prelude, .. } = &mut self.facts;
        *seq = seq.next();
        if lobby.status() != Status::Waiting {
            prelude.clear();
        }
        match &record.input {
            Cause::Act { by, id: Some(id), .. } => {
                if let Some(user) = lobby.member(*by).and_then(|member| member.user()).cloned() {
                    retries.remember(&user, id, *seq);
                    lobby.hear(&user, record.at);
                }
                lobby.note_activity(record.at);
            }
            Cause::Command { by, command } => {
                if let Command::Say { id: Some(id) } = command {
                    chat_retries.remember(by, id, *seq);
                }
                if command.is_from_user() {
                    lobby.hear(by, record.at);
                }
                lobby.note_activity(record.at);
            }
            Cause::Create(creation) => lobby.hear(&creation.by, record.at),
            _ => {}
        }
        for change in &record.timers {
            timers.retain(|timer| timer.name.get() != change.timer.get());
            timers.extend(change.due.map(|due| Timer { name: change.timer.clone(), due, set_by: *seq }));
        }
        if lobby.status() == Status::Finished {
            timers.clear();
        }
        self.note_decisions();
    }

    fn note_decisions(&mut self) {
        let Some(table) = self.playing() else { return };
        let decision = |player| {
            let number = table.decision(player);
            let same = self.facts.decisions.iter().find(|old| old.player == player && old.number == number);
            same.copied().unwrap_or(Decision { player, number, since: self.seq() })
        };
        self.facts.decisions = self.lobby().players().map(decision).collect();
    }
}

pub(crate) fn no_actions() -> Json {
    to_json(&[(); 0])
}

fn by_seat(lobby: &Lobby) -> Vec<Seated> {
    let mut players: Vec<Seated> = lobby.players().collect();
    players.sort_by_key(|seated| seated.seat);
    players
}
