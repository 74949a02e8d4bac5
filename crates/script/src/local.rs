//! A game without a room, for the simulator and for tests.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::{Audience, Due, Note, Player, Random, Seat, Seated, Seed};
use parlor_room::json::{Json, to_json};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::fault::Failure;
use crate::offers::Sent;
use crate::package::Package;
use crate::step::{Call, Memo, Outcome, Position, Slot, Step};

#[derive(Clone)]
pub struct Match {
    pub(crate) step: Step,
    /// How many milliseconds each has left.
    timers: BTreeMap<String, u64>,
    seed: u64,
    inputs: u64,
    pub winners: Option<Vec<Seat>>,
    /// Those of the last input.
    pub(crate) notes: Vec<Note>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Act(Seat, Json),
    /// The next timer runs out.
    Wait,
    Join(Seat),
    Leave(Seat),
}

/// A match between two runs of the program. The development page writes these too.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    position: Position,
    seats: Vec<Seat>,
    #[serde(default)]
    timers: BTreeMap<String, u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    inputs: u64,
}

/// Why a move had no effect.
#[derive(Debug, PartialEq)]
pub enum Stop {
    Refused(String),
    Fault(String),
}

impl Match {
    /// Nothing has happened yet. Seat N is held by player N.
    pub fn new(
        package: &Package,
        players: u8,
        options: Option<&RawValue>,
        seed: u64,
    ) -> Result<Self, String> {
        let manifest = &package.module.manifest;
        if !manifest.info().seats.contains(&players) {
            let (least, most) = manifest.info().seats.into_inner();
            return Err(format!("this game takes from {least} to {most} players, not {players}"));
        }
        let options = manifest.options(options).map_err(|refusal| refusal.to_string())?;
        let position = Position::new(serde_json::from_str(options.get()).map_err(|error| error.to_string())?);
        let seats = (0..players).map(Seat).collect();
        Ok(Self::of(package, Saved { position, seats, timers: BTreeMap::new(), seed, inputs: 0 }))
    }

    pub fn resume(package: &Package, saved: Saved) -> Result<Self, String> {
        let mut resumed = Self::of(package, saved);
        resumed.step.offers = Some(resumed.step.find_offers(1).map_err(|fault| fault.to_string())?);
        Ok(resumed)
    }

    /// The same match from before its start, with another seed. It keeps the interpreter.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Makes `console.log` work.
    pub fn log(&mut self) {
        self.step.logs = true;
    }

    pub fn start(&mut self) -> Result<(), Stop> {
        self.decide(&Call::Start, self.step.seated.clone(), 0).map(drop)
    }

    pub fn play(&mut self, input: &Move) -> Result<(), Stop> {
        self.play_for_outcome(input).map(drop)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.step.seated.clone().into_iter().map(|seated| seated.seat)
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.step.offers.as_ref().is_some_and(|offers| offers.awaits(seat))
    }

    pub fn has_timer(&self) -> bool {
        !self.timers.is_empty()
    }

    pub fn think(&self, seat: Seat, bot: &str, random: &mut Random) -> Result<Option<Json>, Stop> {
        let random = Random::new(Seed(random.bytes()), 0);
        self.step.think(seat, bot, random).map_err(|fault| Stop::Fault(fault.to_string()))
    }

    /// What a viewer was told of the last input. `None` is a spectator.
    pub fn narration(&self, seat: Option<Seat>) -> impl Iterator<Item = &str> {
        let player = seat.map(|seat| Player(seat.0.into()));
        self.notes.iter().filter_map(move |note| match note {
            Note::Narration(audience, text, _) if audience.includes(player) => Some(text.as_str()),
            _ => None,
        })
    }

    /// All that a test can ask about, as `packages/game/src/testing.ts` reads it.
    pub fn report(&self) -> Json {
        #[derive(Serialize)]
        struct Report {
            saved: Saved,
            viewers: BTreeMap<String, BTreeMap<&'static str, Json>>,
            result: Option<Value>,
        }
        let viewer = |seat: Option<Seat>| {
            let legal = seat
                .zip(self.step.offers.as_ref())
                .map_or_else(Vec::new, |(seat, offers)| offers.legal(seat));
            let view = to_json(&self.step.position.state.view(seat));
            let narration = to_json(&Vec::from_iter(self.narration(seat)));
            let name = seat.map_or_else(|| "null".to_owned(), |seat| seat.to_string());
            (name, [("view", view), ("legal", to_json(&legal)), ("narration", narration)].into())
        };
        let words = self
            .notes
            .iter()
            .find_map(|note| if let Note::Result(it) = note { it.headline.clone() } else { None });
        let (position, timers) = ((*self.step.position).clone(), self.timers.clone());
        to_json(&Report {
            saved: Saved {
                position,
                seats: self.seats().collect(),
                timers,
                seed: self.seed,
                inputs: self.inputs,
            },
            viewers: self.seats().map(Some).chain([None]).map(viewer).collect(),
            result: self.winners.as_ref().map(|winners| json!({"winners": winners, "headline": words})),
        })
    }

