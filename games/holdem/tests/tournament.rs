//! A tournament's rules, one at a time. `random_tournaments.rs` checks that they hold together.

mod script;

use parlor_core::testkit::Play;
use parlor_core::{Game, Input, Offers, Player, Seat, Seated};
use parlor_holdem::Action::{self, *};
use parlor_holdem::{Chips, Event, Holdem, Options, Phase, Standing, Timer};
use script::{Table, raise};
use serde_json::{Value, json};

fn start(options: &Value, players: u8, seed: u64) -> Table {
    Play::start(&Holdem, &serde_json::from_value(options.clone()).unwrap(), players, seed)
}

/// Plays the hand at this table to its end. Those in `all_in` go all-in, and the others fold.
fn play_hand(play: &mut Table, table: u8, all_in: &[u8]) {
    let on_turn = |play: &Table| {
        let is_on_turn = |seat: &u8| {
            let view = play.view(*seat);
            view.table == Some(table) && view.turn.is_some() && view.turn == view.table_seat
        };
        play.players().iter().map(|seated| seated.seat.0).find(is_on_turn)
    };
    while let Some(seat) = on_turn(play) {
        let offers = play.legal(seat);
        let most = offers.iter().find_map(|it| it.max.filter(|_| matches!(it.action, Raise { .. })));
        play.act(seat, if all_in.contains(&seat) { most.map_or(offers[1].action, raise) } else { Fold });
    }
}

fn seats_at(play: &Table, table: u8) -> Vec<u8> {
    let sits_there =
        |seat: &u8| play.view(*seat).table_seat.is_some() && play.view(*seat).table == Some(table);
    play.players().iter().map(|seated| seated.seat.0).filter(sits_there).collect()
}

fn row(play: &Table, seat: u8) -> Standing {
    *play.public_view().standings.iter().find(|row| row.player == play.seated(seat).player).unwrap()
}

fn fire(play: &mut Table, timer: Timer) {
    play.input(Input::Timer(timer)).unwrap();
}

fn is_offered(play: &Table, seat: u8, action: Action) -> bool {
    play.legal(seat).iter().any(|offer| offer.action == action)
}

/// The first seed at which `script` gives `Some`.
fn find(options: &Value, players: u8, script: impl Fn(&mut Table) -> Option<()>) -> Table {
    let tried = (0..500).map(|seed| start(options, players, seed));
    tried.filter_map(|mut play| script(&mut play).map(|()| play)).next().expect("no seed gives that")
}

#[test]
fn tables_start_within_one_player_of_each_other() {
    let play = start(&json!({"seats": 6, "tables": 4, "tournament": {}}), 14, 1);
    let mut sizes = Vec::from_iter(play.public_view().tournament.unwrap().tables.iter().map(|it| it.players));
    sizes.sort_unstable();
    assert_eq!(sizes, [4, 5, 5]);
    let view = play.view(13);
    assert_eq!(view.seats[view.table_seat.unwrap().index()].as_ref().unwrap().player, play.seated(13).player);
    assert_eq!((view.seats.len(), view.standings.len(), play.public_view().table), (6, 14, None));
}

#[test]
fn the_next_big_blind_moves_to_the_seat_that_posts_it_soonest() {
    let mut play = start(&json!({"seats": 6, "tables": 2, "tournament": {}}), 10, 3);
    for leaver in seats_at(&play, 2).into_iter().filter(|seat| *seat != 0).take(2) {
        play.leave(leaver);
    }
    let after_big_blind = |play: &Table, table: u8, taken: bool| {
        let positions = play.history().iter().find_map(|(_, event)| match event {
            Event::HandStarted { positions, table: Some(at), .. } if *at == table => Some(*positions),
            _ => None,
        });
        let seats = play.view(seats_at(play, table)[0]).seats;
        let clockwise = (1..=6).map(|step| (positions.unwrap().big_blind.index() + step) % 6);
        clockwise.map(|seat| (seat, seats[seat].clone())).find(|(_, it)| it.is_some() == taken).unwrap()
    };
    let (mover, seat) =
        (after_big_blind(&play, 1, true).1.unwrap().player, after_big_blind(&play, 2, false).0);
    play_hand(&mut play, 1, &[]);
    fire(&mut play, Timer::NextHand { table: Some(1) });
    let moved = Event::TookSeat { player: mover, table: 2, seat: Seat(seat as u8), from: Some(1) };
    assert!(play.history().iter().any(|(_, event)| *event == moved));
    assert_eq!([seats_at(&play, 1).len(), seats_at(&play, 2).len()], [4, 4]);
}

