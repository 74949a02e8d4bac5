mod script;

use parlor_core::{Game, Input, RejectionKind, Seat, Seated};
use parlor_holdem::Action::{Call, Check, Fold, Rebuy, SitIn, SitOut};
use parlor_holdem::{Chips, Event, Holdem, Involvement, Options, Phase, Post};
use script::*;
use serde_json::json;

#[test]
fn heads_up_the_button_is_first_before_the_flop_and_last_after() {
    let mut table = table(2);
    assert_eq!((blinds(&table), turn(&table)), ((0, vec![(0, 5), (1, 10)]), Some(0)));
    let legal =
        json!([{"type": "fold"}, {"type": "call"}, {"type": "raise", "to": 20, "min": 20, "max": 1000}]);
    assert_eq!((awaited(&table, 0), awaited(&table, 1)), (legal, json!([])));
    table.act(0, Call).act(1, Check);
    assert_eq!((table.public_view().board.len(), turn(&table)), (3, Some(1)));
}

#[test]
fn each_refusal_names_its_rule() {
    let mut table = table(2);
    let refusals = [
        (1, Fold, "out_of_turn"),
        (0, Check, "cannot_check"),
        (0, raise(19), "below_least_raise"),
        (0, raise(u64::MAX), "above_stack"),
        (0, Rebuy, "not_busted"),
        (0, SitIn, "not_sitting_out"),
    ];
    for (seat, action, code) in refusals {
        let refusal = table.refused(seat, action);
        assert_eq!((refusal.kind, &*refusal.code), (RejectionKind::Forbidden, code));
    }
    assert_eq!(table.act(0, Call).refused(1, Call).code, "nothing_to_call");
}

#[test]
fn the_small_blind_and_then_the_button_fall_on_an_empty_seat() {
    let mut table = table(5);
    table.leave(2);
    assert_eq!(blinds(next_hand(&mut table)), (1, vec![(3, 10)]));
    assert_eq!(blinds(next_hand(&mut table)), (2, vec![(3, 5), (4, 10)]));
}

#[test]
fn when_three_become_two_nobody_posts_the_big_blind_twice() {
    for (leaver, expected) in [(0, (2, vec![(1, 10), (2, 5)])), (1, (2, vec![(0, 10), (2, 5)]))] {
        assert_eq!(blinds(next_hand(table(3).leave(leaver))), expected);
    }
}

#[test]
fn a_newcomer_is_dealt_into_the_next_hand() {
    let mut table = table_with(json!({}), &[0, 2]);
    assert_eq!(seat(table.join(1), 1).involvement, Involvement::NotDealtIn);
    assert_eq!(blinds(next_hand(&mut table)), (1, vec![(0, 10), (2, 5)]));
}

#[test]
fn blinds_that_put_everyone_all_in_deal_the_hand_out() {
    let view = table_with(json!({"stack": 5}), &[0, 1]).public_view();
    assert_eq!((view.phase, view.board.len()), (Phase::BetweenHands, 5));
    assert!(view.seats.iter().flatten().all(|seat| seat.cards.is_some()));
}

#[test]
fn leaving_folds_at_once_and_the_last_player_takes_the_pot() {
    let mut table = table(3);
    let clock = table.act(0, raise(100)).timers().to_vec();
    assert_eq!((turn(table.leave(2)), table.timers()), (Some(1), &clock[..]));
    let view = table.leave(0).public_view();
    assert_eq!(
        (view.phase, seat(&table, 1).stack, seat(&table, 1).cards),
        (Phase::BetweenHands, Chips(1020), None)
    );
    assert_eq!(Vec::from_iter(view.standings.iter().map(|it| it.net)), [20, -10, -10]);
}

#[test]
fn an_all_in_hand_stays_live_and_follows_its_player_to_another_seat() {
    let mut table = table(3);
    let player = table.seated(0).player;
    table.act(0, raise(1000)).leave(0).join(0);
    table.input(Input::Joined(Seated { player, seat: Seat(3) })).unwrap();
    assert_eq!(table.refused(3, Rebuy).code, "not_busted");
    let newcomer = table.view(0);
    assert!(newcomer.seats.iter().flatten().chain(&newcomer.vacated).all(|seat| seat.cards.is_none()));
    table.act(1, Fold).act(2, Fold);
    assert_eq!((seat(&table, 0).stack, seat(&table, 3).stack), (Chips(1000), Chips(1015)));
}

