use parlor_core::{Audience, Input, Player, Random, Rejection, Seated, Seed, Seq, TimerChange, Timestamp};
use parlor_lobby::{Command, Connection, Event, Status, UserId};
use serde_json::value::RawValue;

use super::erased::AnyInput;
use super::record::Entry;
use super::{Cause, Facts, Record, Room, by_seat};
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
    pub async fn act(
        &mut self,
        user: &UserId,
        id: &str,
        action: &RawValue,
        seen: Option<Seq>,
        now: Timestamp,
    ) -> Result<Decided, RoomError> {
        match self.facts.retries.find(user, id) {
            Some(seq) => Ok(Decided::Already(seq)),
            None => self.act_as(self.lobby().actor(user)?, Some(id), action, seen, now).await,
        }
    }

    /// The record of the user's chat message with this id.
    pub fn find_message(&self, user: &UserId, id: &str) -> Option<Seq> {
        self.facts.chat_retries.find(user, id)
    }

    pub async fn act_as(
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
        self.decide(Cause::Act { by: actor.player, id: id.map(str::to_owned), action }, now).await
    }

    /// Decides an input and applies it. A refusal changes nothing. It waits only if the game is a service's.
    pub async fn decide(&mut self, cause: Cause, now: Timestamp) -> Result<Decided, RoomError> {
        let mut record = Record::new(self.rules_version(), now, cause.clone());
        self.reseed();
        match &cause {
            Cause::Act { by, action, .. } => {
                let actor = self.lobby().seated(*by).ok_or_else(stale)?;
                self.play(Input::Act(actor, action), &mut record).await?;
            }
            Cause::Timer(timer) => {
                record.timers.push(TimerChange::new(timer.clone(), None));
                self.play(Input::Timer(timer), &mut record).await?;
            }
            Cause::Create(creation) => {
                let events = match &creation.company {
                    Some(company) => self.lobby().reopening(&creation.by, company),
                    None => self.lobby().opening(&creation.by),
                };
                self.enact_all(events, &mut record).await?
            }
            Cause::Abandon => self.enact_all(self.lobby().abandon(), &mut record).await?,
            Cause::Command { by, command } => {
                let events = self.lobby().decide(by, command, now)?;
                self.check_bot_kind(command)?;
                self.enact_all(events, &mut record).await?;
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
            Command::AddBot { kind } if !self.rules.bot_names().contains(&kind.as_str()) => {
                let known = self.rules.bot_names().join(", ");
                Err(Rejection::invalid("no_such_bot", format!("This game's bots are: {known}.")))
            }
            _ => Ok(()),
        }
    }

    /// The game may refuse a start or a late joiner, and a service may fail over a leaver too. Each is the
    /// game's first input in the record, so only the lobby needs putting back.
    async fn enact_all(&mut self, events: Vec<Event>, record: &mut Record) -> Result<(), RoomError> {
        let before = self.lobby().clone();
        for event in events {
            if let Err(error) = Box::pin(self.enact(event, record)).await {
                self.table.take_if(|_| before.status() == Status::Waiting);
                self.facts.lobby = before;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Applies a lobby event, and tells the game what concerns it.
    async fn enact(&mut self, event: Event, record: &mut Record) -> Result<(), RoomError> {
        let input = match event {
            Event::Ending { .. } if self.lobby().status() == Status::Finished => return Ok(()),
            Event::Ending { .. } => Some(Input::End),
            Event::Seated { player, seat, .. } => Some(Input::Joined(Seated { player, seat })),
            Event::Left { player, .. } => self.lobby().seated(player).map(Input::Left),
            Event::Away { player } => self.lobby().seated(player).map(Input::Away),
            Event::Here { player } => {
                self.lobby().seated(player).filter(|_| self.is_away(player)).map(Input::Back)
            }
            Event::Host { player, .. } => self.host_input(player),
            _ => None,
        };
        self.note(&event, record)?;
        if let Some(input) = input {
            self.play(input, record).await?;
        }
        match event {
            Event::Started => self.start(record).await,
            Event::Seated { player, seat, .. } if self.is_away(player) => {
                self.play(Input::Away(Seated { player, seat }), record).await
            }
            _ => Ok(()),
        }
    }

    fn note(&mut self, event: &Event, record: &mut Record) -> Result<(), RoomError> {
        self.apply_to_lobby(event, record.at)?;
        record.events.push(Entry::Room(event.audience(), to_json(event)));
        Ok(())
    }

    async fn start(&mut self, record: &mut Record) -> Result<(), RoomError> {
        self.reseed();
        self.play_prelude(record)?;
        let start = if self.lobby().settings().fork.is_some() { Input::Resume } else { Input::Start };
        let host = self.lobby().host().and_then(|host| self.host_input(host));
        let away = self.lobby().players().filter(|seated| self.is_away(seated.player)).map(Input::Away);
        let inputs: Vec<AnyInput<'_>> = host.into_iter().chain([start]).chain(away).collect();
        for input in inputs {
            self.play(input, record).await?;
        }
        Ok(())
    }

    /// The events go into the record, which then folds like any other.
    fn play_prelude(&mut self, record: &mut Record) -> Result<(), RoomError> {
        let Some(table) = &mut self.table else { return Ok(()) };
        for (seat, event) in &self.facts.prelude {
            let holder = |seat| self.facts.lobby.players().find(|seated| seated.seat == seat);
            let only = |seat| holder(seat).map_or(Audience::Nobody, |seated| Audience::Only(seated.player));
            table.apply(event)?;
            record.events.push(Entry::Game(seat.map_or(Audience::All, only), event.clone()));
        }
        Ok(())
    }

    async fn play(&mut self, input: AnyInput<'_>, record: &mut Record) -> Result<(), RoomError> {
        let Facts { lobby, timers, .. } = &self.facts;
        let Some(table) = self.table.as_mut().filter(|_| lobby.status() == Status::Playing) else {
            return Ok(());
        };
        let winners = match table.as_service() {
            Some(table) => Box::pin(table.consult(input, &by_seat(lobby), timers, record)).await?,
            None => table.play(input, record)?,
        };
        let departed = table.departed_winners();
        winners.map_or(Ok(()), |seats| self.note(&self.lobby().finish(&seats, &departed), record))
    }

    fn host_input(&self, host: Player) -> Option<AnyInput<'static>> {
        let has_none = self.lobby().settings().matchmade && self.rules.has_no_host_among_strangers();
        (!has_none).then_some(Input::Host(host))
    }

    fn is_away(&self, player: Player) -> bool {
        self.lobby().member(player).is_some_and(|member| member.connection == Connection::Lost)
    }
}

fn stale() -> Rejection {
    Rejection::conflict("stale", "The game has moved on since you looked.")
}
