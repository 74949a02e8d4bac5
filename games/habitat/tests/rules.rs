mod arena;

use parlor_core::testkit::{Check, Play};
use parlor_core::{Game, Input, Player, Random, Seat, Viewer};
use parlor_habitat::puzzle::{ClueFile, SealedMap, Spaces};
use parlor_habitat::{Action, Ending, Fault, Habitat, Kind, Options, Spot, State, Wait};
use serde_json::{Value, json};

type RunningGame = Play<'static, Habitat>;

/// Each row is one terrain, with a stone on A1. Seat 0 allows rows 1 to 4, seat 1 rows 3 to 6, and
/// seat 2 only the top left corner, of which just A3 is on row 3.
const PUZZLE: &str = r#"
    terrain = ["FFFFFFFFFFFF", "FFFFFFFFFFFF", "DDDDDDDDDDDD", "DDDDDDDDDDDD", "SSSSSSSSSSSS", "SSSSSSSSSSSS",
               "WWWWWWWWWWWW", "WWWWWWWWWWWW", "WWWWWWWWWWWW"]
    structures = [{ space = "A1", kind = "stone", color = "blue" }]
    clues = ["on desert or forest", "on desert or swamp", "within 2 of stone"]
"#;

fn options(options: Value) -> Options {
    serde_json::from_value(options).unwrap()
}

fn spot(space: &str) -> Spot {
    Spot::new(space.parse().unwrap(), None)
}

fn cube(space: &str) -> Action {
    Action::Cube(spot(space))
}

fn search(space: &str) -> Action {
    Action::Search(spot(space))
}

fn question(seat: u8, space: &str) -> Action {
    Action::Question { seat: Seat(seat), space: spot(space).space, clue: None }
}

fn after_the_opening() -> RunningGame {
    let mut running = Play::start(&Habitat, &options(json!({"puzzle": PUZZLE})), 3, 0);
    for (seat, space) in (0..3).cycle().zip(["L9", "K9", "J9", "I9", "H9", "G9"]) {
        running.act(seat, cube(space));
    }
    running
}

/// The tokens on a space, as "seat kind".
fn tokens_on(running: &RunningGame, space: &str) -> Vec<String> {
    let tokens = running.public_view().tokens.into_iter().filter(|token| token.space == spot(space).space);
    tokens.map(|token| format!("{} {:?}", token.seat, token.kind)).collect()
}

fn waiting(running: &RunningGame) -> Wait {
    running.public_view().waiting.unwrap()
}

fn others_clues(state: &State, viewer: Viewer) -> Vec<String> {
    let public = Habitat.view(state, Viewer::Spectator);
    let hosted = json!(state)["keepers"]["hosted"].as_array().unwrap().clone();
    let own = Habitat.view(state, viewer).own_clues().len();
    let place = public.players.iter().position(|player| Some(player.seat) == viewer.seat());
    let others = hosted
        .iter()
        .enumerate()
        .filter(|(index, keeper)| !keeper.is_null() && place != Some(index / own.max(1)));
    others.filter(|_| public.ending.is_none()).map(|(_, keeper)| keeper[0].to_string()).collect()
}

fn sealed(players: u8) -> (Options, SealedMap, Vec<ClueFile>) {
    let (map, files) = SealedMap::deal(players, false, &mut Random::from_number(5)).unwrap();
    (options(json!({"sealed": map.to_string()})), map, files)
}

#[test]
fn passes_the_test_kit() {
    for options in [options(json!({})), options(json!({"advanced": true})), sealed(2).0, sealed(3).0] {
        Check::new(Habitat).options(options).secrets(others_clues).effort(6, 60).run();
    }
}

#[test]
fn strong_wins_over_nine_games_in_ten_against_two_random_bots() {
    assert!(arena::wins_of_strong(150, false) > 135);
}

