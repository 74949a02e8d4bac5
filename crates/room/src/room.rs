//! A room's membership and its game, as a fold of records.

use std::sync::Arc;
use std::time::Duration;

use parlor_core::{DailyResult, Due, Player, Rejection, Scoresheet, Seated, Seq, Timestamp};
use parlor_lobby::{Command, Event, Identity, Lobby, Status, UserId};
use serde::{Deserialize, Serialize};

use crate::error::RoomError;
use crate::json::Json;
use crate::notes::Notes;
use crate::question::Answers;
use crate::reader::{HandOver, Reader};
use crate::record::{AddressedEvent, Cause, Creation, Prelude, Record};
use crate::retries::Retries;
use crate::rules::{ForkPlan, Rules, RulesId, RunningGame, Thinking, Timer};
use crate::wire::ChatStatus;

pub struct Room {
    pub(crate) rules: Arc<dyn Rules>,
    /// `None` until the start.
    pub(crate) game: Option<Box<dyn RunningGame>>,
    pub(crate) facts: Facts,
}

/// Everything but the game's own state.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Facts {
    pub rules: RulesId,
    pub seq: Seq,
    pub lobby: Lobby,
    options: Json,
    public_options: Json,
    #[serde(with = "hex")]
    pub seed: [u8; 32],
    pub timers: Vec<Timer>,
    pub retries: Retries,
    /// Apart from the actions' ids, so that chat never pushes one of those out.
    pub chat_retries: Retries,
    pub decisions: Vec<Decision>,
    pub hand_overs: Option<Arc<[HandOver]>>,
    pub prelude: Prelude,
    pub notes: Notes,
}

/// The decision before a player, and the record since which it has stood.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub player: Seated,
    number: u64,
    pub since: Seq,
}

impl Room {
    /// The room before its first record, which `fold` or `decide` must then be given.
    pub fn new(creation: &Creation, at: Timestamp, rules: Arc<dyn Rules>) -> Result<Self, RoomError> {
        let facts = Facts {
            rules: RulesId::of(creation),
            seq: Seq(0),
            lobby: Lobby::new(creation.settings.clone(), at),
            options: creation.options.clone(),
            public_options: rules.public_options(creation)?,
            seed: creation.seed,
            timers: Vec::new(),
            retries: Retries::default(),
            chat_retries: Retries::default(),
            decisions: Vec::new(),
            hand_overs: None,
            prelude: creation.prelude.clone(),
            notes: Notes::default(),
        };
        Ok(Self { rules, game: None, facts })
    }

    /// Applies a stored record. Nothing is decided or asked, so records of older rules fold too.
    pub fn fold(&mut self, record: &Record) -> Result<(), RoomError> {
        for event in &record.events {
            match (event, &mut self.game) {
                (AddressedEvent::Room(_, event), _) => {
                    self.apply_to_lobby(&serde_json::from_str(event.get())?, record.at)?
                }
                (AddressedEvent::Game(_, event), Some(game)) => game.apply(event)?,
                (AddressedEvent::Game(..), None) => {
                    return Err(RoomError::Damaged("a move precedes the start".to_owned()));
                }
                (AddressedEvent::Note(..), _) => {}
            }
        }
        if let Some((memo, game)) = record.memo.as_ref().zip(self.game.as_mut()) {
            game.apply_memo(memo, record.at)?;
        }
        self.conclude(record);
        Ok(())
    }

