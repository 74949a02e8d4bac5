//! Running a script for one input. Rooms, the simulator and the test kit all go through this.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_core::{Audience, Due, Note, Player, Random, Seat, Seated, Timestamp};
use parlor_room::json::{Json, to_json, write_json};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::data::Data;
use crate::effects::Effects;
use crate::fault::{Failure, Fault, MISUSE};
use crate::interpreter::{Allowance, Interpreter};
use crate::module::Module;
use crate::offers::Offers;
use crate::state::{Parts, State};
use crate::words::Words;

const STATE: (&str, usize) = ("state", 256 << 10);
const OFFERS: (&str, usize) = ("offers", 512 << 10);
const FLOW: (&str, usize) = ("the turn", 4 << 10);
const EFFECTS: (&str, usize) = ("the narration, chat and result", 64 << 10);
const ACTION: (&str, usize) = ("the bot's action", 16 << 10);

/// All that a game needs in order to go on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Position {
    pub state: State,
    pub options: Arc<Data>,
    #[serde(flatten)]
    pub memo: Memo,
    /// The time of the last input.
    #[serde(default)]
    pub at: Timestamp,
}

/// What a record keeps besides its events.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memo {
    /// By seat, a number that rises when the decision before it changes.
    pub decisions: Vec<u64>,
    /// By seat, the last player who held it.
    pub holders: Vec<Option<Player>>,
    /// The players who have made a move that can be made once in a phase.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Call {
    Start,
    Act { seat: Seat, name: String, args: Data },
    Timer(String),
    Join(Seat),
    Leave(Seat),
    End,
}

/// A room's interpreter, once it has needed one. A call takes it out, so one that never ends blocks no other.
#[derive(Clone, Default)]
pub(crate) struct Slot(Arc<Mutex<Option<Interpreter>>>);

#[derive(Clone)]
pub(crate) struct Step {
    pub module: Arc<Module>,
    pub position: Arc<Position>,
    pub offers: Option<Arc<Offers>>,
    /// As they are after the input, in order of seat.
    pub seated: Vec<Seated>,
    pub slot: Slot,
    pub logs: bool,
}

pub(crate) struct Outcome {
    pub position: Arc<Position>,
    pub offers: Arc<Offers>,
    pub events: Vec<(Audience, Json)>,
    pub notes: Vec<Note>,
    pub timers: Vec<(String, Option<Due>)>,
    pub winners: Option<Vec<Seat>>,
}

impl Position {
    pub fn new(options: Data) -> Self {
        Self { state: State::default(), options: Arc::new(options), memo: Memo::default(), at: Timestamp(0) }
    }
}

impl Step {
    pub fn decide(
        &self,
        call: &Call,
        now: Timestamp,
        random: Random,
        time_factor: u32,
    ) -> Result<Outcome, Failure> {
        let (kind, seat, name, args) = match call {
            Call::Start => ("start", None, "", &Data::Null),
            Call::Act { seat, name, args } => ("act", Some(*seat), name.as_str(), args),
            Call::Timer(name) => ("timer", None, name.as_str(), &Data::Null),
            Call::Join(seat) => ("join", Some(*seat), "", &Data::Null),
            Call::Leave(seat) => ("leave", Some(*seat), "", &Data::Null),
            Call::End => ("end", None, "", &Data::Null),
        };
        let holders = self.holders();
        let request = self.request(&holders, (kind, seat, name, args));
        let allowance = Allowance { now, random, time_factor, logs: self.logs };
        self.with_interpreter(time_factor, |interpreter| {
            let answer = interpreter.call("play", request, allowance, [STATE, OFFERS, FLOW, EFFECTS])?;
            self.conclude(call, now, holders, answer).map_err(|fault| interpreter.placed(fault))
        })?
        .map_err(Failure::Refused)
    }

    /// For a position that has been folded from its records.
    pub fn find_offers(&self, time_factor: u32) -> Result<Arc<Offers>, Fault> {
        let request = self.request(&self.holders(), ("offers", None, "", &Data::Null));
        let allowance =
            Allowance { now: self.position.at, random: Random::from_number(0), time_factor, logs: false };
        let [lists] =
            self.with_interpreter(time_factor, |it| it.call("offers", request, allowance, [OFFERS]))?;
        Offers::from_script(self.module.clone(), &self.seated, lists).map(Arc::new)
    }

    /// A bot's action. A game that has no bot of this kind gets a random one.
    pub fn think(&self, seat: Seat, bot: &str, mut random: Random) -> Result<Option<Json>, Fault> {
        let Some(offers) = &self.offers else { return Ok(None) };
        if self.module.manifest.bots.iter().all(|known| known != bot) {
            return Ok(offers.pick(seat, false, &mut random));
        }
        let args = json!({"legal": offers.legal(seat)}).into();
        let request = self.request(&self.holders(), ("think", Some(seat), bot, &args));
        let allowance = Allowance { now: self.position.at, random, time_factor: 1, logs: self.logs };
        let [action] = self.with_interpreter(1, |it| it.call("think", request, allowance, [ACTION]))?;
        Ok((action != Data::Null).then(|| to_json(&action)))
    }

