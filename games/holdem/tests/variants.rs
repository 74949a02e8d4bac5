//! What home games add to a cash table.

mod script;

use parlor_core::testkit::Play;
use parlor_core::{Game, Input, Seat};
use parlor_holdem::Action::*;
use parlor_holdem::{Chips, Event, Holdem, Options, Phase, Question, Variant};
use script::{Table, awaited, blinds, next_hand, raise, seat, table, table_with, turn};
use serde_json::{Value, json};

fn check_down(table: &mut Table) -> &mut Table {
    while let Some(seat) = turn(table) {
        table.act(seat, table.legal(seat)[1].action);
    }
    table
}

fn report(table: &Table, options: &Value, name: &str) -> String {
    let options: Options = serde_json::from_value(options.clone()).unwrap();
    (Holdem.reports().get(name).unwrap().write)(&Holdem, &table.viewer_history(0, &options))
}

#[test]
fn a_bomb_pot_starts_on_the_flop_and_leaves_the_blinds_where_they_were() {
    let mut table = table_with(json!({"bomb_pot": {"ante": 25, "every": 2}}), &[0, 1, 2, 3]);
    assert!(table.public_view().bomb_pot_next);
    let view = next_hand(&mut table).public_view();
    assert_eq!((view.bomb_pot, view.board.len(), view.pot, view.turn), (true, 3, Chips(100), Some(Seat(2))));
    assert_eq!(blinds(&table), (1, vec![]));
    assert_eq!(blinds(next_hand(&mut table)), (1, vec![(2, 5), (3, 10)]));
    assert_eq!(table.refused(1, CallBombPot { on: false }).code, "not_host");
    assert!(!next_hand(table.act(0, CallBombPot { on: false })).public_view().bomb_pot);
}

#[test]
fn two_boards_halve_each_pot_and_the_first_gets_the_odd_chip() {
    let options = json!({"bomb_pot": {"ante": 7, "double_board": true}, "run_it_twice": true});
    let mut table = table_with(options, &[0, 1, 2]);
    let view = next_hand(table.act(0, CallBombPot { on: true })).public_view();
    assert_eq!((view.double_board, view.board.len(), view.second_board.unwrap().len()), (true, 3, 3));
    let since = table.history().len();
    while let Some(seat) = turn(&table) {
        assert_eq!(table.public_view().question, Some(Question::Bet));
        table.act(seat, Check);
    }
    let won_on = |wanted| -> Chips {
        let share = |(_, event): &(_, Event)| match *event {
            Event::Won { board, amount, .. } if board == wanted => amount,
            _ => Chips::ZERO,
        };
        table.history()[since..].iter().map(share).sum()
    };
    assert_eq!([won_on(0), won_on(1)], [Chips(11), Chips(10)]);
}

#[test]
fn players_take_turns_to_choose_each_orbits_variant() {
    let mut table =
        table_with(json!({"dealers_choice": ["no_limit_holdem", "pot_limit_omaha_hi_lo"]}), &[0, 1, 2]);
    let orbit = |table: &mut Table| (0..3).for_each(|_| _ = next_hand(table));
    orbit(&mut table);
    assert_eq!(
        (table.public_view().question, turn(&table), table.public_view().hand),
        (Some(Question::Variant), Some(0), 3)
    );
    assert_eq!(
        table.refused(0, ChooseVariant { variant: Variant::PotLimitOmaha }).code,
        "variant_not_allowed"
    );
    table.act(0, ChooseVariant { variant: Variant::PotLimitOmahaHiLo });
    assert_eq!(table.view(1).seats[1].as_ref().unwrap().cards.as_ref().unwrap().len(), 4);
    orbit(&mut table);
    assert_eq!(turn(&table), Some(1));
    assert_eq!(turn(table.leave(1)), Some(2));
    let view = table.wait().public_view();
    assert_eq!((view.hand, view.variant), (7, Variant::PotLimitOmahaHiLo));
}

/// The first deal at which seat 0 has a seven and a deuce, and the button.
fn with_seven_deuce(options: Value) -> Table {
    let options = serde_json::from_value(options).unwrap();
    let is_wanted = |table: &Table| {
        let cards = format!("{:?}", table.view(0).seats[0].as_ref().unwrap().cards);
        table.public_view().button == Seat(0) && cards.contains('7') && cards.contains('2')
    };
    (0..).map(|seed| Play::start(&Holdem, &options, 3, seed)).find(is_wanted).unwrap()
}