    /// After folding, some rules must be asked before they know the views or the legal actions.
    pub fn needs_catching_up(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.check_views().is_err())
            || self.playing().is_some_and(RunningGame::lacks_offers)
    }

    /// Takes one step, with at most one question.
    pub fn catch_up(&mut self, answers: &Answers) -> Result<(), RoomError> {
        self.game.as_mut().map_or(Ok(()), |game| game.catch_up(&self.facts.lobby, answers))
    }

    /// Whether the room must be loaded again, because its game has new rules.
    pub fn is_outdated(&self) -> bool {
        (self.playing().is_some() || self.needs_catching_up())
            && self.game.as_ref().is_some_and(|game| game.is_outdated())
    }

    /// Fails while a game in play has no views. One that was ended in that state is shown without.
    pub fn check_views(&self) -> Result<(), Rejection> {
        self.playing().map_or(Ok(()), RunningGame::check_views)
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

    /// `None` while the rules cannot be reached.
    pub fn rules_version(&self) -> Option<u32> {
        self.rules.version()
    }

    pub fn public_options(&self) -> &Json {
        &self.facts.public_options
    }

    /// `None`, and so the defaults, if the stored options no longer parse.
    pub fn next_options(&self) -> Option<Json> {
        self.rules.next_options(&self.facts.options, self.public_options())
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

    /// The bots that the game is waiting for.
    pub fn awaited_bots(&self) -> impl Iterator<Item = Seated> {
        let bots = self.lobby().members().iter().filter(|member| member.user().is_none());
        bots.filter_map(|bot| bot.seated()).filter(|bot| self.playing().is_some_and(|game| game.awaits(*bot)))
    }

    pub fn thinking(&mut self, bot: Seated) -> Option<Thinking> {
        match &self.facts.lobby.member(bot.player)?.identity {
            Identity::Bot(kind) => self.game.as_mut()?.thinking(bot, kind),
            Identity::User(_) => None,
        }
    }

    /// What a bot of this kind would do in a person's place, for development mode.
    pub fn thinking_for(&mut self, user: &UserId, kind: &str) -> Result<Option<Thinking>, Rejection> {
        let seated = self.lobby().actor(user)?;
        Ok(self.game.as_mut().and_then(|game| game.thinking(seated, kind)))
    }

    /// Where this player's chat goes. `None` means to everyone.
    pub fn chat_status(&self, player: Player) -> Option<ChatStatus> {
        self.facts.notes.chat_status(player)
    }

    pub fn daily_result(&self) -> Option<DailyResult> {
        self.game.as_ref().filter(|_| self.lobby().settings().fork.is_none())?.daily_result()
    }

    pub fn scoresheet(&self) -> Option<Scoresheet> {
        self.game.as_ref()?.scoresheet()
    }

    /// How to play on from here, in a room that went on to finish as `end`.
    pub fn fork(&self, end: &Self, now: Timestamp) -> Option<ForkPlan> {
        self.game.as_ref()?.fork(end.game.as_deref()?, now)
    }

    /// The table that this player looks at, in a game that has several.
    pub fn table_of(&self, player: Option<Player>) -> Option<u8> {
        self.game.as_ref()?.table_of(player?)
    }

    pub(crate) fn has_several_tables(&self) -> bool {
        self.playing().is_some_and(RunningGame::has_several_tables)
    }

    pub(crate) fn may_act_unseated(&self, player: Player) -> bool {
        self.rules.spectators_act() && self.playing().is_some() && self.lobby().is_watching(player)
    }

    pub(crate) fn playing(&self) -> Option<&dyn RunningGame> {
        self.game.as_deref().filter(|_| self.lobby().status() == Status::Playing)
    }

    pub(crate) fn apply_to_lobby(&mut self, event: &Event, now: Timestamp) -> Result<(), RoomError> {
        self.facts.lobby.apply(event, now);
        match *event {
            Event::Started => {
                self.game =
                    Some(self.rules.clone().setup(&self.facts.options, &self.lobby().players_by_seat())?);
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
    pub(crate) fn conclude(&mut self, record: &Record) {
        let Facts { seq, lobby, timers, retries, chat_retries, prelude, notes, .. } = &mut self.facts;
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
        notes.fold(record);
        notes.follow(lobby);
        if lobby.status() == Status::Finished {
            timers.clear();
        }
        self.note_decisions();
    }

    fn note_decisions(&mut self) {
        let Some(game) = self.playing() else { return };
        // Both lists are in the order of the players' ids.
        let mut earlier = self.facts.decisions.iter().peekable();
        let decision = |player: Seated| {
            while earlier.next_if(|old| old.player.player < player.player).is_some() {}
            let number = game.decision(player);
            let same = earlier.peek().filter(|old| old.player == player && old.number == number);
            same.map_or(Decision { player, number, since: self.seq() }, |old| **old)
        };
        self.facts.decisions = self.lobby().players().map(decision).collect();
    }
}