    /// After a fault the interpreter is dropped, with whatever the script has left in it.
    fn with_interpreter<T>(
        &self,
        time_factor: u32,
        work: impl FnOnce(&Interpreter) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let kept = self.slot.0.lock().take();
        let interpreter =
            kept.map_or_else(|| Interpreter::new(self.module.source.clone(), time_factor), Ok)?;
        let result = work(&interpreter)?;
        *self.slot.0.lock() = Some(interpreter);
        Ok(result)
    }

    fn holders(&self) -> Vec<Option<Player>> {
        let mut holders = self.position.memo.holders.clone();
        for Seated { player, seat } in &self.seated {
            holders.resize(holders.len().max(seat.index() + 1), None);
            holders[seat.index()] = Some(*player);
        }
        holders
    }

    /// The list that `driver.js` describes as `Call`. The script gets a new copy of the state for each call, so it
    /// behaves the same after a restart.
    fn request(
        &self,
        holders: &[Option<Player>],
        (kind, seat, name, args): (&str, Option<Seat>, &str, &Data),
    ) -> Vec<u8> {
        let (Position { state, options, memo, .. }, mut request) = (&*self.position, Vec::with_capacity(512));
        let seats = Vec::from_iter(self.seated.iter().map(|seated| seated.seat));
        let call = (
            &state.parts,
            options,
            seats,
            holders,
            &state.phase,
            state.turn,
            &memo.moved,
            kind,
            seat,
            name,
            args,
        );
        write_json(&call, &mut request);
        request
    }

    /// The inner error is the script's own refusal.
    fn conclude(
        &self,
        call: &Call,
        at: Timestamp,
        holders: Vec<Option<Player>>,
        [parts, offers, flow, effects]: [Data; 4],
    ) -> Result<Result<Outcome, Words>, Fault> {
        let mut effects =
            if let Data::Text(text) = effects { Effects::parse(&text)? } else { Effects::default() };
        if let Some(message) = effects.refusal {
            let may_refuse = !matches!(call, Call::Timer(_) | Call::Leave(_) | Call::End);
            return may_refuse
                .then_some(Err(message))
                .ok_or(Fault::new(MISUSE, "only a move can be refused"));
        }
        let (parts, (phase, turn, moved)) = (Parts::from_script(parts)?, read_flow(&flow));
        let revealed = effects.result.as_ref().filter(|ending| ending.reveal).map(|_| parts.secrets());
        let state = State { parts, phase, turn, revealed };
        let offers = Arc::new(Offers::from_script(self.module.clone(), &self.seated, offers)?);
        let newcomer = if let Call::Join(seat) = call { Some(*seat) } else { None };
        let events = state.events_since(&self.position.state, &self.seated, newcomer);
        let notes = effects.notes(&self.seated, &holders);
        let memo = Memo { decisions: self.decisions(call, &offers, effects.began), holders, moved };
        let due = |seconds: f64| Due::after(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        Ok(Ok(Outcome {
            position: Arc::new(Position { state, options: self.position.options.clone(), memo, at }),
            offers,
            events,
            notes,
            timers: effects.timers.into_iter().map(|(name, seconds)| (name, seconds.map(due))).collect(),
            winners: effects.result.map(|ending| ending.winners),
        }))
    }

    /// Another's move makes nothing stale for a player whom the game was waiting for too.
    fn decisions(&self, call: &Call, offers: &Offers, is_new_phase: bool) -> Vec<u64> {
        let mut decisions = self.position.memo.decisions.clone();
        for &Seated { seat, .. } in &self.seated {
            let has_changed = match (call, &self.offers) {
                (Call::Act { seat: mover, .. }, _) if *mover == seat => true,
                (Call::Act { .. }, Some(old)) if old.awaits(seat) => false,
                (_, old) => old.as_ref().is_none_or(|old| !old.are_same(offers, seat)),
            };
            decisions.resize(decisions.len().max(seat.index() + 1), 0);
            decisions[seat.index()] += u64::from(has_changed || is_new_phase);
        }
        decisions
    }
}

fn read_flow(flow: &Data) -> (Option<String>, Option<Seat>, Vec<Player>) {
    let whole = |data: &Data| if let Data::Number(number) = data { Some(*number as u32) } else { None };
    let [phase, turn, moved] = flow.items() else { return Default::default() };
    let phase = if let Data::Text(phase) = phase { Some(phase.clone()) } else { None };
    (
        phase,
        whole(turn).map(|seat| Seat(seat as u8)),
        moved.items().iter().filter_map(whole).map(Player).collect(),
    )
}
