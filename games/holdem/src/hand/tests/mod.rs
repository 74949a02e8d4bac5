mod script;

use parlor_core::Seat;
use script::{Script, cards};

use crate::{BestHand, Board, Category, Event, Variant};

const DRY_BOARD: &str = "d db 3d8cTh, d db 4s, d db Qd";
const THREE_CHECK_DOWN: &str = "d db 3d8cTh, p1 cc, p2 cc, p3 cc, d db 4s, p1 cc, p2 cc, p3 cc, d db Qd";

fn raise_range(script: &Script) -> (u64, u64) {
    let (least, most) = script.0.hand.raise_range(script.0.hand.turn().unwrap()).unwrap().into_inner();
    (least.0, most.0)
}

#[test]
fn the_least_raise_adds_the_largest_raise_so_far() {
    assert_eq!(raise_range(&Script::new(&[500; 3])), (20, 500));
    let hand = Script::new(&[500; 3]).play("p3 cbr 45");
    assert_eq!(hand.refused_raise(79), "below_least_raise");
    assert_eq!(hand.refused_raise(501), "above_stack");
    assert_eq!(raise_range(&hand.play("p1 cc, p2 cc, d db 3d8cTh")), (10, 455));
}

#[test]
fn the_big_blind_may_raise_when_everyone_called() {
    assert_eq!(raise_range(&Script::new(&[500; 3]).play("p3 cc, p1 cc")), (20, 500));
}

#[test]
fn a_short_all_in_is_offered_and_does_not_reopen_the_betting() {
    let hand = Script::new(&[60, 500, 500]).play("p3 cbr 50");
    assert_eq!(raise_range(&hand), (60, 60));
    let hand = hand.play("p1 cbr 60");
    assert_eq!(raise_range(&hand), (100, 500));
    assert_eq!(hand.play("p2 cc").refused_raise(200), "betting_not_reopened");
}

#[test]
fn short_all_ins_that_add_up_to_a_raise_reopen_it() {
    let hand = Script::new(&[90, 500, 500, 70]).play("p3 cbr 50, p4 cbr 70, p1 cbr 90, p2 cc");
    assert_eq!(raise_range(&hand), (130, 500));
}

#[test]
fn a_check_counts_as_having_acted() {
    let hand = Script::new(&[500, 14, 500]).play("p3 cc, p1 cc, p2 cc, d db 3d8cTh, p1 cc, p2 cbr 4, p3 cc");
    assert_eq!(hand.refused_raise(50), "betting_not_reopened");
}

#[test]
fn nobody_raises_opponents_who_cannot_answer() {
    assert_eq!(Script::new(&[500, 80]).play("p2 cbr 80").refused_raise(200), "nobody_to_raise");
}

#[test]
fn a_short_big_blind_still_costs_the_full_blind() {
    let hand = Script::new(&[500, 4, 500]).play("p3 cc");
    assert_eq!(hand.0.hand[Seat(2)].bet.0, 10);
}

#[test]
fn an_all_in_hand_keeps_its_pot_while_others_bet_on() {
    let hand = Script::new(&[500, 500, 40])
        .play("p3 cbr 40, p1 cc, p2 cc, d db 3d8cTh, p1 cbr 100, p2 cc, d db 4s, p1 cbr 200, p2 f, d db Qd")
        .play("p1 sm KsKh, p3 sm AsAh");
    assert_eq!(hand.finishing_stacks(), [560, 360, 120]);
}

#[test]
fn each_side_pot_is_split_on_its_own() {
    let hand = Script::new(&[31, 80, 300, 200]).play("p3 cbr 300, p4 cc, p1 cc, p2 cc");
    let hand = hand.play("p4 sm KsKh, p1 sm AsAh, p3 sm 7s2h, p2 sm AcAd").play(DRY_BOARD);
    assert_eq!(hand.finishing_stacks(), [62, 62 + 147, 100, 240]);
}

#[test]
fn the_odd_chip_goes_to_the_first_winner_after_the_button() {
    let hand = Script::new(&[100; 3]).play("p3 cbr 100, p1 f, p2 cc, p3 sm AsKh, p2 sm AcKd").play(DRY_BOARD);
    assert_eq!(hand.finishing_stacks(), [95, 103, 102]);
}

