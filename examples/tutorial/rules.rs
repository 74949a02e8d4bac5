//! Tricks: each of two players holds seven hidden cards. One leads, the other answers, and the higher
//! card takes the trick and leads the next. Whoever takes more tricks wins.

use std::time::Duration;

use parlor::prelude::*;
use serde::{Deserialize, Serialize};

pub const HAND: usize = 7;
pub const DECK: std::ops::RangeInclusive<u8> = 1..=20;

pub struct Tricks;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub players: Vec<Seated>,
    pub hands: [Vec<u8>; 2],
    pub table: Public,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Public {
    pub turn: Seat,
    pub led: Option<u8>,
    pub played: Vec<u8>,
    pub tricks: [u8; 2],
}

#[derive(Serialize)]
pub struct View {
    pub hand: Vec<u8>,
    #[serde(flatten)]
    pub table: Public,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Play { card: u8 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Dealt { seat: Seat, cards: Vec<u8> },
    Played { seat: Seat, card: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timer {
    Turn,
}

impl Game for Tricks {
    type Options = NoOptions;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    fn info(&self) -> GameInfo {
        GameInfo::new("tricks", "Tricks", 2..=2)
    }

    fn setup(&self, _: &NoOptions, players: &[Seated]) -> State {
        State { players: players.to_vec(), ..State::default() }
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Start => {
                let mut deck = Vec::from_iter(DECK);
                context.random().shuffle(&mut deck);
                for (&Seated { player, seat }, cards) in state.players.iter().zip(deck.chunks(HAND)) {
                    context.tell(player, Event::Dealt { seat, cards: cards.to_vec() });
                }
            }
            Input::Act(Seated { seat, .. }, Action::Play { card }) => {
                if seat != state.table.turn || !state.hands[seat.index()].contains(&card) {
                    return Err(Rejection::forbidden("cannot_play", "Play one of your cards, on your turn."));
                }
                context.announce(Event::Played { seat, card });
            }
            Input::Timer(Timer::Turn) => context.finish([other(state.table.turn)]),
            Input::Left(Seated { seat, .. }) => context.finish([other(seat)]),
            _ => return Ok(()),
        }
        context.set_timer(Timer::Turn, Due::after(Duration::from_mins(2)));
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        let [first, second] = state.table.tricks;
        if usize::from(first + second) == HAND {
            context.finish([Seat((second > first).into())]);
        }
    }

    fn apply(&self, State { hands, table, .. }: &mut State, event: &Event) {
        match *event {
            Event::Dealt { seat, ref cards } => hands[seat.index()].clone_from(cards),
            Event::Played { seat, card } => {
                hands[seat.index()].retain(|held| *held != card);
                table.played.push(card);
                table.turn = if table.led.is_some_and(|led| card > led) { seat } else { other(seat) };
                match table.led.take() {
                    Some(_) => table.tricks[table.turn.index()] += 1,
                    None => table.led = Some(card),
                }
            }
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        let mut hand = viewer.seat().map(|seat| state.hands[seat.index()].clone()).unwrap_or_default();
        hand.sort_unstable();
        View { hand, table: state.table.clone() }
    }

    fn legal(&self, state: &State, me: Seated, offers: &mut Offers<Action>) {
        let cards =
            DECK.filter(|card| me.seat == state.table.turn && state.hands[me.seat.index()].contains(card));
        cards.for_each(|card| offers.add(Action::Play { card }));
    }

    fn decision(&self, state: &State, _: Seated) -> u64 {
        state.table.played.len() as u64
    }

    fn bots(&self) -> Bots<Self> {
        Bots::default().with("strong", SearchBot::new(500))
    }
}

pub fn other(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}
