use std::sync::LazyLock;

use parlor_core::testkit::{Check, Play};
use parlor_core::{Game, Input, Random, Seed, Table, Timestamp, Turn, Viewer};
use parlor_fourplay::{Action, Board, Fourplay, Options, Scoring, Tile, WordList};
use serde_json::json;

static GAME: LazyLock<Fourplay> = LazyLock::new(|| game(1));

fn game(secret: u64) -> Fourplay {
    Fourplay::new(WordList::built_in(), Seed::from_number(secret))
}

fn team(players: u8) -> Play<'static, Fourplay> {
    Play::start(&*GAME, &Options::default(), players, 0)
}

fn practice() -> Options {
    serde_json::from_value(json!({"practice": true})).unwrap()
}

fn tile([row, column]: [u8; 2]) -> Tile {
    Tile::at(row, column).unwrap()
}

fn swap(from: [u8; 2], to: [u8; 2]) -> Action {
    Action::Swap { from: tile(from), to: tile(to) }
}

fn board_at(game: &Fourplay, moment: Timestamp, room_seed: u64) -> Board {
    let mut table = Table::new(game.setup(&Options::default(), &[]), Random::from_number(room_seed));
    table.play(game, Input::Start, moment).unwrap();
    game.view(table.state(), Viewer::Spectator).board
}

#[test]
fn passes_the_test_kit() {
    let score_is_the_boards = |play: &Play<'_, Fourplay>| {
        static LIST: LazyLock<WordList> = LazyLock::new(WordList::built_in);
        let view = play.public_view();
        assert!(
            view.best >= view.score
                && (view.list.is_empty() || view.words == Scoring::of(&view.board, &LIST).words())
        );
    };
    Check::new(game(1)).invariant(score_is_the_boards).effort(10, 60).run();
    Check::new(game(1)).options(practice()).effort(1, 40).run();
}

#[test]
fn the_board_follows_from_the_day_and_the_secret_alone() {
    let (morning, midnight) = (Timestamp::start_of_day(20_000), Timestamp::start_of_day(20_001));
    let board = board_at(&GAME, morning, 1);
    assert_eq!(board, board_at(&GAME, Timestamp(midnight.0 - 1), 2));
    assert!(board != board_at(&GAME, midnight, 1) && board != board_at(&game(2), morning, 1));
}

#[test]
fn every_quadrant_has_six_vowels_and_no_q() {
    for rows in (0..100).map(|seed| Vec::<String>::from(Board::random(&mut Random::from_number(seed)))) {
        for (top, left) in [(0, 0), (0, 4), (4, 0), (4, 4)] {
            let letters: String = rows[top..top + 4].iter().map(|row| &row[left..left + 4]).collect();
            assert!(
                letters.matches(['A', 'E', 'I', 'O', 'U']).count() == 6 && !letters.contains('Q'),
                "{letters}"
            );
        }
    }
}

#[test]
fn a_swap_is_between_neighbours_in_ones_own_quadrant() {
    let mut play = team(4);
    assert_eq!(play.legal(1).awaited().count(), 24);
    assert_eq!(play.refused(1, swap([0, 4], [1, 5])).code, "not_neighbours");
    assert_eq!(play.refused(1, swap([0, 4], [0, 4])).code, "not_neighbours");
    assert_eq!(play.refused(1, swap([0, 4], [0, 3])).code, "not_your_quadrant");
    assert_eq!(play.refused(1, swap([4, 0], [4, 1])).code, "not_your_quadrant");
    let before = play.public_view().board;
    let after = play.act(2, swap([5, 0], [4, 0])).public_view().board;
    assert_eq!([after[tile([4, 0])], after[tile([5, 0])]], [before[tile([5, 0])], before[tile([4, 0])]]);
    assert!(serde_json::from_value::<Action>(json!({"type": "swap", "from": [0, 8], "to": [0, 7]})).is_err());
}

#[test]
fn practice_has_all_four_quadrants_and_no_result() {
    let mut play = Play::start(&*GAME, &practice(), 1, 0);
    assert_eq!(play.act(0, swap([7, 7], [7, 6])).refused(0, swap([3, 3], [3, 4])).code, "not_your_quadrant");
    assert!(
        GAME.daily_result(play.state()).is_none() && play.public_view().board != team(1).public_view().board
    );
}

#[test]
fn a_request_for_a_letter_ends_when_the_letter_arrives() {
    let mut play = team(2);
    let board = play.public_view().board;
    let row = (0..4).find(|&row| board[tile([row, 4])] != board[tile([row, 5])]).unwrap();
    let ask = |at| Action::Ask { at: tile(at), letter: Some(board[tile([row, 5])]) };
    assert_eq!(play.refused(0, ask([row, 5])).code, "not_at_border");
    assert_eq!(play.act(0, ask([row, 4])).view(1).signals.len(), 1);
    assert!(play.act(1, swap([row, 4], [row, 5])).view(1).signals.is_empty());
}

#[test]
fn four_strong_bots_improve_the_board_and_the_result_is_the_best_reached() {
    let (mut play, mut random) = (team(4), Random::from_number(1));
    let (start, mut bots) = (play.public_view().score, [(); 4].map(|()| GAME.bots().make("strong").unwrap()));
    for (seat, bot) in (0..).zip(&mut bots) {
        while let Some(action) =
            bot.choose(&Turn::new(&*GAME, play.state(), play.seated(seat), &play.legal(seat)), &mut random)
        {
            play.act(seat, action);
        }
    }
    let peak = play.public_view();
    assert!(peak.score > start + 60, "from {start} to {}", peak.score);
    for column in 0..3 {
        play.act(0, swap([0, column], [1, column]));
    }
    let result = GAME.daily_result(play.state()).unwrap();
    assert!(play.public_view().score < result.score);
    assert_eq!((result.score, result.moves, result.players.len()), (peak.best, peak.swaps_to_best, 4));
}

#[test]
fn a_game_keeps_its_best_under_another_list_and_says_which_list_scores_it() {
    let (play, other) = (team(1), Fourplay::new(WordList::parse("qqq").unwrap(), Seed::from_number(1)));
    let mut table = Table::new(play.state().clone(), Random::from_number(0));
    assert_eq!(other.view(table.state(), Viewer::Spectator), play.public_view());
    table.play(&other, Input::Act(play.seated(0), swap([0, 0], [0, 1])), play.now()).unwrap();
    let view = other.view(table.state(), Viewer::Spectator);
    assert_eq!((view.score, view.best, &view.list[..7]), (0, play.public_view().best, "sha256-"));
    assert_ne!(other.info().rules_version, GAME.info().rules_version);
}

#[test]
fn a_pointer_follows_its_tile() {
    let mut play = team(2);
    let pointed_at = |play: &Play<'_, Fourplay>| play.public_view().signals[0].at;
    play.act(1, Action::Point { tile: 0 });
    assert_eq!(pointed_at(play.act(0, swap([0, 0], [0, 1]))), tile([0, 1]));
    assert_eq!(pointed_at(play.act(0, swap([1, 1], [0, 1]))), tile([1, 1]));
    assert_eq!(pointed_at(play.act(0, swap([0, 0], [0, 1]))), tile([1, 1]));
}
