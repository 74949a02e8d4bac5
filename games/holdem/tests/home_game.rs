//! Buying chips, the host's controls, choices at the table, and tournaments.

mod script;

use parlor_core::{Game, Input, Player, Seat, Seated};
use parlor_holdem::Action::*;
use parlor_holdem::{Action, Chips, Event, Holdem, Involvement, Phase, Post, Question, Timer};
use script::*;
use serde_json::{Value, json};

fn table_of(players: u8, options: Value) -> Table {
    table_with(options, &Vec::from_iter(0..players))
}

fn player(table: &Table, seat: u8) -> Player {
    table.seated(seat).player
}

fn offer(table: &Table, seat: u8, kind: &str) -> Option<Action> {
    table.legal(seat).iter().find(|offer| json!(offer)["type"] == kind).map(|offer| offer.action)
}

/// What was posted in the hand in play.
fn posts(table: &Table) -> Vec<(u8, Post, u64)> {
    let hand =
        table.history().rsplit(|(_, event)| matches!(event, Event::HandStarted { .. })).next().unwrap();
    let post = |(_, event): &(_, Event)| match *event {
        Event::Posted { seat, post, amount, .. } => Some((seat.0, post, amount.0)),
        _ => None,
    };
    hand.iter().filter_map(post).collect()
}

fn check_down(table: &mut Table) -> &mut Table {
    while let Some(seat) = turn(table).filter(|_| table.public_view().question == Some(Question::Bet)) {
        let stay = offer(table, seat, "check").unwrap_or(Call);
        table.act(seat, stay);
    }
    table
}

#[test]
fn a_late_joiner_plays_once_the_host_approves() {
    let mut table = table_of(2, json!({"approvals": true}));
    let newcomer = player(table.join(2), 2);
    assert_eq!(table.refused(1, Approve { player: newcomer }).code, "not_host");
    table.act(0, Decline { player: newcomer });
    assert_eq!(seat(next_hand(&mut table), 2).involvement, Involvement::NotDealtIn);

    table.act(2, Rebuy).act(0, Approve { player: newcomer });
    assert_eq!(seat(&table, 2).stack, Chips(1000));
    assert_eq!(seat(next_hand(&mut table), 2).involvement, Involvement::Live);
}

#[test]
fn a_top_up_waits_for_the_hand_and_is_cut_to_what_still_fits() {
    let mut table = table_of(2, json!({"max_stack": 1500}));
    assert_eq!(table.refused(1, TopUp { amount: Chips(501) }).code, "bad_top_up");
    table.act(1, TopUp { amount: Chips(500) });
    assert_eq!(seat(&table, 1).stack, Chips(990));
    table.act(0, Fold);
    let standing = table.public_view().standings[0];
    assert_eq!((standing.stack, standing.bought, standing.net), (Chips(1500), Chips(1495), 5));
}

#[test]
fn a_correction_moves_chips_but_no_result() {
    let mut table = table(2);
    let correction = |table: &Table, to| CorrectStack { player: player(table, 1), to: Chips(to) };
    assert_eq!(table.refused(0, correction(&table, 5)).code, "in_hand");
    table.act(0, Fold);
    for to in [2000, 0] {
        let standing = table.act(0, correction(&table, to)).public_view().standings[0];
        assert_eq!((standing.stack.0, standing.net), (to, 5));
    }
}

#[test]
fn a_pause_and_new_blinds_wait_for_the_hand() {
    let mut table = table(2);
    table.act(0, Pause).act(0, SetBlinds { big_blind: Chips(30), small_blind: Some(Chips(10)), ante: None });
    assert_eq!(offer(&table, 0, "raise"), Some(raise(20)));
    assert_eq!(next_hand(&mut table).public_view().phase, Phase::Waiting);
    assert_eq!(blinds(table.act(0, Resume)), (1, vec![(0, 30), (1, 10)]));
}

#[test]
fn sitting_out_starts_with_the_next_hand() {
    let mut table = table(3);
    table.act(1, SitOut).act(0, Call);
    assert_eq!(turn(&table), Some(1));
    assert_eq!(seat(next_hand(&mut table), 1).involvement, Involvement::NotDealtIn);
}

