//! A script's game in one room.

use std::sync::{Arc, OnceLock};

use parlor_core::{Input, Random, Rejection, Seated, Seed, TimerChange, Timestamp, Viewer};
use parlor_lobby::Lobby;
use parlor_patch::Tree;
use parlor_room::json::{Json, to_json, write_json};
use parlor_room::{
    Action, AddressedEvent, Answers, GameInput, InputContext, Job, Question, RoomError, RunningGame,
    ScriptId, Thinking, Winners, in_own_words,
};
use serde_json::value::RawValue;

use crate::fault::{Failure, Fault, TOO_LONG};
use crate::module::Module;
use crate::offers::{Legal, Offers, Sent};
use crate::step::{Call, Outcome, Position, Slot, Step};
use crate::words::Words;

/// One version of a game, which its rooms share.
pub(crate) struct Script {
    pub id: ScriptId,
    /// A version that is no longer offered is read from the store when a room first needs it.
    pub module: OnceLock<Arc<Module>>,
    /// Players are shown the details of a fault, and `console.log` works.
    pub is_for_author: bool,
}

#[derive(Clone)]
pub(crate) struct Running {
    script: Arc<Script>,
    position: Arc<Position>,
    /// `None` after folding, until the script has been asked.
    offers: Option<Arc<Offers>>,
    seated: Vec<Seated>,
    slot: Slot,
    random: Random,
    /// How many inputs it has taken since it was loaded.
    inputs: u64,
    /// The move that last ran too long in this position. It is not run again.
    too_long: Option<Box<(Call, Fault)>>,
}

impl Running {
    pub fn new(script: Arc<Script>, position: Position) -> Self {
        let (offers, seated, slot, inputs, too_long) = Default::default();
        let (position, random) = (Arc::new(position), Random::from_number(0));
        Self { script, position, offers, seated, slot, random, inputs, too_long }
    }

    fn step(&self, seated: Vec<Seated>, answers: &Answers) -> Result<Step, RoomError> {
        let Script { id, module, is_for_author } = &*self.script;
        let module = match module.get() {
            Some(module) => module,
            None => {
                let stored = answers.script(&id.version)?.and_then(Module::from_stored);
                let missing =
                    || RoomError::Damaged(format!("the script {} is missing or damaged", id.version));
                let stored = Arc::new(stored.ok_or_else(missing)?);
                module.get_or_init(|| stored)
            }
        };
        let (position, offers, slot) = (self.position.clone(), self.offers.clone(), self.slot.clone());
        Ok(Step { module: module.clone(), position, offers, seated, slot, logs: *is_for_author })
    }

    fn decide(&mut self, call: Call, context: InputContext<'_>) -> Result<Option<Winners>, RoomError> {
        let InputContext { record, lobby, notes, answers, .. } = context;
        let key = 2 * self.inputs;
        let outcome = match answers.of_job::<Result<Outcome, Failure>>(key) {
            Some(Some(Ok(outcome))) => outcome,
            Some(Some(Err(Failure::Refused(Words { text, phrase })))) => {
                return Err(in_own_words("refused", format!("{text:.300}"), phrase.as_ref()).into());
            }
            Some(Some(Err(Failure::Fault(fault)))) => return self.fail(call, fault.clone()),
            Some(None) => return self.fail(call, Fault::new(TOO_LONG, "")),
            None => {
                let step = self.step(lobby.players_by_seat(), answers)?;
                let (now, random) = (record.at, self.random.clone());
                return Err(job(key, move |time_factor| step.decide(&call, now, random, time_factor)).into());
            }
        };
        record
            .events
            .extend(outcome.events.iter().map(|(to, event)| AddressedEvent::Game(to.clone(), event.clone())));
        notes.add(outcome.notes.iter().cloned(), record);
        record.timers.extend(outcome.timers.iter().map(|(name, due)| TimerChange::new(to_json(name), *due)));
        record.memo = Some(to_json(&outcome.position.memo));
        (self.position, self.offers) = (outcome.position.clone(), Some(outcome.offers.clone()));
        (self.inputs, self.too_long) = (self.inputs + 1, None);
        if !matches!(call, Call::Act { .. } | Call::Timer(_)) {
            // Another input of the same record must not get the same draws.
            self.random = Random::new(Seed(self.random.bytes()), 0);
            self.seated = lobby.players_by_seat();
        }
        Ok(outcome.winners.clone().map(|seats| self.finish(Winners { seats, ..Winners::default() })))
    }

    fn fail(&mut self, call: Call, fault: Fault) -> Result<Option<Winners>, RoomError> {
        let game = self.script.module.get().map(|module| module.manifest.id.as_str());
        tracing::warn!(game, "{fault}");
        match call {
            Call::Timer(name) => Err(RoomError::Damaged(format!("at the timer {name:?}, {fault}"))),
            // Nobody can be kept from leaving or from ending the game, and the game cannot go on as if they were there.
            Call::Leave(_) | Call::End => Ok(Some(self.finish(Winners::default()))),
            call => {
                let refusal = fault.for_player(self.script.is_for_author);
                self.too_long = (fault.what == TOO_LONG).then(|| Box::new((call, fault)));
                Err(refusal.into())
            }
        }
    }

