//! Deciding an input: the lobby first, and then the game.

use parlor_core::{Audience, Input, Player, Random, Rejection, Seated, Seed, Seq, TimerChange, Timestamp};
use parlor_lobby::{Command, Connection, Event, Status, UserId};
use serde_json::value::RawValue;

use crate::error::RoomError;
use crate::json::to_json;
use crate::question::Answers;
use crate::record::{AddressedEvent, Cause, Record};
use crate::retries::shortened;
use crate::room::{Facts, Room};
use crate::rules::{Action, GameInput, InputContext, RunningGame};

pub enum Decided {
    /// The room has changed, and must be thrown away unless this is stored.
    Record(Record),
    /// There was nothing to do, or it was done at this record.
    Already(Seq),
}

/// A record while it is being decided.
struct Draft<'a> {
    record: Record,
    answers: &'a Answers,
    /// The game before the lobby's events first reached it.
    game_before: Option<Box<dyn RunningGame>>,
}

impl Room {
    /// A person's action. An id that was accepted before is answered as it was then, whatever has happened since.
    pub fn act(
        &mut self,
        user: &UserId,
        (id, action): (&str, &RawValue),
        seen: Option<Seq>,
        now: Timestamp,
        answers: &Answers,
    ) -> Result<Decided, RoomError> {
        let id = &*shortened(id);
        match self.facts.retries.find(user, id) {
            Some(seq) => Ok(Decided::Already(seq)),
            None => match self.lobby().reader(user)?.filter(|player| self.may_act_unseated(*player)) {
                Some(spectator) => self.act_unseated(spectator, (Some(id), action), now, answers),
                None => self.act_as(self.lobby().actor(user)?, (Some(id), action), seen, now, answers),
            },
        }
    }

    /// A bot's action has no id.
    pub fn act_as(
        &mut self,
        actor: Seated,
        (id, action): (Option<&str>, &RawValue),
        seen: Option<Seq>,
        now: Timestamp,
        answers: &Answers,
    ) -> Result<Decided, RoomError> {
        let Action { json, value } = self.playing().ok_or_else(stale)?.read_action(action)?;
        let decision =
            self.facts.decisions.iter().find(|decision| decision.player == actor).ok_or_else(stale)?;
        if seen.is_some_and(|seen| seen < decision.since) {
            return Err(stale().into());
        }
        let cause = Cause::Act { by: actor.player, id: id.map(str::to_owned), action: json };
        let mut draft = self.draft(cause, now, answers);
        self.play(Input::Act(actor, value), &mut draft)?;
        Ok(self.accept(draft))
    }

    /// Decides an input and applies it. An error changes nothing.
    pub fn decide(&mut self, cause: &Cause, now: Timestamp, answers: &Answers) -> Result<Decided, RoomError> {
        let events = match cause {
            Cause::Act { by, id, action } if self.may_act_unseated(*by) => {
                return self.act_unseated(*by, (id.as_deref(), action), now, answers);
            }
            Cause::Act { by, id, action } => {
                let actor = self.lobby().seated(*by).ok_or_else(stale)?;
                return self.act_as(actor, (id.as_deref(), action), None, now, answers);
            }
            Cause::Timer(timer) => {
                let mut draft = self.draft(cause.clone(), now, answers);
                draft.record.timers.push(TimerChange::new(timer.clone(), None));
                self.play(Input::Timer(timer), &mut draft)?;
                return Ok(self.accept(draft));
            }
            Cause::Create(creation) => match &creation.company {
                Some(company) => self.lobby().reopening(&creation.by, company),
                None => self.lobby().opening(&creation.by),
            },
            Cause::Abandon => self.lobby().abandon(),
            Cause::Command { by, command } => {
                let events = self.lobby().decide(by, command, now)?;
                self.check_bot_kind(command)?;
                events
            }
        };
        let mut draft = self.draft(cause.clone(), now, answers);
        self.enact_all(events, &mut draft)?;
        Ok(if draft.record.events.is_empty() { Decided::Already(self.seq()) } else { self.accept(draft) })
    }

    /// The record of the user's chat message with this id.
    pub fn find_message(&self, user: &UserId, id: &str) -> Option<Seq> {
        self.facts.chat_retries.find(user, id)
    }

    fn act_unseated(
        &mut self,
        by: Player,
        (id, action): (Option<&str>, &RawValue),
        now: Timestamp,
        answers: &Answers,
    ) -> Result<Decided, RoomError> {
        let Action { json, value } = self.playing().ok_or_else(stale)?.read_action(action)?;
        let mut draft = self.draft(Cause::Act { by, id: id.map(str::to_owned), action: json }, now, answers);
        self.play(Input::SpectatorAct(by, value), &mut draft)?;
        Ok(self.accept(draft))
    }

