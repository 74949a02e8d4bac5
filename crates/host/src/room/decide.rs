use parlor_core::{Input, Player, Random, Rejection, Seated, Seed, Seq, TimerChange, Timestamp};
use parlor_lobby::{Command, Connection, Event, Status, UserId};
use serde_json::value::RawValue;

use super::erased::AnyInput;
use super::record::Entry;
use super::{Cause, Record, Room};
use crate::RoomError;
use crate::wire::to_json;

pub(crate) enum Decided {
    /// The room has changed, and must be thrown away unless this is stored.
    Record(Record),
    /// There was nothing to do, or it was done at this record.
    Already(Seq),
}

impl Room {
    /// A person's action. An id that was accepted before is answered as it was then, whatever has happened since.
    pub fn act(
        &mut self,
        user: &UserId,
        id: &str,
        action: &RawValue,
        seen: Option<Seq>,
        now: Timestamp,
    ) -> Result<Decided, RoomError> {
        match self.facts.retries.find(user, id) {
            Some(seq) => Ok(Decided::Already(seq)),
            None => self.act_as(self.lobby().actor(user)?, Some(id), action, seen, now),
        }
    }

    pub fn act_as(
        &mut self,
        actor: Seated,
        id: Option<&str>,
        action: &RawValue,
        seen: Option<Seq>,
        now: Timestamp,
    ) -> Result<Decided, RoomError> {
        let action = self.playing().ok_or_else(stale)?.canonical_action(action)?;
        let decision =
            self.facts.decisions.iter().find(|decision| decision.player == actor).ok_or_else(stale)?;
        if seen.is_some_and(|seen| seen < decision.since) {
            return Err(stale().into());
        }
        self.decide(Cause::Act { by: actor.player, id: id.map(str::to_owned), action }, now)
    }

    /// Decides an input and applies it. A refusal changes nothing.
    pub fn decide(&mut self, cause: Cause, now: Timestamp) -> Result<Decided, RoomError> {
        let mut record = Record::new(self.rules_version(), now, cause.clone());
        self.reseed();
        match &cause {
            Cause::Act { by, action, .. } => {
                let actor = self.lobby().seated(*by).ok_or_else(stale)?;
                self.play(Input::Act(actor, action), &mut record)?;
            }
            Cause::Timer(timer) => {
                record.timers.push(TimerChange::new(timer.clone(), None));
                self.play(Input::Timer(timer), &mut record)?;
            }
            Cause::Create(creation) => self.enact_all(self.lobby().opening(&creation.by), &mut record)?,
            Cause::Abandon => self.enact_all(self.lobby().abandon(), &mut record)?,
            Cause::Command { by, command } => {
                let events = self.lobby().decide(by, command, now)?;
                self.check_bot_kind(command)?;
                self.enact_all(events, &mut record)?;
            }
        }
        if record.events.is_empty() && matches!(cause, Cause::Command { .. } | Cause::Abandon) {
            return Ok(Decided::Already(self.seq()));
        }
        self.conclude(&record);
        Ok(Decided::Record(record))
    }

    /// Each record draws from its own stream, so a restart or a refusal cannot shift later draws.
    fn reseed(&mut self) {
        if let Some(table) = &mut self.table {
            table.reseed(Random::new(Seed(self.facts.seed), self.facts.seq.next().0));
        }
    }

    fn check_bot_kind(&self, command: &Command) -> Result<(), Rejection> {
        match command {
            Command::AddBot { kind } if !self.game.bot_names().contains(&kind.as_str()) => {
                let known = self.game.bot_names().join(", ");
                Err(Rejection::invalid("no_such_bot", format!("This game's bots are: {known}.")))
            }
            _ => Ok(()),
        }
    }

    /// The game may refuse a start or a late joiner. Either is its first input in the record, so only
    /// the lobby needs putting back.
    fn enact_all(&mut self, events: Vec<Event>, record: &mut Record) -> Result<(), RoomError> {
        let before = self.lobby().clone();
        events.into_iter().try_for_each(|event| self.enact(event, record)).inspect_err(|_| {
            self.table.take_if(|_| before.status() == Status::Waiting);
            self.facts.lobby = before;
        })
    }

    /// Applies a lobby event, and tells the game what concerns it.
    fn enact(&mut self, event: Event, record: &mut Record) -> Result<(), RoomError> {
        let input = match event {
            Event::Ending { .. } if self.lobby().status() == Status::Finished => return Ok(()),
            Event::Ending { .. } => Some(Input::End),
            Event::Seated { player, seat } => Some(Input::Joined(Seated { player, seat })),
            Event::Left { player, .. } => self.lobby().seated(player).map(Input::Left),
            Event::Away { player } => self.lobby().seated(player).map(Input::Away),
            Event::Here { player } => {
                self.lobby().seated(player).filter(|_| self.is_away(player)).map(Input::Back)
            }
            Event::Host { player } => Some(Input::Host(player)),
            _ => None,
        };
        self.apply_to_lobby(&event, record.at)?;
        record.events.push(Entry::Room(event.audience(), to_json(&event)));
        input.into_iter().try_for_each(|input| self.play(input, record))?;
        match event {
            Event::Started => self.start(record),
            Event::Seated { player, seat } if self.is_away(player) => {
                self.play(Input::Away(Seated { player, seat }), record)
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, record: &mut Record) -> Result<(), RoomError> {
        self.reseed();
        let host = self.lobby().host().map(Input::Host);
        let away = self.lobby().players().filter(|seated| self.is_away(seated.player)).map(Input::Away);
        let inputs: Vec<AnyInput<'_>> = host.into_iter().chain([Input::Start]).chain(away).collect();
        inputs.into_iter().try_for_each(|input| self.play(input, record))
    }

    fn play(&mut self, input: AnyInput<'_>, record: &mut Record) -> Result<(), RoomError> {
        let playing = self.facts.lobby.status() == Status::Playing;
        let Some(table) = self.table.as_mut().filter(|_| playing) else { return Ok(()) };
        match table.play(input, record)? {
            Some(winners) => self.enact(self.lobby().finish(&winners), record),
            None => Ok(()),
        }
    }

    fn is_away(&self, player: Player) -> bool {
        self.lobby().member(player).is_some_and(|member| member.connection == Connection::Lost)
    }
}

fn stale() -> Rejection {
    Rejection::conflict("stale", "The game has moved on since you looked.")
}