#[test]
fn one_who_missed_the_blind_may_wait_for_it_and_then_pays_once() {
    let mut table = table(4);
    next_hand(table.act(3, SitOut)).act(3, WaitForBlind);
    for _ in 0..2 {
        assert_eq!(seat(next_hand(&mut table), 3).involvement, Involvement::NotDealtIn);
    }
    assert_eq!(posts(next_hand(&mut table)), [(2, Post::SmallBlind, 5), (3, Post::BigBlind, 10)]);
}

#[test]
fn neither_leaving_nor_staying_broke_dodges_the_blind() {
    let mut leaves = table(4);
    let dodger = leaves.seated(3);
    next_hand(leaves.leave(3)).input(Input::Joined(dodger)).unwrap();
    assert!(posts(next_hand(&mut leaves)).contains(&(3, Post::MissedBlind, 10)));

    let mut moves = table(4);
    moves.leave(0).leave(3).input(Input::Joined(Seated { seat: Seat(0), ..dodger })).unwrap();
    assert_eq!(seat(&moves, 0).owes, Chips(10));

    let mut broke = table(4);
    broke.act(3, Fold).act(0, CorrectStack { player: dodger.player, to: Chips(0) });
    next_hand(&mut broke).act(3, Rebuy);
    assert!(posts(next_hand(&mut broke)).contains(&(3, Post::MissedBlind, 10)));
}

#[test]
fn antes_are_dead_and_a_straddler_acts_last() {
    let mut table = table_of(4, json!({"ante": 10, "big_blind_ante": true, "straddle": true}));
    next_hand(table.act(0, Straddle { on: true }));
    let expected =
        [(3, Post::Ante, 10), (2, Post::SmallBlind, 5), (3, Post::BigBlind, 10), (0, Post::Straddle, 20)];
    assert_eq!((posts(&table), offer(&table, 1, "raise")), (expected.to_vec(), Some(raise(40))));
    table.act(1, Call).act(2, Call).act(3, Call);
    assert_eq!(
        (turn(&table), table.public_view().pot, seat(&table, 0).straddles),
        (Some(0), Chips(90), false)
    );
}

#[test]
fn the_time_bank_is_spent_in_slices_and_what_is_left_is_kept() {
    let mut table = table_of(2, json!({"time_bank_seconds": 12}));
    let start = table.now();
    assert!(table.wait().public_view().in_time_bank);
    table.act(0, Call);
    assert_eq!(seat(&table, 0).time_bank_seconds, 7);
    table.wait().wait().wait().wait();
    assert_eq!((table.now().since(start).as_secs(), table.public_view().board.len()), (30 + 30 + 12, 3));
}

#[test]
fn choices_ahead_are_private_and_a_raise_cancels_a_call() {
    let mut table = table(4);
    let before = json!(table.view(3));
    let (call, check_fold) =
        (offer(&table, 0, "call_ahead").unwrap(), offer(&table, 1, "check_fold_ahead").unwrap());
    table.act(0, call).act(1, check_fold);
    assert_eq!(json!(table.view(3)), before);

    table.act(3, raise(500));
    assert_eq!((turn(&table), table.view(0).ahead), (Some(0), None));
    assert_eq!(table.refused(2, call).code, "stale");
    table.act(2, offer(&table, 2, "call_ahead").unwrap()).act(0, Call);
    assert_eq!((seat(&table, 1).involvement, table.public_view().board.len()), (Involvement::Folded, 3));
    assert_eq!(table.refused(0, check_fold).code, "stale", "it was for the street before");
}

#[test]
fn the_first_to_show_may_muck_and_the_winner_may_show_afterwards() {
    let mut table = table_of(2, json!({"choose_to_show": true}));
    assert_eq!(turn(check_down(&mut table)), Some(1));
    table.act(1, Muck);
    assert_eq!((seat(&table, 0).won, seat(&table, 0).cards), (Chips(20), None));
    assert_eq!(seat(table.act(0, Show), 0).cards, table.view(0).seats[0].clone().unwrap().cards);
}