    fn draft<'a>(&mut self, cause: Cause, now: Timestamp, answers: &'a Answers) -> Draft<'a> {
        self.reseed();
        Draft {
            record: Record::new(self.rules_version().unwrap_or(0), now, cause),
            answers,
            game_before: None,
        }
    }

    fn accept(&mut self, Draft { record, .. }: Draft<'_>) -> Decided {
        self.conclude(&record);
        Decided::Record(record)
    }

    /// Each record draws from its own stream, so a restart or a refusal cannot shift later draws.
    fn reseed(&mut self) {
        if let Some(game) = &mut self.game {
            game.reseed(Random::new(Seed(self.facts.seed), self.facts.seq.next().0));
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

    /// The game may refuse a later input of the record, or ask about it, after it has taken an earlier one.
    /// So everything is put back after an error.
    fn enact_all(&mut self, events: Vec<Event>, draft: &mut Draft<'_>) -> Result<(), RoomError> {
        let (lobby, hand_overs) = (self.lobby().clone(), self.facts.hand_overs.clone());
        let had_started = self.game.is_some();
        events.into_iter().try_for_each(|event| self.enact(event, draft)).inspect_err(|_| {
            (self.facts.lobby, self.facts.hand_overs) = (lobby, hand_overs);
            self.game = draft.game_before.take().or(self.game.take()).filter(|_| had_started);
        })
    }

    /// Applies a lobby event, and tells the game what concerns it.
    fn enact(&mut self, event: Event, draft: &mut Draft<'_>) -> Result<(), RoomError> {
        let input = match event {
            Event::Ending { .. } if self.lobby().status() == Status::Finished => return Ok(()),
            Event::Ending { .. } => Some(Input::End),
            Event::Seated { player, seat, .. } => Some(match self.lobby().seated(player) {
                None => Input::Joined(Seated { player, seat }),
                Some(from) if self.rules.seats_change() || self.playing().is_none() => {
                    Input::Moved(from, seat)
                }
                Some(_) => {
                    return Err(Rejection::conflict(
                        "already_started",
                        "Seats cannot change during this game.",
                    )
                    .into());
                }
            }),
            Event::CoHost { player, co_host } => {
                self.rules.spectators_act().then_some(Input::CoHost(player, co_host))
            }
            Event::Left { player, .. } | Event::Watching { player } => {
                self.lobby().seated(player).map(Input::Left)
            }
            Event::Away { player } => self.lobby().seated(player).map(Input::Away),
            Event::Here { player } => {
                self.lobby().seated(player).filter(|_| self.is_away(player)).map(Input::Back)
            }
            Event::Host { player, .. } => self.host_input(player),
            _ => None,
        };
        self.add_lobby_event(&event, &mut draft.record)?;
        if let Some(input) = input {
            draft.game_before = draft.game_before.take().or_else(|| self.playing().map(RunningGame::copy));
            self.play(input, draft)?;
        }
        match event {
            Event::Started => self.start(draft),
            Event::Seated { player, seat, .. } if self.is_away(player) => {
                self.play(Input::Away(Seated { player, seat }), draft)
            }
            _ => Ok(()),
        }
    }

    fn add_lobby_event(&mut self, event: &Event, record: &mut Record) -> Result<(), RoomError> {
        let audience = match *event {
            Event::Said { player } => self.facts.notes.listeners(player)?,
            _ => event.audience(),
        };
        self.apply_to_lobby(event, record.at)?;
        record.events.push(AddressedEvent::Room(audience, to_json(event)));
        Ok(())
    }

    fn start(&mut self, draft: &mut Draft<'_>) -> Result<(), RoomError> {
        self.reseed();
        self.play_prelude(&mut draft.record)?;
        let start = if self.lobby().settings().fork.is_some() { Input::Resume } else { Input::Start };
        let host = self.lobby().host().and_then(|host| self.host_input(host));
        let away = self.lobby().players().filter(|seated| self.is_away(seated.player)).map(Input::Away);
        let co_hosts = self.lobby().co_hosts().filter(|_| self.rules.spectators_act());
        let co_hosts = co_hosts.map(|player| Input::CoHost(player, true));
        let inputs: Vec<GameInput<'_>> =
            host.into_iter().chain(co_hosts).chain([start]).chain(away).collect();
        inputs.into_iter().try_for_each(|input| self.play(input, draft))
    }

    /// A fork's events go into the record that starts it, which then folds like any other.
    fn play_prelude(&mut self, record: &mut Record) -> Result<(), RoomError> {
        let Some(game) = &mut self.game else { return Ok(()) };
        for (seat, event) in &self.facts.prelude {
            let holder = |seat| self.facts.lobby.players().find(|seated| seated.seat == seat);
            let only = |seat| holder(seat).map_or(Audience::Nobody, |seated| Audience::Only(seated.player));
            game.apply(event)?;
            record.events.push(AddressedEvent::Game(seat.map_or(Audience::All, only), event.clone()));
        }
        Ok(())
    }

    fn play(&mut self, input: GameInput<'_>, draft: &mut Draft<'_>) -> Result<(), RoomError> {
        let Facts { lobby, timers, notes, .. } = &self.facts;
        let Some(game) = self.game.as_mut().filter(|_| lobby.status() == Status::Playing) else {
            return Ok(());
        };
        let context =
            InputContext { record: &mut draft.record, lobby, timers, notes, answers: draft.answers };
        let Some(winners) = game.play(input, context)? else { return Ok(()) };
        self.add_lobby_event(&self.lobby().finish(&winners.seats, &winners.departed), &mut draft.record)
    }

    fn host_input(&self, host: Player) -> Option<GameInput<'static>> {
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
