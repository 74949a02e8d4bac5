use std::collections::HashSet;

use parlor_core::testkit::{Check, Play};
use parlor_core::{Game, Player, Viewer};
use parlor_holdem::{Audit, Chips, Holdem, Options, Phase, Question, SeatView, State, Timer, View};
use serde_json::{Value, json};

fn check(options: Value) {
    let check = Check::new(Holdem).options(serde_json::from_value(options).unwrap());
    check.secrets(unshown_cards_of_others).invariant(table_is_sound).effort(4, 120).run();
}

fn hands(view: &View) -> impl Iterator<Item = &SeatView> {
    view.seats.iter().flatten().chain(&view.vacated)
}

/// Read from the raw state, so that a fault in the view cannot hide itself. The undealt deck is secret too.
fn unshown_cards_of_others(state: &State, viewer: Viewer) -> Vec<String> {
    let (raw, public) = (json!(state)["tables"][0].take(), Holdem.view(state, Viewer::Spectator));
    let shown: HashSet<Player> = hands(&public).filter(|it| it.shown).map(|it| it.player).collect();
    let hidden = raw["hand"]["entrants"].as_array().unwrap().iter().filter(|entrant| {
        let owner = entrant["player"].as_u64().map(|id| Player(id as u32));
        owner.is_some_and(|owner| Some(owner) != viewer.player() && !shown.contains(&owner))
    });
    let (shoe, entrants) = (&raw["shoe"], raw["hand"]["entrants"].as_array().unwrap());
    let in_hands: usize = entrants.iter().map(|entrant| entrant["cards"].as_array().unwrap().len()).sum();
    let undealt =
        &shoe["deck"].as_array().unwrap()[in_hands + shoe["board_cards_dealt"].as_u64().unwrap() as usize..];
    let keys = [&shoe["key"], &shoe["secret"]]
        .into_iter()
        .filter(|key| key.is_string() && public.opened_secret.is_none());
    hidden
        .flat_map(|entrant| entrant["cards"].as_array().unwrap())
        .chain(undealt)
        .chain(keys)
        .map(Value::to_string)
        .collect()
}

fn table_is_sound(play: &Play<'_, Holdem>) {
    let view = play.public_view();
    let bought: Chips = view.standings.iter().map(|it| it.bought).sum();
    let held: Chips = view.standings.iter().map(|it| it.stack + it.cashed_out).sum();
    assert_eq!(held + view.pot, bought, "chips are conserved");
    assert_eq!(view.standings.iter().map(|it| it.net).sum::<i64>(), 0, "the ledger balances");
    let loose: Chips = hands(&view).map(|it| it.bet).chain(view.pots.iter().copied()).sum();
    assert_eq!(loose, view.pot, "the pot is the bets and the pots in the middle");
    let is_choosing = view.question == Some(Question::Variant);
    assert_eq!(
        view.turn.is_some() && !is_choosing,
        view.phase == Phase::InHand,
        "a hand rests only on someone's turn"
    );
    let hand_goes_on =
        play.timers().iter().any(|(timer, _)| matches!(timer, Timer::Turn { .. } | Timer::NextHand { .. }));
    let is_waiting = view.phase == Phase::Waiting && !is_choosing;
    assert_eq!(hand_goes_on, !is_waiting && play.winners().is_none());
    if play.winners().is_some() && view.level.is_some() {
        let places = Vec::from_iter(view.standings.iter().map(|it| usize::from(it.place.unwrap())));
        assert!(
            (0..places.len()).all(|rank| places[rank] == rank + 1 || places[rank] == places[rank - 1]),
            "{places:?}"
        );
    }
    if play.winners().is_some() && view.next_seed.is_some() {
        let seen = play.viewer_history(play.players()[0].seat.0, &Options::default());
        let audit = Audit::of(&(Holdem.reports().get("deals.json").unwrap().write)(&Holdem, &seen)).unwrap();
        assert_eq!((audit.hands as u64, audit.shuffles_proven), (view.hand, view.opened_secret.is_some()));
    }
}

#[test]
fn a_full_table() {
    check(json!({}));
}

#[test]
fn heads_up() {
    check(json!({"seats": 2, "pause_seconds": 0}));
}

#[test]
fn short_stacks_and_odd_chips() {
    check(json!({"seats": 5, "stack": 23, "small_blind": 3, "big_blind": 7}));
}

#[test]
fn blinds_that_put_players_all_in() {
    check(json!({"seats": 3, "stack": 4, "big_blind": 10}));
}

#[test]
fn the_largest_stacks() {
    check(json!({"seats": 4, "stack": 1_000_000_000_000_u64, "big_blind": 1}));
}

#[test]
fn a_home_game_with_everything_on() {
    check(json!({
        "seats": 5, "stack": 60, "max_stack": 200, "ante": 1, "straddle": true, "time_bank_seconds": 7,
        "approvals": true, "choose_to_show": true, "run_it_twice": true, "open_seeds": true,
    }));
}

#[test]
fn omaha_for_ten_run_twice_nearly_empties_the_deck() {
    check(
        json!({"variant": "pot_limit_omaha", "stack": 25, "ante": 10, "big_blind_ante": true, "run_it_twice": true}),
    );
}

#[test]
fn a_tournament() {
    check(
        json!({"seats": 6, "stack": 60, "ante": 2, "turn_seconds": 50, "tournament": {"level_minutes": 1}}),
    );
}

#[test]
fn every_variant_at_one_table() {
    check(json!({
        "seats": 4, "stack": 50, "seven_deuce": 15, "rabbit_hunt": true, "run_it_twice": true, "open_seeds": true,
        "dealers_choice": ["no_limit_holdem", "pot_limit_omaha", "pot_limit_omaha_hi_lo"], "choose_to_show": true,
        "bomb_pot": {"ante": 20, "every": 3, "double_board": true}, "unit": {"symbol": "€", "decimals": 2},
    }));
}

#[test]
fn hi_lo_bomb_pots_for_ten_with_two_boards() {
    check(json!({
        "variant": "pot_limit_omaha_hi_lo", "stack": 45, "rabbit_hunt": true, "checkable_deals": false,
        "bomb_pot": {"ante": 15, "every": 2, "double_board": true},
    }));
}

#[test]
fn a_tournament_with_rebuys_and_bounties() {
    let add_on = json!({"chips": 20, "price": 5});
    let terms = json!({"level_minutes": 1, "open_levels": 2, "rebuys": 1, "add_on": add_on, "bounty": 7, "prizes": [60, 40]});
    check(json!({"seats": 5, "stack": 25, "turn_seconds": 50, "tournament": terms}));
}

#[test]
fn without_checkable_deals() {
    check(
        json!({"seats": 3, "stack": 40, "checkable_deals": false, "run_it_twice": true, "choose_to_show": true}),
    );
}