#[test]
fn it_runs_twice_only_when_all_agree() {
    let all_in_on_the_flop = || {
        let mut table = table_of(2, json!({"run_it_twice": true}));
        table.act(0, Call).act(1, Check).act(1, raise(990)).act(0, Call).act(1, RunItTwice);
        assert_eq!(table.public_view().all_in_board, Some(3));
        table
    };
    let view = all_in_on_the_flop().act(0, RunItTwice).public_view();
    let (first, second) = (view.board, view.second_board.unwrap());
    assert!(first[..3] == second[..3] && second[3..].iter().all(|card| !first.contains(card)));

    for view in
        [all_in_on_the_flop().act(0, RunItOnce), all_in_on_the_flop().wait(), all_in_on_the_flop().leave(0)]
    {
        let view = view.public_view();
        assert_eq!((view.board.len(), view.second_board, view.pot), (5, None, Chips(0)));
    }
}

#[test]
fn omaha_deals_four_and_limits_a_raise_to_the_pot() {
    let mut table = table_of(3, json!({"variant": "pot_limit_omaha"}));
    assert_eq!(table.view(0).seats[0].clone().unwrap().cards.unwrap().len(), 4);
    assert_eq!(table.refused(0, raise(36)).code, "above_pot_limit");
    table.act(0, raise(35));
}

fn largest_raise(table: &Table) -> Option<u64> {
    let offers = table.legal(turn(table)?);
    offers.iter().find(|offer| matches!(offer.action, Raise { .. }))?.max
}

/// Four players, in a second hand whose big blind is seat 3, with this stack.
fn short_big_blind(options: Value, stack: u64) -> Table {
    let mut table = table_of(4, options);
    let correction = CorrectStack { player: player(&table, 3), to: Chips(stack) };
    next_hand(table.act(3, Fold).act(0, correction));
    table
}

#[test]
fn the_pot_limit_counts_a_missing_or_short_blind_in_full_until_the_flop() {
    let omaha = json!({"variant": "pot_limit_omaha", "small_blind": 100, "big_blind": 200});
    assert_eq!(largest_raise(&short_big_blind(omaha.clone(), 100)), Some(700));

    let mut table = table_of(4, omaha);
    assert_eq!(posts(next_hand(table.leave(2))), [(3, Post::BigBlind, 200)]);
    assert_eq!(largest_raise(&table), Some(700));
    assert_eq!(largest_raise(table.act(0, Call).act(1, Call).act(3, Check)), Some(600));
}

#[test]
fn a_big_blind_who_cannot_also_pay_the_ante_pays_the_blind_first() {
    for (stack, main_pot) in [(10, 30), (14, 34), (20, 40)] {
        let mut table = short_big_blind(json!({"ante": 10, "big_blind_ante": true}), stack);
        assert!(posts(&table).contains(&(3, Post::BigBlind, 10)));
        table.act(0, Fold).act(1, Call).act(2, Call);
        assert_eq!(table.public_view().pots[..], [Chips(main_pot)]);
    }
}

#[test]
fn a_new_host_takes_over_the_requests_and_the_pause() {
    let mut table = table_of(3, json!({"approvals": true}));
    let newcomer = player(table.join(3).act(0, Pause), 3);
    let successor = player(&table, 1);
    table.leave(0).input(Input::Host(successor)).unwrap();
    assert_eq!(seat(table.wait(), 3).stack, Chips(0));
    assert_eq!(table.refused(2, Resume).code, "not_host");
    table.act(1, Approve { player: newcomer }).act(1, Resume);
    assert_eq!(seat(&table, 3).stack, Chips(1000));
}

#[test]
fn nothing_waits_for_a_host_who_has_no_seat() {
    let mut table = table_of(2, json!({"approvals": true}));
    next_hand(table.join(2).act(0, Pause)).input(Input::Host(Player(7))).unwrap();
    let changed = table.now();
    assert_eq!((seat(table.wait(), 2).stack, table.now()), (Chips(1000), changed));
    assert_eq!(seat(table.join(3), 3).stack, Chips(1000));

    assert_eq!(offer(&table, 1, "resume"), Some(Resume));
    assert_eq!(table.act(1, Resume).public_view().phase, Phase::InHand);
    assert_eq!(table.refused(1, Pause).code, "not_host");
}