#[test]
fn seven_deuce_is_paid_once_it_is_shown_and_as_far_as_stacks_go() {
    let mut table = with_seven_deuce(json!({"seven_deuce": 93, "stack": 100, "checkable_deals": false}));
    table.act(0, raise(30)).act(1, Fold).act(2, Fold);
    let stacks = |table: &Table| [0, 1, 2].map(|index| seat(table, index).stack.0);
    assert_eq!((stacks(&table), awaited(&table, 0)), ([115, 95, 90], json!([{"type": "show"}])));
    assert_eq!(stacks(table.act(0, Show)), [298, 2, 0]);
    assert_eq!(stacks(table.act(2, Rebuy).act(1, Show)), [298, 2, 100]);

    let mut table = with_seven_deuce(json!({"seven_deuce": 20, "checkable_deals": false}));
    table.input(Input::End).unwrap();
    assert_eq!(stacks(table.act(0, raise(30)).act(1, Fold).act(2, Fold)), [1055, 975, 970]);
}

#[test]
fn the_cards_that_would_have_come_are_those_that_do_come() {
    let options = json!({"rabbit_hunt": true});
    let board = check_down(&mut table_with(options.clone(), &[0, 1])).public_view().board;
    let mut table = table_with(options, &[0, 1]);
    assert_eq!(table.refused(0, RabbitHunt).code, "stale");
    let before = table.act(0, Fold).public_view();
    let after = table.act(0, RabbitHunt).public_view();
    assert_eq!((after.rest, after.board, after.standings), (board, before.board, before.standings));
    assert_eq!(table.refused(1, RabbitHunt).code, "stale");
}

#[test]
fn the_game_ends_after_the_announced_hands() {
    let mut table = table(3);
    table
        .act(0, AnnounceLastHands { hands: 1 })
        .act(0, CancelLastHands)
        .act(0, AnnounceLastHands { hands: 2 });
    assert_eq!(next_hand(&mut table).public_view().hands_left, Some(1));
    assert!(next_hand(&mut table).public_view().last_hand && table.winners().is_none());
    assert_eq!((check_down(&mut table).winners().is_some(), table.public_view().hand), (true, 3));
}

#[test]
fn a_player_changes_seats_with_their_chips_and_owes_a_blind() {
    let mut table = table(3);
    let change = |table: &mut Table| table.input(Input::Moved(table.seated(0), Seat(5)));
    assert_eq!(change(&mut table).unwrap_err().code, "in_hand");
    change(table.act(0, raise(30)).act(1, raise(90)).act(2, Fold).act(0, Fold)).unwrap();
    assert_eq!((seat(&table, 5).stack, seat(&table, 5).owes), (Chips(970), Chips(10)));
    assert!(table.public_view().seats[0].is_none() && table.wait().public_view().phase == Phase::InHand);
}

#[test]
fn a_unit_reaches_refusals_and_every_file_but_the_json() {
    let options = json!({"small_blind": 25, "big_blind": 50, "unit": {"symbol": "€", "decimals": 2}});
    let mut table = table_with(options.clone(), &[0, 1]);
    assert_eq!(table.refused(0, raise(60)).message, "The least raise is to 1.00.");
    table.act(0, raise(125)).act(1, Fold);
    let expected = [
        ("ledger.csv", "Player,Bought (€),Cashed out (€),Stack (€),Net (€),Pays\r\n"),
        ("ledger.csv", "50.00,0.00,49.50,-0.50,\"0.50 to Player 100\""),
        ("ledger.json", r#""net":-50"#),
        ("hands.txt", "Hold'em No Limit (€0.25/€0.50 EUR)"),
        ("hands.txt", "raises €0.75 to €1.25"),
        ("hands.phhs", "blinds_or_straddles = [0.25, 0.50]"),
        ("hands.phhs", "\"p2 cbr 1.25\""),
    ];
    for (name, text) in expected {
        assert!(report(&table, &options, name).contains(text), "{}", report(&table, &options, name));
    }
    let hand =
        parlor_holdem::history::check(report(&table, &options, "hands.phhs").as_bytes()).unwrap().remove(0);
    assert_eq!(hand.result.unwrap().stacks[0].unwrap().to_string(), "49.5");
}

#[test]
fn statistics_count_what_the_table_saw() {
    let mut table = table(3);
    table.act(0, raise(30)).act(1, Call).act(2, Fold).act(1, raise(50)).act(0, Fold).wait();
    check_down(&mut table);
    let sheet = Holdem.scoresheet(table.state()).unwrap();
    let counts = |name| {
        let of =
            |score: &parlor_core::Score| score.counts.iter().find(|(known, _)| *known == name).unwrap().1;
        Vec::from_iter(sheet.scores.iter().map(of))
    };
    assert_eq!(
        ["hands", "voluntary", "raised", "showdowns"].map(counts),
        [[2, 2, 2], [1, 2, 1], [1, 0, 0], [1, 1, 1]]
    );
    assert_eq!(sheet.scores[1].largest, [("biggest_pot", 70)]);
}
