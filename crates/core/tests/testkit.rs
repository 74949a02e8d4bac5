//! The test kit must pass a sound game, and fail each way of breaking it.

use std::sync::atomic::{AtomicU32, Ordering};

use parlor_core::testkit::Check;
use parlor_core::{
    Context, Fork, Game, GameInfo, Input, Offers, Player, Rejection, Seat, Seated, Seats, Viewer,
};
use serde::{Deserialize, Serialize};

/// Each player holds a secret number, and they take turns to bid or to mark a hidden choice.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    ViewLeaks,
    AnnouncesSecret,
    ChoiceShows,
    UsesOutsideRandomness,
    SnapshotForgets,
    EventForgets,
    RefusesListed,
    AcceptsOutOfTurn,
    IgnoresRange,
    Stalls,
    ForkLeaks,
    ViewLeaksOption,
    ForkLeaksOption,
    IgnoresRangeOfLot,
    RefusesLargestOfLot,
    /// This is no flaw: the view shows the secret option once the game is over, and forks then carry it.
    RevealsOptionAtEnd,
    /// This is no flaw: `setup` panics on the public options, which a room never gives it.
    NeedsOption,
}

/// The secret option.
type Password = Option<u32>;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    players: Vec<Player>,
    password: Password,
    is_over: bool,
    secrets: [u32; 2],
    turn: usize,
    total: u64,
    #[serde(skip)]
    forgotten: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Action {
    Bid {
        amount: u64,
    },
    /// Both fields are 2 in the first of its two offers.
    BidOnLot {
        lot: u64,
        price: u64,
    },
    Mark {
        heads: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Event {
    Ended,
    Dealt {
        seat: usize,
        secret: u32,
    },
    Marked {
        heads: bool,
    },
    Moved {
        amount: u64,
        #[serde(skip)]
        forgotten: u64,
    },
}

static OUTSIDE: AtomicU32 = AtomicU32::new(0);

impl Game for Flaw {
    type Options = Password;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = ();
    type View = [u32; 2];

    fn info(&self) -> GameInfo {
        GameInfo::new("flawed", "Flawed", 2..=2)
    }

    fn seats(&self, _: &Password) -> Result<Seats, Rejection> {
        Ok(2..=2)
    }

    fn setup(&self, password: &Password, players: &[Seated]) -> State {
        assert!(password.is_some() || *self != Flaw::NeedsOption);
        State {
            password: *password,
            is_over: false,
            players: players.iter().map(|seated| seated.player).collect(),
            secrets: [0; 2],
            turn: 0,
            total: 0,
            forgotten: 0,
        }
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, ()>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        let refusal = Rejection::forbidden("no", "No.");
        let amount = match input {
            Input::Start => {
                for (seat, &player) in state.players.iter().enumerate() {
                    let outside = if *self == Flaw::UsesOutsideRandomness {
                        OUTSIDE.fetch_add(1, Ordering::Relaxed)
                    } else {
                        0
                    };
                    let event =
                        Event::Dealt { seat, secret: 1_000_000 + context.random().below(999_999) + outside };
                    if *self == Flaw::AnnouncesSecret {
                        context.announce(event)
                    } else {
                        context.tell(player, event)
                    }
                }
                return Ok(());
            }
            Input::Act(actor, _) if actor.seat.index() != state.turn && *self != Flaw::AcceptsOutOfTurn => {
                return Err(refusal);
            }
            Input::Act(_, Action::Bid { amount: 9 }) if *self == Flaw::RefusesListed => return Err(refusal),
            Input::Act(_, Action::Bid { amount })
                if (2..=9).contains(&amount) || *self == Flaw::IgnoresRange =>
            {
                amount % 10
            }
            Input::Act(_, Action::BidOnLot { price: 5, .. }) if *self == Flaw::RefusesLargestOfLot => {
                return Err(refusal);
            }
            Input::Act(_, Action::BidOnLot { lot: 2, price })
                if (2..=8).contains(&price) || *self == Flaw::IgnoresRangeOfLot && price < 2 =>
            {
                price
            }
            Input::Act(_, Action::Bid { .. } | Action::BidOnLot { .. }) => return Err(refusal),
            Input::Act(actor, Action::Mark { heads }) => {
                context.tell(actor.player, Event::Marked { heads });
                u64::from(heads && *self == Flaw::ChoiceShows)
            }
            Input::Left(_) | Input::End => {
                context.announce(Event::Ended);
                context.finish([]);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let amount = if *self == Flaw::SnapshotForgets { state.forgotten } else { amount };
        context.announce(Event::Moved { amount, forgotten: u64::from(*self == Flaw::EventForgets) });
        Ok(())
    }

    fn apply(&self, state: &mut State, event: &Event) {
        match *event {
            Event::Dealt { seat, secret } => state.secrets[seat] = secret,
            Event::Marked { .. } => {}
            Event::Ended => state.is_over = true,
            Event::Moved { amount, forgotten } => {
                state.total += amount + forgotten;
                state.forgotten += 1;
                state.turn = 1 - state.turn;
            }
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> [u32; 2] {
        let own = viewer.seat().map_or(0, |seat| state.secrets[seat.index()]);
        let other = match self {
            Flaw::ViewLeaks => state.secrets[0] % 7,
            Flaw::ViewLeaksOption => state.password.unwrap_or(0) % 7,
            Flaw::RevealsOptionAtEnd if state.is_over => state.password.unwrap_or(0),
            _ => 0,
        };
        [own, other]
    }

    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        if player.seat.index() == state.turn && *self != Flaw::Stalls {
            offers.add_range(Action::Bid { amount: 2 }, 2..=9);
            offers.add_range(Action::BidOnLot { lot: 2, price: 2 }, 2..=5);
            offers.add_range(Action::BidOnLot { lot: 2, price: 6 }, 6..=8);
            offers.add(Action::Mark { heads: true });
            offers.add(Action::Mark { heads: false });
        }
    }

    fn decision(&self, state: &State, _: Seated) -> u64 {
        state.turn as u64
    }

    fn public_options(&self, _: &Password) -> Password {
        None
    }

    fn fork(&self, moment: &State, _: &State) -> Option<Fork<Self>> {
        let amount = if *self == Flaw::ForkLeaks { moment.secrets[0].into() } else { moment.total };
        let carries = matches!(self, Flaw::ForkLeaksOption | Flaw::RevealsOptionAtEnd);
        let password = if carries { moment.password } else { Some(0) };
        Some(Fork::new(password, [Seat(0), Seat(1)]).announce(Event::Moved { amount, forgotten: 0 }))
    }
}

fn check(flaw: Flaw) -> Check<Flaw> {
    let others = |state: &State, viewer: Viewer| {
        let hidden = (0..2)
            .filter(|&seat| viewer.seat().is_none_or(|own| own.index() != seat) && state.secrets[seat] > 0);
        hidden.map(|seat| state.secrets[seat].to_string()).collect()
    };
    Check::new(flaw).options(Some(1234)).secrets(others).secret_action("mark").effort(5, 40)
}

#[test]
fn a_sound_game_passes() {
    for sound in [Flaw::None, Flaw::RevealsOptionAtEnd, Flaw::NeedsOption] {
        check(sound).run();
    }
}

#[test]
fn a_game_can_say_that_its_views_reveal_its_options() {
    check(Flaw::ViewLeaksOption).views_reveal_options().run();
}

#[test]
fn each_flaw_is_found_and_named() {
    let flaws = [
        (Flaw::ViewLeaks, "sees what no event told them"),
        (Flaw::AnnouncesSecret, "is given the secret"),
        (Flaw::ChoiceShows, "can tell one `mark` from another"),
        (Flaw::UsesOutsideRandomness, "is not deterministic"),
        (Flaw::SnapshotForgets, "is not deterministic"),
        (Flaw::EventForgets, "the fold of the events is not the live state"),
        (Flaw::RefusesListed, "was refused"),
        (Flaw::AcceptsOutOfTurn, "is not listed"),
        (Flaw::IgnoresRange, "is not listed"),
        (Flaw::Stalls, "the game is stuck"),
        (Flaw::ForkLeaks, "a fork holds what no spectator knew"),
        (Flaw::ViewLeaksOption, "sees something of the secret options"),
        (Flaw::ForkLeaksOption, "a fork holds what no spectator knew"),
        (Flaw::IgnoresRangeOfLot, "has no field in which `max` is accepted"),
        (Flaw::RefusesLargestOfLot, "has no field in which `max` is accepted"),
    ];
    for (flaw, complaint) in flaws {
        let panic = std::panic::catch_unwind(|| check(flaw).run()).expect_err(complaint);
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.contains(complaint), "expected {complaint:?} in {message}");
    }
}