#[test]
fn equal_stacks_that_go_out_in_one_round_of_hand_for_hand_share_the_prize() {
    let terms = json!({"buy_in": 1000, "prizes": [50, 30, 20]});
    let options = json!({"seats": 2, "tables": 2, "tournament": terms});
    let play = find(&options, 4, |play| {
        assert!(play.public_view().tournament.unwrap().hand_for_hand);
        play_hand(play, 1, &[0, 1, 2, 3]);
        fire(play, Timer::NextHand { table: Some(1) });
        assert!((0..4).all(|seat| row(play, seat).place.is_none()), "the round is not over");
        assert_eq!(play.view(seats_at(play, 1)[0]).phase, Phase::Waiting);
        play_hand(play, 2, &[0, 1, 2, 3]);
        (play.public_view().tournament.unwrap().left == 2).then_some(())
    });
    let out = play.public_view().standings.into_iter().filter_map(|row| row.place.zip(row.prize));
    assert_eq!(Vec::from_iter(out), [(3, Chips(400)); 2]);
}

#[test]
fn a_bounty_goes_to_the_winner_and_the_champion_keeps_their_own() {
    let options = json!({"seats": 3, "tournament": {"buy_in": 1000, "bounty": 200, "prizes": [70, 30]}});
    let play = find(&options, 3, |play| {
        play_hand(play, 1, &[0, 1, 2]);
        play.winners().map(drop)
    });
    let rows = play.public_view().standings.into_iter().map(|row| (row.place, row.prize, row.bounties));
    let second = (Some(2), Some(Chips(450)), None);
    assert_eq!(Vec::from_iter(rows), [(Some(1), Some(Chips(2100)), Some(Chips(600))), second, second]);
}

#[test]
fn winners_who_split_the_pot_split_the_bounty() {
    let options = json!({"seats": 3, "tournament": {"bounty": 201}});
    let play = find(&options, 3, |play| {
        play_hand(play, 1, &[0, 1, 2]);
        (play.public_view().tournament.unwrap().left == 2).then_some(())
    });
    let mut won = Vec::from_iter((0..3).filter_map(|seat| row(&play, seat).bounties));
    won.sort();
    assert_eq!(won, [Chips(100), Chips(101)]);
}

#[test]
fn entry_and_rebuys_close_after_the_add_ons_break() {
    let add_on = json!({"chips": 500, "price": 300});
    let terms = json!({"level_minutes": 1, "buy_in": 1000, "open_levels": 1, "rebuys": 1, "add_on": add_on, "break_minutes": 1});
    let mut play = find(&json!({"tournament": terms}), 3, |play| {
        play_hand(play, 1, &[0, 1]);
        row(play, 1).stack.0.eq(&0).then_some(())
    });
    assert_eq!((row(&play, 1).place, play.refused(0, AddOn).code), (None, "no_add_on".into()));
    fire(&mut play, Timer::Minute);
    fire(&mut play, Timer::NextHand { table: None });
    assert!(play.public_view().level.unwrap().on_break && play.public_view().phase == Phase::Waiting);
    play.act(1, Rebuy).act(1, AddOn).join(3);
    assert!(!is_offered(&play, 1, Rebuy) && !is_offered(&play, 1, AddOn));
    assert_eq!((row(&play, 1).stack, row(&play, 1).paid), (Chips(1500), Some(Chips(2300))));

    fire(&mut play, Timer::Minute);
    let view = play.public_view();
    assert_eq!(
        (view.phase, view.big_blind, view.tournament.unwrap().pool),
        (Phase::InHand, Chips(20), Chips(5300))
    );
    let late = Input::Joined(Seated { player: Player(9), seat: Seat(4) });
    assert_eq!(play.act(0, SetClock { minute: 0 }).input(late).unwrap_err().code, "already_started");
}

