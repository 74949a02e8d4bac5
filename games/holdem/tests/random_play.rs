use std::collections::HashSet;

use parlor_core::testkit::{Check, Play};
use parlor_core::{Game, Player, Viewer};
use parlor_holdem::{Chips, Holdem, Phase, SeatView, State, View};
use serde_json::{Value, json};

fn check(options: Value) {
    let check = Check::new(Holdem).options(serde_json::from_value(options).unwrap());
    check.secrets(unshown_cards_of_others).invariant(table_is_sound).effort(5, 120).run();
}

fn hands(view: &View) -> impl Iterator<Item = &SeatView> {
    view.seats.iter().flatten().chain(&view.vacated)
}

/// Read from the raw state, so that a fault in the view cannot hide itself. The undealt deck is secret too.
fn unshown_cards_of_others(state: &State, viewer: Viewer) -> Vec<String> {
    let (raw, public) = (json!(state), Holdem.view(state, Viewer::Spectator));
    let shown: HashSet<Player> = hands(&public).filter(|it| it.shown).map(|it| it.player).collect();
    let hidden = raw["hand"]["entrants"].as_array().unwrap().iter().filter(|entrant| {
        let owner = entrant["player"].as_u64().map(|id| Player(id as u32));
        owner.is_some_and(|owner| Some(owner) != viewer.player() && !shown.contains(&owner))
    });
    let undealt = &raw["deck"].as_array().unwrap()[raw["cards_dealt"].as_u64().unwrap() as usize..];
    hidden
        .flat_map(|entrant| entrant["cards"].as_array().unwrap())
        .chain(undealt)
        .map(Value::to_string)
        .collect()
}

fn table_is_sound(play: &Play<'_, Holdem>) {
    let view = play.public_view();
    let bought: Chips = view.standings.iter().map(|it| it.bought).sum();
    let held: Chips = view.standings.iter().map(|it| it.stack).sum();
    assert_eq!(held + view.pot, bought, "chips are conserved");
    let loose: Chips = hands(&view).map(|it| it.bet).chain(view.pots.iter().copied()).sum();
    assert_eq!(loose, view.pot, "the pot is the bets and the pots in the middle");
    assert_eq!(view.turn.is_some(), view.phase == Phase::InHand, "a hand rests only on someone's turn");
    assert_eq!(play.timers().is_empty(), view.phase == Phase::Waiting || play.winners().is_some());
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
