use std::time::Duration;

use parlor_core::{
    Bots, Context, Due, Fork, Game, GameInfo, Input, Offers, Rejection, Seat, Seated, Seats, Simulation,
    Viewer,
};

use crate::{Action, Event, Hand, Options, Round, Rps, State, Timer, View};

const LONGEST_ABSENCE: Duration = Duration::from_mins(5);

impl Game for Rps {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    fn info(&self) -> GameInfo {
        GameInfo::new("rps", "Rock-paper-scissors", 2..=2)
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        match options.rounds {
            1..=1_000_000 => Ok(2..=2),
            _ => Err(Rejection::invalid("bad_options", "`rounds` must be from 1 to 1,000,000.")),
        }
    }

    #[inline(always)]
    fn setup(&self, options: &Options, _players: &[Seated]) -> State {
        State { rounds: options.rounds, ..State::default() }
    }

    #[inline(always)]
    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Act(Seated { player, seat }, Action::Throw { hand }) => {
                if state.thrown[seat.index()] {
                    return Err(Rejection::forbidden(
                        "already_thrown",
                        "You have already thrown this round.",
                    ));
                }
                context.announce(Event::Threw { seat });
                match state.hands {
                    [Some(first), _] => context.announce(reveal([first, hand])),
                    [_, Some(second)] => context.announce(reveal([hand, second])),
                    _ => context.tell(player, Event::Chose { seat, hand }),
                }
            }
            Input::Away(Seated { seat, .. }) => {
                context.set_timer(Timer::Absence { seat }, Due::after(LONGEST_ABSENCE))
            }
            Input::Back(Seated { seat, .. }) => context.cancel_timer(Timer::Absence { seat }),
            Input::Left(Seated { seat, .. }) | Input::Timer(Timer::Absence { seat }) => {
                context.announce(Event::Forfeited { seat });
                context.finish([Seat(1 - seat.0)]);
            }
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        if state.played == state.rounds {
            let [first, second] = state.scores;
            context.finish(winner(first > second, second > first));
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, event: &Event) {
        match *event {
            Event::Threw { seat } => state.thrown[seat.index()] = true,
            Event::Chose { seat, hand } => state.hands[seat.index()] = Some(hand),
            Event::Forfeited { seat } => state.forfeited = Some(seat),
            Event::CarriedOver { played, scores } => (state.played, state.scores) = (played, scores),
            Event::Revealed(round) => {
                state.scores[0] += u32::from(round.winner == Some(Seat(0)));
                state.scores[1] += u32::from(round.winner == Some(Seat(1)));
                state.played += 1;
                state.last = Some(round);
                (state.thrown, state.hands) = Default::default();
            }
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        let State { rounds, scores, thrown, last, forfeited, .. } = *state;
        let hand = viewer.seat().and_then(|seat| state.hands[seat.index()]);
        View { round: rounds.min(state.played + 1), rounds, scores, thrown, hand, last, forfeited }
    }

    #[inline(always)]
    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        if !state.thrown[player.seat.index()] {
            Hand::ALL.into_iter().for_each(|hand| offers.add(Action::Throw { hand }));
        }
    }

    fn decision(&self, state: &State, _player: Seated) -> u64 {
        state.played.into()
    }

    /// A game can be forked only between rounds, when no throw is hidden.
    fn fork(&self, moment: &State, _end: &State) -> Option<Fork<Self>> {
        let State { rounds, played, scores, thrown, .. } = *moment;
        (played < rounds && thrown == [false; 2]).then(|| {
            Fork::new(Options::rounds(rounds), [Seat(0), Seat(1)])
                .announce(Event::CarriedOver { played, scores })
        })
    }

    fn bots(&self) -> Bots<Self> {
        crate::bots::all()
    }

    fn simulation(&self) -> Simulation<Self> {
        Simulation::default().options(Options::rounds(1)).batch(10_000).narrate(
            |&Action::Throw { hand }, text| {
                text.push_str(["throws rock", "throws paper", "throws scissors"][hand as usize])
            },
        )
    }
}

#[inline]
fn reveal(hands @ [first, second]: [Hand; 2]) -> Event {
    Event::Revealed(Round { hands, winner: winner(first.beats(second), second.beats(first)) })
}

#[inline]
fn winner(first_won: bool, second_won: bool) -> Option<Seat> {
    (first_won || second_won).then_some(Seat(second_won.into()))
}
