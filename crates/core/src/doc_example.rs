//! The game that the examples in this crate's docs play. It is not part of the stable API.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::testkit::Play;
use crate::{
    Context, Due, Fork, Game, GameInfo, Input, Offers, Player, Random, Rejection, Reports, Sample, Seat,
    Seated, Seats, Table, Viewer,
};

/// The ids are those that [`Play`] gives to seats 0 and 1.
pub const ANN: Seated = Seated { player: Player(100), seat: Seat(0) };
pub const BOB: Seated = Seated { player: Player(101), seat: Seat(1) };

pub struct Race;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub target: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub target: u64,
    pub total: u64,
    pub turn: Seat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Add { amount: u64 },
    Predict { wins: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Added { amount: u64 },
    Predicted { wins: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Timer {
    Turn,
}

/// A race to 10 that has just started.
pub fn new_race() -> Play<'static, Race> {
    Play::start(&Race, &Options::default(), 2, 1)
}

/// Runs `decide` on a new context, and gives a `Table` from which to read what it did.
pub fn with_context(decide: impl FnOnce(&mut Context<Race>)) -> Table<Race> {
    let mut table = Table::new(Race.setup(&Options::default(), &[ANN, BOB]), Random::from_number(1));
    decide(&mut table.context);
    table
}

impl Default for Options {
    fn default() -> Self {
        Self { target: 10 }
    }
}

impl Game for Race {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = State;

    fn info(&self) -> GameInfo {
        GameInfo::new("race", "Race", 2..=2).joinable_after_start()
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        match options.target {
            0 => Err(Rejection::invalid("bad_options", "The target must be at least 1.")),
            _ => Ok(2..=2),
        }
    }

    fn setup(&self, options: &Options, _: &[Seated]) -> State {
        State { target: options.target, total: 0, turn: Seat(0) }
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        let turn_clock = Due::after(Duration::from_secs(30));
        match input {
            Input::Start | Input::Resume => context.set_timer(Timer::Turn, turn_clock),
            Input::Act(by, Action::Add { amount }) => {
                if by.seat != state.turn || !(1..=3).contains(&amount) {
                    return Err(Rejection::forbidden("cannot_add", "Add 1, 2 or 3, on your turn."));
                }
                context.announce(Event::Added { amount });
                context.set_timer(Timer::Turn, turn_clock);
            }
            Input::Act(by, Action::Predict { wins }) => context.tell(by.player, Event::Predicted { wins }),
            Input::Timer(Timer::Turn) => context.finish([state.waiting_seat()]),
            Input::End => context.postpone_end(),
            _ => {}
        }
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        if state.total >= state.target {
            context.finish([state.waiting_seat()]);
        }
    }

    fn apply(&self, state: &mut State, event: &Event) {
        if let Event::Added { amount } = event {
            state.total += amount;
            state.turn = state.waiting_seat();
        }
    }

    fn view(&self, state: &State, _: Viewer) -> State {
        state.clone()
    }

    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        if player.seat == state.turn {
            (1..=3).for_each(|amount| offers.add(Action::Add { amount }));
        }
        [true, false].into_iter().for_each(|wins| offers.add_optional(Action::Predict { wins }));
    }

    fn decision(&self, state: &State, _: Seated) -> u64 {
        state.total
    }

    fn fork(&self, moment: &State, _: &State) -> Option<Fork<Self>> {
        let fork = Fork::new(Options { target: moment.target }, [Seat(0), Seat(1)]);
        (moment.total < moment.target).then(|| fork.keep(|event| matches!(event, Event::Added { .. })))
    }

    fn reports(&self) -> Reports<Self> {
        Reports::<Self>::default().with("total.txt", |_, seen| seen.view.total.to_string())
    }
}

impl Sample for Race {
    fn sample(&self, view: &State, _: Seated, _: &mut Random) -> State {
        view.clone()
    }

    fn players(&self, _: &State) -> Vec<Seated> {
        vec![ANN, BOB]
    }
}

impl State {
    fn waiting_seat(&self) -> Seat {
        Seat(1 - self.turn.0)
    }
}
