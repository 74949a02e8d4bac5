use parlor_core::testkit::{Check, Play};
use parlor_core::typescript::Declarations;
use parlor_core::{Game, Input, Seat};
use parlor_rps::Hand::{Paper, Rock, Scissors};
use parlor_rps::{Action, Event, Hand, Options, Rps, Timer, View};

fn game(rounds: u32) -> Play<'static, Rps> {
    Play::start(&Rps, &Options::rounds(rounds), 2, 0)
}

fn throw(hand: Hand) -> Action {
    Action::Throw { hand }
}

#[test]
fn passes_the_test_kit() {
    Check::new(Rps).secret_action("throw").run();
}

#[test]
fn all_nine_meetings_in_either_order() {
    let meetings = [
        (Rock, Rock, [0, 0]),
        (Rock, Paper, [0, 1]),
        (Rock, Scissors, [1, 0]),
        (Paper, Rock, [1, 0]),
        (Paper, Paper, [0, 0]),
        (Paper, Scissors, [0, 1]),
        (Scissors, Rock, [0, 1]),
        (Scissors, Paper, [1, 0]),
        (Scissors, Scissors, [0, 0]),
    ];
    for (first, second, scores) in meetings {
        assert_eq!(game(1).act(0, throw(first)).act(1, throw(second)).public_view().scores, scores);
        assert_eq!(game(1).act(1, throw(second)).act(0, throw(first)).public_view().scores, scores);
    }
}

#[test]
fn a_throw_is_final_and_only_its_thrower_sees_it() {
    let mut play = game(3);
    play.act(0, throw(Rock));
    assert_eq!(play.refused(0, throw(Paper)).code, "already_thrown");
    assert_eq!((play.view(0).hand, play.view(1).hand), (Some(Rock), None));
}

#[test]
fn the_most_rounds_win() {
    let mut play = game(2);
    play.act(0, throw(Rock)).act(1, throw(Rock));
    assert_eq!((play.view(0).round, play.winners()), (2, None));
    play.act(0, throw(Rock)).act(1, throw(Paper));
    assert_eq!((play.view(0).round, play.winners()), (2, Some(&[Seat(1)][..])));
}

#[test]
fn leaving_or_staying_away_forfeits() {
    assert_eq!(game(3).leave(0).winners(), Some(&[Seat(1)][..]));

    let mut play = game(3);
    play.input(Input::Away(play.seated(1))).unwrap();
    play.input(Input::Back(play.seated(1))).unwrap();
    assert!(play.timers().is_empty());
    play.input(Input::Away(play.seated(1))).unwrap();
    assert_eq!(play.wait().winners(), Some(&[Seat(0)][..]));
}

#[test]
fn rounds_are_bounded() {
    let allowed = [0, 1, 1_000_000, 1_000_001].map(|rounds| Rps.seats(&Options::rounds(rounds)).is_ok());
    assert_eq!(allowed, [false, true, true, false]);
}

#[test]
fn typescript_types_are_current() {
    let types = Declarations::default().with::<Options>().with::<Action>().with::<Event>();
    types.with::<Timer>().with::<View>().assert_current("../../web/src/games/rps/types.ts");
}