    fn finish(&mut self, winners: Winners) -> Winners {
        self.slot = Slot::default();
        winners
    }

    fn legal(&self, player: Seated) -> Vec<Legal<'_>> {
        self.offers.as_ref().map_or_else(Vec::new, |offers| offers.legal(player.seat))
    }
}

impl RunningGame for Running {
    fn copy(&self) -> Box<dyn RunningGame> {
        Box::new(self.clone())
    }

    fn reseed(&mut self, random: Random) {
        self.random = random;
    }

    fn read_action(&self, action: &RawValue) -> Result<Action, Rejection> {
        Sent::parse(action).map(|(sent, json)| Action { json, value: Box::new(sent) })
    }

    fn play(
        &mut self,
        input: GameInput<'_>,
        context: InputContext<'_>,
    ) -> Result<Option<Winners>, RoomError> {
        let call = match input {
            Input::Start => Call::Start,
            Input::Act(Seated { seat, .. }, sent) => {
                self.catch_up(context.lobby, context.answers)?;
                let sent = sent.downcast_ref().expect("this game read the action");
                let (name, args) = self.offers.as_ref().expect("it has caught up").find(seat, sent)?;
                Call::Act { seat, name, args }
            }
            Input::Timer(name) => Call::Timer(serde_json::from_str(name.get())?),
            Input::Joined(player) => Call::Join(player.seat),
            Input::Left(player) => Call::Leave(player.seat),
            Input::End => Call::End,
            _ => return Ok(None),
        };
        match self.too_long.as_deref() {
            Some((same, fault)) if *same == call => Err(fault.for_player(self.script.is_for_author).into()),
            _ => self.decide(call, context),
        }
    }

    fn apply(&mut self, event: &RawValue) -> Result<(), RoomError> {
        let applied = Arc::make_mut(&mut self.position).state.apply(serde_json::from_str(event.get())?);
        applied.ok_or_else(|| RoomError::Damaged("a stored change does not fit the state".to_owned()))
    }

    fn apply_memo(&mut self, memo: &RawValue, at: Timestamp) -> Result<(), RoomError> {
        let position = Arc::make_mut(&mut self.position);
        (position.memo, position.at, self.offers) = (serde_json::from_str(memo.get())?, at, None);
        Ok(())
    }

    fn lacks_offers(&self) -> bool {
        self.offers.is_none()
    }

    fn catch_up(&mut self, lobby: &Lobby, answers: &Answers) -> Result<(), RoomError> {
        if self.offers.is_some() {
            return Ok(());
        }
        let (key, seated) = (2 * self.inputs + 1, lobby.players_by_seat());
        let Some(found) = answers.of_job::<Result<Arc<Offers>, Fault>>(key) else {
            let step = self.step(seated, answers)?;
            return Err(job(key, move |time_factor| step.find_offers(time_factor)).into());
        };
        let offers = found.cloned().unwrap_or_else(|| Err(Fault::new(TOO_LONG, "")));
        (self.offers, self.seated) =
            (Some(offers.map_err(|fault| RoomError::Damaged(fault.to_string()))?), seated);
        Ok(())
    }

    fn save(&self) -> Option<Json> {
        Some(to_json(&*self.position))
    }

    fn write_view(&self, viewer: Viewer, json: &mut Vec<u8>) {
        write_json(&self.position.state.view(viewer.seat()), json);
    }

    fn write_legal(&self, player: Seated, json: &mut Vec<u8>) {
        write_json(&self.legal(player), json);
    }

    fn view_tree(&self, viewer: Viewer) -> Tree {
        Tree::of(&self.position.state.view(viewer.seat()))
    }

    fn legal_tree(&self, player: Seated) -> Tree {
        Tree::of(&self.legal(player))
    }

    fn awaits(&self, player: Seated) -> bool {
        self.offers.as_ref().is_some_and(|offers| offers.awaits(player.seat))
    }

    fn decision(&self, player: Seated) -> u64 {
        self.position.memo.decisions.get(player.seat.index()).copied().unwrap_or_default()
    }

    /// A bot has an interpreter of its own, so that it never holds up the room's.
    fn thinking(&mut self, bot: Seated, kind: &str) -> Option<Thinking> {
        let step =
            Step { slot: Slot::default(), ..self.step(self.seated.clone(), &Answers::default()).ok()? };
        let kind = kind.to_owned();
        Some(Box::new(move |random| {
            let game = &step.module.manifest.id;
            step.think(bot.seat, &kind, random)
                .inspect_err(|fault| tracing::warn!(game, bot = kind, "{fault}"))
                .ok()?
        }))
    }
}

fn job<T: Send + Sync + 'static>(key: u64, run: impl FnOnce(u32) -> T + Send + Sync + 'static) -> Question {
    Question::Job(Job { key, run: Box::new(|time_factor| Box::new(run(time_factor))) })
}