    /// A copy whose script has forgotten all that is not in the state, as after a restart.
    pub(crate) fn restarted(&self) -> Self {
        Self { step: Step { slot: Slot::default(), logs: false, ..self.step.clone() }, ..self.clone() }
    }

    /// Also gives the input's events.
    pub(crate) fn play_for_outcome(&mut self, input: &Move) -> Result<Vec<(Audience, Json)>, Stop> {
        let refused = |message: &str| Stop::Refused(message.to_owned());
        let (mut seated, is_taken) = (self.step.seated.clone(), |seat| self.seats().any(|it| it == seat));
        let (call, passed_ms) = match *input {
            _ if self.winners.is_some() => return Err(refused("This game is over.")),
            Move::Act(seat, ref action) => {
                let offers = self.step.offers.as_ref().ok_or_else(|| refused("The game has not started."))?;
                let found = Sent::parse(action).and_then(|(sent, _)| offers.find(seat, &sent));
                let (name, args) = found.map_err(|refusal| refused(&refusal.message))?;
                (Call::Act { seat, name, args }, 0)
            }
            Move::Wait => {
                let next = self.timers.iter().min_by_key(|(_, left_ms)| **left_ms);
                let (name, left_ms) = next.ok_or_else(|| refused("No timer is running."))?;
                (Call::Timer(name.clone()), *left_ms)
            }
            Move::Join(seat) if !is_taken(seat) => {
                seated.push(Seated { player: Player(seat.0.into()), seat });
                seated.sort_by_key(|seated| seated.seat);
                (Call::Join(seat), 0)
            }
            Move::Leave(seat) if is_taken(seat) => {
                seated.retain(|seated| seated.seat != seat);
                (Call::Leave(seat), 0)
            }
            Move::Join(_) => return Err(refused("That seat is taken.")),
            Move::Leave(_) => return Err(refused("That seat is empty.")),
        };
        self.decide(&call, seated, passed_ms)
    }

    fn of(package: &Package, Saved { mut position, seats, timers, seed, inputs }: Saved) -> Self {
        let Memo { holders, moved, .. } = &mut position.memo;
        let seat_of = |player: &Player| holders.iter().position(|holder| *holder == Some(*player));
        *moved = moved.iter().filter_map(seat_of).map(|seat| Player(seat as u32)).collect();
        holders.iter_mut().zip(0..).for_each(|(holder, seat)| *holder = holder.map(|_| Player(seat)));
        let seated = seats.into_iter().map(|seat| Seated { player: Player(seat.0.into()), seat }).collect();
        let (module, position) = (package.module.clone(), Arc::new(position));
        let step = Step { module, position, offers: None, seated, slot: Slot::default(), logs: false };
        Self { step, timers, seed, inputs, winners: None, notes: Vec::new() }
    }

    fn decide(
        &mut self,
        call: &Call,
        seated: Vec<Seated>,
        passed_ms: u64,
    ) -> Result<Vec<(Audience, Json)>, Stop> {
        let (step, random) =
            (Step { seated, ..self.step.clone() }, Random::new(Seed::from_number(self.seed), self.inputs));
        let now = step.position.at.plus(Duration::from_millis(passed_ms));
        let Outcome { position, offers, events, notes, timers, winners } =
            step.decide(call, now, random, 1).map_err(|failure| match failure {
                Failure::Refused(words) => Stop::Refused(words.text),
                Failure::Fault(fault) => Stop::Fault(fault.to_string()),
            })?;
        self.timers.retain(|name, _| !matches!(call, Call::Timer(fired) if fired == name));
        self.timers.values_mut().for_each(|left_ms| *left_ms = left_ms.saturating_sub(passed_ms));
        for (name, due) in timers {
            match due {
                Some(Due::AfterMs(span_ms)) => self.timers.insert(name, span_ms),
                _ => self.timers.remove(&name),
            };
        }
        self.step = Step { position, offers: Some(offers), ..step };
        (self.inputs, self.winners, self.notes) = (self.inputs.saturating_add(1), winners, notes);
        Ok(events)
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Refused(message) | Self::Fault(message)) = self;
        formatter.write_str(&message.replace(char::is_control, " "))
    }
}