#[test]
fn two_timeouts_in_a_row_sit_a_player_out() {
    let mut table = table(2);
    table.act(0, Call).wait();
    assert_eq!((table.public_view().board.len(), seat(&table, 1).sitting_out), (3, false));
    assert!(seat(table.wait(), 1).sitting_out);
    assert_eq!(seat(table.act(0, raise(10)), 1).involvement, Involvement::Folded);
    assert_eq!(table.wait().public_view().phase, Phase::Waiting);
    assert_eq!(table.act(1, SitIn).public_view().hand, 2);
}

#[test]
fn a_move_between_timeouts_starts_the_count_again() {
    let mut table = table(2);
    table.act(0, Call).wait().act(1, Check).act(0, Check).wait();
    assert!(!seat(&table, 1).sitting_out);
}

#[test]
fn a_blind_missed_by_sitting_out_is_posted_on_return() {
    let mut table = table(4);
    table.wait();
    next_hand(&mut table).act(0, Fold).act(1, Fold).act(2, Call).wait().act(2, Check).wait();
    for _ in 0..5 {
        next_hand(&mut table);
    }
    assert!(seat(&table, 3).sitting_out);
    next_hand(table.act(3, SitIn));
    let missed = Event::Posted { seat: Seat(3), post: Post::MissedBlind, amount: Chips(10), due: Chips(10) };
    assert!(table.history().iter().any(|(_, event)| *event == missed));
}

#[test]
fn a_newcomer_who_sits_out_through_their_first_blind_owes_it() {
    let mut table = table(3);
    table.join(3).act(3, SitOut);
    assert_eq!(seat(next_hand(&mut table), 3).owes, Chips(10));
    assert_eq!(blinds(next_hand(table.act(3, SitIn))), (3, vec![(0, 5), (1, 10), (3, 10)]));
}

#[test]
fn the_table_waits_for_a_busted_player_to_rebuy() {
    let mut table = table(2);
    table.act(0, raise(1000)).act(1, Call).wait();
    let loser = (0..2).find(|&it| seat(&table, it.into()).stack == Chips::ZERO).unwrap();
    assert_eq!(awaited(&table, loser), json!([{"type": "rebuy"}]));
    assert_eq!(table.public_view().phase, Phase::Waiting);
    let view = table.act(loser, Rebuy).public_view();
    assert_eq!((view.hand, view.standings[1].bought), (2, Chips(2000)));
}

#[test]
fn with_no_pause_a_finished_hand_still_has_its_own_view() {
    let mut table = table_with(json!({"pause_seconds": 0}), &[0, 1]);
    let ended = table.act(0, Fold).now();
    assert_eq!((table.public_view().hand, seat(&table, 1).won), (1, Chips(10)));
    assert_eq!((table.wait().public_view().hand, table.now()), (2, ended));
}

#[test]
fn the_game_ends_after_the_hand_and_the_best_result_wins() {
    let mut table = table(2);
    table.input(Input::End).unwrap();
    assert_eq!(table.winners(), None);
    assert_eq!(table.act(0, Fold).winners(), Some(&[Seat(1)][..]));
}

#[test]
fn only_a_players_own_turn_changes_their_decision() {
    let mut table = table(3);
    let decision = |table: &Table| Holdem.decision(table.state(), table.seated(0));
    let first = decision(&table);
    assert_eq!(decision(table.join(3)), first);
    assert_ne!(decision(table.act(0, Call).act(1, raise(1000)).act(2, Fold)), first);
}

#[test]
fn options_follow_from_each_other_and_are_bounded() {
    let parse = serde_json::from_value::<Options>;
    let stakes = |given| parse(given).map(|it| [it.small_blind.0, it.big_blind.0, it.stack.0]).unwrap();
    assert_eq!(stakes(json!({"small_blind": 25})), [25, 50, 5000]);
    assert_eq!(stakes(json!({"big_blind": 3, "stack": 40})), [1, 3, 40]);
    assert!(parse(json!({"blinds": 5})).is_err());
    let huge = u64::MAX;
    let refused = json!([{"seats": 1}, {"seats": 11}, {"stack": 0}, {"stack": huge}, {"small_blind": huge},
        {"big_blind": 0}, {"small_blind": 11, "big_blind": 10}, {"turn_seconds": 0}]);
    for options in refused.as_array().unwrap() {
        assert!(Holdem.seats(&parse(options.clone()).unwrap()).is_err(), "{options}");
    }
}