#[test]
fn the_opening_is_two_rounds_of_cubes_that_ones_clue_rules_out() {
    let mut running = Play::start(&Habitat, &options(json!({"puzzle": PUZZLE})), 3, 0);
    assert_eq!(
        json!([running.view(0).clue, running.public_view().clue]),
        json!(["on desert or forest", null])
    );
    assert_eq!(running.refused(1, cube("L9")).code, "out_of_turn");
    assert_eq!(running.refused(0, search("A3")).code, "not_now");
    assert_eq!(running.refused(0, cube("A3")).message, "Your clue allows A3, so your cube cannot go there.");
    assert_eq!(running.act(0, cube("L9")).refused(1, cube("L9")).code, "space_closed");
    assert_eq!(waiting(&after_the_opening()), Wait::Move { seat: Seat(0) });
}

#[test]
fn a_disc_ends_the_turn_and_a_cube_costs_the_asker_one() {
    let mut running = after_the_opening();
    assert_eq!(running.refused(0, question(0, "F5")).code, "no_such_opponent");
    assert_eq!(tokens_on(running.act(0, question(1, "F5")), "F5"), ["1 Disc"]);
    assert_eq!(tokens_on(running.act(1, question(2, "F5")), "F5"), ["1 Disc", "2 Cube"]);
    assert_eq!(waiting(&running), Wait::Token { seat: Seat(1), kind: Kind::Cube });
    running.act(1, cube("F8")).act(2, question(1, "G5"));
    assert_eq!(running.refused(0, question(1, "G5")).code, "token_there");
    assert_eq!(running.refused(0, question(2, "F5")).code, "space_closed");
}

#[test]
fn a_search_goes_clockwise_and_the_first_cube_stops_it() {
    let mut running = after_the_opening();
    assert_eq!(running.refused(0, search("A7")).code, "against_clue");
    assert_eq!(tokens_on(running.act(0, search("A2")), "A2"), ["0 Disc", "1 Cube"]);
    assert_eq!(tokens_on(running.act(0, cube("A9")).act(1, search("F3")), "F3"), ["1 Disc", "2 Cube"]);
}

#[test]
fn searching_ones_own_disc_costs_another_and_discs_there_are_not_asked_again() {
    let mut running = after_the_opening();
    running.act(0, question(2, "A3")).act(1, question(0, "A3")).act(2, search("A3"));
    assert_eq!(running.refused(2, Action::Disc(spot("A3"))).code, "token_there");
    assert_eq!(running.refused(2, Action::Disc(spot("F5"))).code, "against_clue");
    let view = running.act(2, Action::Disc(spot("A1"))).public_view();
    assert_eq!(tokens_on(&running, "A3"), ["2 Disc", "0 Disc", "1 Disc"]);
    assert_eq!((view.winner, running.winners()), (Some(Seat(2)), Some(&[Seat(2)][..])));
    assert_eq!(json!(view.players[1].opened), json!(["on desert or swamp"]));
}

#[test]
fn one_who_has_no_space_for_a_cube_places_none() {
    let everywhere = PUZZLE.replace("on desert or forest", "not within 3 of green");
    let running = Play::start(&Habitat, &options(json!({"puzzle": everywhere})), 3, 0);
    assert_eq!(waiting(&running), Wait::Token { seat: Seat(1), kind: Kind::Cube });
}

#[test]
fn the_absent_are_skipped_and_their_keepers_still_answer() {
    let mut running = after_the_opening();
    running.input(Input::Away(running.seated(0))).unwrap();
    assert_eq!(waiting(running.wait().leave(1)), Wait::Move { seat: Seat(2) });
    assert_eq!(tokens_on(running.act(2, question(1, "F5")), "F5"), ["1 Disc"]);
    running.input(Input::Back(running.seated(0))).unwrap();
    assert_eq!(waiting(running.act(2, question(0, "A3"))), Wait::Move { seat: Seat(0) });
}

#[test]
fn a_move_cancels_an_absence_and_nobody_can_stall_the_game() {
    let mut running = after_the_opening();
    let start = running.now();
    running.input(Input::Away(running.seated(0))).unwrap();
    running.act(0, question(1, "F5"));
    assert_eq!(waiting(running.wait()), Wait::Move { seat: Seat(2) });
    assert_eq!(running.now().since(start).as_secs(), 900);
    assert_eq!(waiting(running.act(2, question(0, "A3"))), Wait::Move { seat: Seat(0) });
    assert_eq!(
        waiting(running.act(1, Action::Return).act(0, question(1, "G5"))),
        Wait::Move { seat: Seat(1) }
    );
}

