//! Observers of a batch. The narrator writes its moves as text, and the recorder keeps a transcript.

use parlor_core::transcript::{Json, Step, Transcript};
use parlor_core::{Audience, Game, Input, Seat, Timestamp};
use serde::Serialize;

use crate::plan::CheckedPlan;

/// The lists that a watcher is given are in the entrants' order.
pub(crate) trait Watcher<G: Game> {
    #[inline(always)]
    fn begin(&mut self, _number: u64, _seats: impl Iterator<Item = Seat>) {}
    #[inline(always)]
    fn act(&mut self, _entrant: usize, _action: &G::Action) {}
    #[inline(always)]
    fn before(&mut self, _input: &Input<G::Action, G::Timer>) {}
    #[inline(always)]
    fn after(&mut self, _now: Timestamp, _events: &[(Audience, G::Event)]) {}
    #[inline(always)]
    fn end(&mut self, _won: impl Iterator<Item = bool>) {}
    #[inline(always)]
    fn last_input(&self) -> &str {
        "an input"
    }
}

pub(crate) struct Narrator<'a, G: Game> {
    checked: &'a CheckedPlan<'a, G>,
    pub text: String,
}

/// Keeps a transcript of the match that is under way.
pub(crate) struct Recorder<'a, G: Game> {
    checked: &'a CheckedPlan<'a, G>,
    input: Option<Input<Json, Json>>,
    pub number: u64,
    pub last_input: String,
    pub transcript: Transcript,
}

impl<G: Game> Watcher<G> for () {}

impl<'a, G: Game> Narrator<'a, G> {
    pub fn new(checked: &'a CheckedPlan<'a, G>) -> Self {
        Self { checked, text: String::new() }
    }
}

impl<G: Game> Watcher<G> for Narrator<'_, G> {
    fn act(&mut self, entrant: usize, action: &G::Action) {
        self.text.extend([&*self.checked.entrants[entrant].name, " "]);
        match self.checked.simulation.narrate {
            Some(narrate) => narrate(action, &mut self.text),
            None => self.text.extend(["plays ", json(action).get()]),
        }
        self.text.push('\n');
    }

    fn end(&mut self, won: impl Iterator<Item = bool>) {
        let before = self.text.len();
        for (winner, _) in self.checked.entrants.iter().zip(won).filter(|(_, won)| *won) {
            self.text.extend([&*winner.name, " wins!\n"]);
        }
        if self.text.len() == before {
            self.text.push_str("no one wins!\n");
        }
    }
}

impl<'a, G: Game> Recorder<'a, G> {
    pub fn new(checked: &'a CheckedPlan<'a, G>) -> Self {
        let transcript = Transcript {
            game: checked.game.info().id.to_owned(),
            options: json(&checked.simulation.options),
            names: checked.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            steps: Vec::new(),
        };
        Self { checked, input: None, number: 0, last_input: String::new(), transcript }
    }
}

impl<G: Game> Watcher<G> for Recorder<'_, G> {
    fn begin(&mut self, number: u64, seats: impl Iterator<Item = Seat>) {
        self.number = number;
        self.transcript.steps.clear();
        for (entrant, seat) in self.checked.entrants.iter().zip(seats) {
            self.transcript.names[seat.index()].clone_from(&entrant.name);
        }
    }

    fn before(&mut self, input: &Input<G::Action, G::Timer>) {
        let (input, described) = match input {
            Input::Act(by, action) => {
                (Input::Act(*by, json(action)), format!("{} from seat {}", json(action), by.seat))
            }
            Input::Timer(timer) => (Input::Timer(json(timer)), format!("the timer {}", json(timer))),
            Input::End => (Input::End, "the end".to_owned()),
            _ => (Input::Start, "the start".to_owned()),
        };
        (self.input, self.last_input) = (Some(input), described);
    }

    fn after(&mut self, at: Timestamp, events: &[(Audience, G::Event)]) {
        let events = events.iter().map(|(audience, event)| (audience.clone(), json(event))).collect();
        self.transcript.steps.extend(self.input.take().map(|input| Step { at, input, events }));
    }

    fn last_input(&self) -> &str {
        &self.last_input
    }
}

fn json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("game types serialise as JSON")
}
