use parlor_core::{Context, Game, GameInfo, Input, NoOptions, Offers, Rejection, Seat, Seated, Viewer};
use parlor_sim::{Entrant, Plan, SimError, simulate};
use serde::{Deserialize, Serialize};

/// Seat 0 steps three times and wins, but one match in a hundred meets the flaw at the last step.
#[derive(Clone, Copy)]
enum Race {
    Sound,
    Panics,
    Refuses,
    Sticks,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Step {
    unlucky: bool,
}

impl Game for Race {
    type Options = NoOptions;
    type State = (u8, bool);
    type Action = Step;
    type Event = Step;
    type Timer = ();
    type View = ();

    fn info(&self) -> GameInfo {
        GameInfo::new("race", "Race", 2..=3)
    }

    fn setup(&self, _: &NoOptions, _: &[Seated]) -> (u8, bool) {
        (0, false)
    }

    fn decide(
        &self,
        state: &(u8, bool),
        input: Input<Step, ()>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match (input, self, *state) {
            (Input::Start, ..) => {}
            (_, Self::Panics, (2, true)) => panic!("unlucky"),
            (_, Self::Refuses, (2, true)) => return Err(Rejection::forbidden("no", "No.")),
            (_, _, (2, _)) => context.finish([Seat(0)]),
            _ => {
                let unlucky = context.random().below(100) == 0;
                context.announce(Step { unlucky });
            }
        }
        Ok(())
    }

    fn apply(&self, state: &mut (u8, bool), step: &Step) {
        *state = (state.0 + 1, step.unlucky);
    }

    fn view(&self, _: &(u8, bool), _: Viewer) {}

    fn legal(&self, state: &(u8, bool), player: Seated, offers: &mut Offers<Step>) {
        if player.seat == Seat(0) && !matches!((self, state), (Self::Sticks, (2, true))) {
            offers.add(Step { unlucky: false });
        }
    }

    fn decision(&self, _: &(u8, bool), _: Seated) -> u64 {
        0
    }
}

fn plan(threads: usize) -> Plan {
    let players = ["A", "B", "C"].map(|name| Entrant { name: name.into(), bot: "random".into() }).into();
    Plan { matches: 3000, seed: 1, threads, players, options: Default::default(), narrate: false }
}

#[test]
fn seats_are_rotated_evenly_across_batches() {
    let tally = simulate(&Race::Sound, &plan(3), &mut |_, _| Ok(())).unwrap().tally;
    assert_eq!([tally.wins(0), tally.wins(1), tally.wins(2), tally.moves], [1000, 1000, 1000, 9000]);
}

#[test]
fn the_first_match_that_fails_is_found_and_recorded_on_any_number_of_threads() {
    for (game, expected) in
        [(Race::Panics, "a panic (unlucky)"), (Race::Refuses, "from seat 0: No."), (Race::Sticks, "stuck")]
    {
        let numbers = [1, 5].map(|threads| {
            let Err(SimError::Match { number, cause, transcript }) =
                simulate(&game, &plan(threads), &mut |_, _| Ok(()))
            else {
                panic!("the flaw was missed");
            };
            assert!(cause.contains(expected), "{cause}");
            assert_eq!(transcript.steps.len(), 3);
            assert_eq!(transcript.steps[2].events[0].1.get(), r#"{"unlucky":true}"#);
            number
        });
        assert_eq!(numbers[0], numbers[1]);
        let before = Plan { matches: numbers[0] - 1, ..plan(2) };
        assert!(simulate(&game, &before, &mut |_, _| Ok(())).is_ok());
    }
}

/// Two random bots have a loop of their own, which narration does not use.
#[test]
fn two_random_bots_give_the_same_outcome_with_and_without_narration() {
    for game in [Race::Sound, Race::Panics, Race::Refuses, Race::Sticks] {
        let [quiet, narrated] = [false, true].map(|narrate| {
            let plan = Plan { players: plan(1).players[..2].into(), narrate, ..plan(1) };
            simulate(&game, &plan, &mut |_, _| Ok(())).map(|it| it.tally).map_err(|error| error.to_string())
        });
        assert_eq!(quiet.is_ok(), matches!(game, Race::Sound));
        assert_eq!(quiet, narrated);
    }
}