#[test]
fn a_table_with_no_host_sells_chips_and_gives_nobody_the_hosts_powers() {
    let options = serde_json::from_value(json!({"approvals": true})).unwrap();
    let seated = |seat: u8| Seated { player: Player(seat.into()), seat: Seat(seat) };
    let state = Holdem.setup(&options, &[seated(0), seated(1)]);
    let mut table = parlor_core::Table::new(state, parlor_core::Random::from_number(1));
    let mut play = |input| table.play(&Holdem, input, parlor_core::Timestamp(0));
    play(Input::Start).and_then(|()| play(Input::Joined(seated(2)))).unwrap();
    assert_eq!(play(Input::Act(seated(0), Pause)).unwrap_err().code, "not_host");
    let view = Holdem.view(table.state(), parlor_core::Viewer::Spectator);
    assert_eq!(view.seats[2].as_ref().unwrap().stack, Chips(1000));
}

#[test]
fn the_current_options_and_a_forks_have_the_present_blinds() {
    let mut table = table(2);
    table.act(0, SetBlinds { big_blind: Chips(50), small_blind: None, ante: Some(Chips(2)) }).act(0, Fold);
    let fork = Holdem.fork(table.state(), table.state()).unwrap();
    for options in [Holdem.current_options(table.state()).unwrap(), fork.options] {
        assert_eq!([options.small_blind, options.big_blind, options.ante], [25, 50, 2].map(Chips));
    }
}

#[test]
fn a_tournaments_options_keep_its_level_until_it_is_played_again() {
    let mut table = table_of(2, json!({"turn_seconds": 3600, "tournament": {"level_minutes": 1}}));
    let current = json!(Holdem.current_options(table.wait().wait().state()));
    assert_eq!(json!([current["big_blind"], current["tournament"]["level"]]), json!([30, 3]));

    let view = table_of(2, current.clone()).public_view();
    assert_eq!((view.big_blind, view.level.unwrap().number), (Chips(30), 3));
    let next = Holdem.next_options(&serde_json::from_value(current).unwrap());
    assert_eq!((next.big_blind, next.tournament.unwrap().level), (Chips(10), None));

    let beyond = serde_json::from_value(json!({"tournament": {"level": 21}})).unwrap();
    assert_eq!(Holdem.seats(&beyond).unwrap_err().code, "bad_options");
}

#[test]
fn a_tournaments_clock_raises_the_blinds_and_stops_for_a_pause() {
    let mut table = table_of(2, json!({"turn_seconds": 3600, "tournament": {"level_minutes": 2}}));
    table.wait().act(0, Pause);
    assert!(table.timers().iter().all(|(timer, _)| *timer != Timer::Minute));
    let view = table.act(0, Resume).wait().public_view();
    assert_eq!((view.level.unwrap().number, view.big_blind), (2, Chips(10)));
    assert_eq!(blinds(next_hand(&mut table)), (1, vec![(0, 20), (1, 10)]));
}

#[test]
fn a_tournament_sells_no_chips_takes_no_late_entry_and_blinds_off_the_absent() {
    let mut table = table_of(3, json!({"tournament": {}}));
    assert_eq!(table.refused(0, TopUp { amount: Chips(1) }).code, "tournament");
    let late = Seated { player: Player(7), seat: Seat(3) };
    assert_eq!(table.input(Input::Joined(late)).unwrap_err().code, "already_started");
    next_hand(table.act(0, SitOut)).act(1, raise(20)).act(2, Fold);
    assert_eq!((seat(&table, 0).stack, seat(&table, 0).involvement), (Chips(990), Involvement::Folded));
}

#[test]
fn of_two_who_go_out_together_the_larger_stack_places_higher() {
    // Seat 1 loses a small blind, and then all three are all-in. Some deal gives seat 2 the lot.
    let options = serde_json::from_value(json!({"tournament": {}})).unwrap();
    let played =
        (0..).map(|seed| Table::start(&Holdem, &options, 3, seed)).filter(|table| turn(table) == Some(0));
    let mut finished = played.filter_map(|mut table| {
        next_hand(&mut table).act(1, raise(995)).act(2, raise(1005)).act(0, Call);
        table.winners().is_some().then_some(table)
    });
    let table = finished.next().unwrap();
    let places =
        Vec::from_iter(table.public_view().standings.iter().map(|it| (it.player, it.place.unwrap())));
    assert_eq!(places, [(player(&table, 2), 1), (player(&table, 0), 2), (player(&table, 1), 3)]);
    assert_eq!(table.winners(), Some(&[Seat(2)][..]));
}