#[test]
fn the_last_player_with_chips_waits_a_minute_for_a_rebuy() {
    let options = json!({"tournament": {"open_levels": 3, "rebuys": 1}});
    let bust = |play: &mut Table| {
        play_hand(play, 1, &[0, 1]);
        row(play, 1).stack.0.eq(&0).then_some(())
    };
    let mut play = find(&options, 2, bust);
    assert_eq!(play.act(1, Rebuy).wait().public_view().hand, 2);
    let mut play = find(&options, 2, bust);
    let is_timed = |play: &Table| play.timers().iter().any(|(timer, _)| *timer == Timer::LastRebuy);
    assert!(is_timed(&play) && !is_timed(play.act(0, Pause)) && is_timed(play.act(0, Resume)));
    fire(&mut play, Timer::LastRebuy);
    assert!(Holdem.scoresheet(play.state()).unwrap().scores.iter().all(|score| score.amount.is_none()));
    assert_eq!(play.winners(), Some(&[Seat(0)][..]));
}

#[test]
fn a_director_without_a_seat_pauses_every_table_and_sets_the_clock() {
    let (mut play, director) = (start(&json!({"seats": 3, "tables": 2, "tournament": {}}), 6, 1), Player(7));
    assert_eq!(play.input(Input::SpectatorAct(director, Pause)).unwrap_err().code, "not_seated");
    play.input(Input::CoHost(director, true)).unwrap();
    for action in [Pause, SetClock { minute: 25 }, Watch { table: Some(2) }] {
        play.input(Input::SpectatorAct(director, action)).unwrap();
    }
    for table in [1, 2] {
        play_hand(&mut play, table, &[]);
        fire(&mut play, Timer::NextHand { table: Some(table) });
    }
    assert!(play.timers().is_empty());
    play.input(Input::SpectatorAct(director, Resume)).unwrap();
    let view = Holdem.spectator_view(play.state(), director).unwrap();
    assert_eq!((view.table, view.hand, view.big_blind), (Some(2), 2, Chips(30)));
    assert!(view.seats.iter().flatten().all(|seat| seat.cards.is_none()));
    let mut offers = Offers::default();
    Holdem.spectator_legal(play.state(), Player(8), &mut offers);
    assert_eq!(
        Vec::from_iter(offers.iter().map(|it| it.action)),
        [None, Some(1), Some(2)].map(|table| Watch { table })
    );
    assert_eq!(play.refused(1, Watch { table: Some(2) }).code, "cannot_watch");
}

#[test]
fn bad_options_are_named() {
    let cases = [
        (json!({"tables": 2}), "Only a `tournament`"),
        (json!({"tables": 21, "tournament": {}}), "`tables` must be from 1 to 20"),
        (json!({"tables": 0, "tournament": {}}), "`tables` must be"),
        (json!({"tournament": {"prizes": [60, 30]}}), "`prizes`"),
        (json!({"tournament": {"prizes": [30, 70]}}), "`prizes`"),
        (json!({"tournament": {"prizes": [100, 0]}}), "`prizes`"),
        (json!({"tournament": {"rebuys": 1}}), "need `open_levels`"),
        (json!({"tournament": {"open_levels": 20}}), "`open_levels` must be from 0 to 19"),
        (json!({"tournament": {}, "seven_deuce": 10}), "for cash games"),
        (json!({"dealers_choice": ["pot_limit_omaha", "pot_limit_omaha"]}), "`dealers_choice`"),
        (json!({"bomb_pot": {"ante": 0}}), "In `bomb_pot`, `ante`"),
        (json!({"unit": {"symbol": "=1"}}), "`symbol`"),
        (json!({"unit": {"decimals": 9}}), "`decimals`"),
    ];
    for (given, words) in cases {
        let message = Holdem.seats(&serde_json::from_value::<Options>(given).unwrap()).unwrap_err().message;
        assert!(message.contains(words), "{message}");
    }
}