#[test]
fn the_river_bettor_shows_first_and_beaten_hands_are_mucked() {
    let mut hand = Script::new(&[500; 3])
        .play("d dh p1 7s2h, d dh p2 KsKh, d dh p3 AsAh, p3 cc, p1 cc, p2 cc")
        .play(THREE_CHECK_DOWN)
        .play("p1 cc, p2 cbr 20, p3 cc, p1 cc")
        .0
        .hand;
    let mut order = Vec::new();
    while let Some(seat) = hand.next_to_show() {
        let event = hand.show_or_muck(seat);
        order.push((seat.0, matches!(event, Event::Shown { .. })));
        hand.apply(&event);
    }
    assert_eq!(order, [(1, true), (2, true), (0, false)]);
}

#[test]
fn a_mucked_hand_wins_nothing() {
    let hand = Script::new(&[100; 3]).play("d dh p1 AsAh, p3 cc, p1 cc, p2 cc").play(THREE_CHECK_DOWN);
    let hand = hand.play("p1 cc, p2 cc, p3 cc");
    assert_eq!(hand.0.hand.next_to_show(), Some(Seat(0)));
    assert_eq!(hand.play("p3 sm 7s2h, p1 sm, p2 sm").finishing_stacks(), [90, 90, 120]);
}

#[test]
fn antes_are_dead_and_a_straddle_acts_last() {
    let hand = Script::with_stakes(Variant::NoLimitHoldem, &[500; 4], 1, &[5, 10, 20]);
    assert_eq!((hand.0.hand.to_call(Seat(3)).0, raise_range(&hand)), (20, (40, 499)));
    assert_eq!(hand.play("p4 cc, p1 f, p2 f").0.hand.turn(), Some(Seat(2)));
}

#[test]
fn the_pot_limit_is_a_call_and_the_pot_after_it() {
    assert_eq!(raise_range(&Script::with_stakes(Variant::PotLimitOmaha, &[500; 3], 0, &[5, 10])), (20, 35));
}

#[test]
fn each_of_two_boards_plays_for_half() {
    let mut hand = Script::new(&[100, 100]).play("p2 cbr 100, p1 cc, p1 sm AsAh, p2 sm KsKh, d db 3d8cTh");
    hand.0.hand.apply(&Event::RunningTwice);
    assert_eq!(hand.play("d db 4s, d db Qd, d db Kd, d db 2c").finishing_stacks(), [100, 100]);
}

#[test]
fn the_best_five_cards_are_found() {
    let best = |variant, hole, board| {
        let best = BestHand::of(variant, &cards::<Board>(hole), &cards::<Board>(board)).unwrap();
        (best.category, best.cards)
    };
    let holdem = Variant::NoLimitHoldem;
    assert_eq!(best(holdem, "As2d", "3c4h5sKdKh"), (Category::Straight, cards("3c4h5sAs2d")));
    assert_eq!(best(holdem, "2c2d", "AhKhQhJhTh"), (Category::StraightFlush, cards("AhKhQhJhTh")));
    assert_eq!(best(Variant::PotLimitOmaha, "AhAs7c6c", "2h4h9hJhKd"), (Category::Pair, cards("9hJhKdAhAs")));
}

#[test]
fn hi_lo_halves_the_pot_and_the_high_gets_the_odd_chip() {
    let hand = |deals: &str, board: &str| {
        let script = Script::with_stakes(Variant::PotLimitOmahaHiLo, &[7, 7, 7], 0, &[5, 10]).play(deals);
        let streets = format!("d db {},d db {},d db {}", &board[..6], &board[6..8], &board[8..]);
        script.play("p3 cc,p1 cc").play(&streets).finishing_stacks()
    };
    let deals = "d dh p1 KsKhQsQh,d dh p2 As2h9s9h,d dh p3 Ah2sTsTh";
    assert_eq!(hand(deals, "Kc4d7c8dJc"), [11, 5, 5], "the two lows are quartered");
    assert_eq!(hand(deals, "Kc4d7cKdJc"), [21, 0, 0], "two low cards on the board make no low");
    let deals = "d dh p1 KsKhQsQh,d dh p2 As9d9s9h,d dh p3 6h7sTsTh";
    assert_eq!(hand(deals, "Kc2d3c4dKd"), [11, 0, 10], "a low needs two hole cards");
}