#[test]
fn two_players_hold_two_clues_and_answer_for_each_apart() {
    let four = PUZZLE.replace(r#"stone"]"#, r#"stone", "within 3 of blue"]"#);
    let mut running = Play::start_in_seats(&Habitat, &options(json!({"puzzle": four})), &[0, 3], 0);
    assert_eq!(json!(running.view(3).clues), json!(["within 2 of stone", "within 3 of blue"]));
    for (seat, space) in [0, 3, 0, 3].into_iter().zip(["L9", "K9", "J9", "I9"]) {
        running.act(seat, cube(space));
    }
    assert_eq!(running.refused(0, search("A1")).code, "against_clue", "the second clue rules it out");
    let tokens = running.act(0, search("A3")).public_view().tokens.split_off(4);
    assert_eq!(
        Vec::from_iter(tokens.iter().map(|it| (it.seat.0, it.clue.unwrap()))),
        [(0, 0), (0, 1), (3, 0), (3, 1)]
    );
    assert_eq!(running.winners(), Some(&[Seat(0)][..]));
}

#[test]
fn a_given_puzzle_is_checked_and_kept_from_others_and_from_the_next_game() {
    let refusal = |puzzle: &str| Habitat.seats(&options(json!({"puzzle": puzzle}))).unwrap_err().message;
    assert!(refusal(&PUZZLE.replace("2 of stone", "2 of moon")).contains("line 5"));
    assert!(refusal(&PUZZLE.replace("2 of stone", "3 of green")).contains("No space fits"));
    assert!(refusal(&PUZZLE.replace(r#", "within 2 of stone""#, "")).contains("has 2"));
    let given = options(json!({"puzzle": PUZZLE}));
    assert_eq!(
        (Habitat.public_options(&given).puzzle, Habitat.next_options(&given).puzzle),
        (Some(String::new()), None)
    );
}

#[test]
fn the_audit_names_every_kind_of_cheat_and_a_cheat_does_not_win() {
    let (options, sealed, files) = sealed(3);
    let mut running = Play::start(&Habitat, &options, 3, 0);
    let allowed = [0, 1, 2].map(|seat: usize| files[seat].clues[0].clue.allows(&sealed.map));
    let first = |spaces: Spaces| Spot::new(spaces.iter().next().unwrap(), None);
    let (false_cube, target) =
        (first(allowed[0] - allowed[2]), first((allowed[0] & allowed[2]) - allowed[1]));
    let mut honest_cubes =
        (!(allowed[0] | allowed[1] | allowed[2])).iter().map(|space| Action::Cube(Spot::new(space, None)));
    running.act(0, Action::Cube(false_cube)).act(1, Action::NoSpace);
    [2, 0, 1, 2].into_iter().for_each(|seat| _ = running.act(seat, honest_cubes.next().unwrap()));

    let yes = Action::Answer { space: target.space, clue: 0, fits: true };
    assert_eq!(running.act(0, Action::Search(target)).refused(2, yes.clone()).code, "out_of_turn");
    running.act(1, yes.clone()).act(2, yes);
    assert_eq!(running.refused(0, Action::Open { clues: files[1].clues.clone() }).code, "wrong_opening");
    running
        .act(0, Action::Open { clues: files[0].clues.clone() })
        .act(1, Action::Open { clues: files[1].clues.clone() })
        .wait();

    let findings = running.public_view().findings.unwrap();
    let expected = [
        (0, Fault::FalsePlacement),
        (1, Fault::FalseNoSpace),
        (1, Fault::FalseAnswer),
        (2, Fault::NotOpened),
    ];
    assert_eq!(Vec::from_iter(findings.iter().map(|it| (it.seat.0, it.fault))), expected);
    assert_eq!((findings[2].space, running.winners()), (Some(target.space), Some(&[][..])));
}

#[test]
fn a_sealed_game_cannot_go_on_without_a_clue() {
    let mut running = Play::start(&Habitat, &sealed(3).0, 3, 0);
    assert_eq!(running.leave(1).public_view().ending, Some(Ending::KeeperLeft { seat: Seat(1) }));
    assert_eq!(running.wait().winners(), Some(&[][..]));
}

/// Seat 0 has asked seat 1, whose keeper has not answered.
fn waiting_for_a_keeper(mut given: Value) -> RunningGame {
    given["sealed"] = json!(sealed(3).1.to_string());
    let mut running = Play::start(&Habitat, &options(given), 3, 0);
    for (seat, space) in (0..3).cycle().zip(["L9", "K9", "J9", "I9", "H9", "G9"]) {
        running.act(seat, cube(space));
    }
    running.act(0, question(1, "A1"));
    running
}

fn seconds_until(running: &mut RunningGame, done: impl Fn(&RunningGame) -> bool) -> u64 {
    let start = running.now();
    while !done(running) {
        running.wait();
    }
    running.now().since(start).as_secs()
}

fn has_ended(running: &RunningGame) -> bool {
    running.public_view().ending.is_some()
}

#[test]
fn a_keeper_has_a_quarter_of_an_hour_unless_the_options_name_a_time() {
    for (given, seconds) in [
        (json!({}), 900),
        (json!({"grace_seconds": 120}), 120),
        (json!({"grace_seconds": 120, "keeper_seconds": 30}), 30),
    ] {
        assert_eq!(seconds_until(&mut waiting_for_a_keeper(given), has_ended), seconds);
    }
}

#[test]
fn whoever_is_host_can_wait_longer_for_an_answer_and_for_the_clues() {
    let mut running = waiting_for_a_keeper(json!({}));
    assert_eq!(running.refused(2, Action::Extend).code, "not_host");
    let next_host = running.seated(2).player;
    running.act(0, Action::Extend).input(Input::Host(next_host)).unwrap();
    assert_eq!(running.refused(0, Action::Extend).code, "not_host");
    assert_eq!(seconds_until(running.act(2, Action::Extend), has_ended), 2700);
    assert_eq!(seconds_until(running.act(2, Action::Extend), |running| running.winners().is_some()), 240);
}

#[test]
fn any_player_can_wait_longer_when_the_host_has_no_seat() {
    let mut running = waiting_for_a_keeper(json!({}));
    running.input(Input::Host(Player(9))).unwrap();
    assert_eq!(seconds_until(running.act(2, Action::Extend), has_ended), 1800);
}

#[test]
fn only_a_wait_for_a_keeper_can_be_extended() {
    let mut running = waiting_for_a_keeper(json!({}));
    running.act(1, Action::Answer { space: spot("A1").space, clue: 0, fits: true });
    assert_eq!(running.refused(0, Action::Extend).code, "not_now");
    assert_eq!(after_the_opening().refused(0, Action::Extend).code, "not_now");
}

#[test]
fn a_room_can_be_for_an_exact_number_that_suits_its_puzzle() {
    let four = PUZZLE.replace(r#"stone"]"#, r#"stone", "within 3 of blue"]"#);
    let room = |players: Value| options(json!({"puzzle": four, "players": players}));
    assert_eq!(
        [json!(null), json!(2), json!(4)].map(|it| Habitat.seats(&room(it)).unwrap()),
        [2..=4, 2..=2, 4..=4]
    );
    let refusal = Habitat.seats(&room(json!(3))).unwrap_err();
    assert_eq!(refusal.message, "This game is for 2 or 4 players, not for 3.");
    assert_eq!(Habitat.seats(&Habitat.next_options(&room(json!(4)))).unwrap(), 2..=5);
}

#[test]
fn bots_cannot_sit_in_a_sealed_room_but_can_in_the_next() {
    let room = sealed(3).0;
    assert!(!Habitat.allows_bots(&room) && Habitat.allows_bots(&Habitat.next_options(&room)));
}
