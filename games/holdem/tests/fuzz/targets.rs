//! The fuzz targets of this game. The quick tests beside this file and the programs in fuzz/ both run them.

use parlor_fuzz::Target;
use parlor_holdem::{Audit, Holdem, history};

const HISTORIES: [&str; 3] = [
    "variant = 'NT'
antes = [1, 1, 1]
ante_trimming_status = true
blinds_or_straddles = [1, 2, 4]
min_bet = 2
starting_stacks = [100, 60, 100]
actions = ['d dh p1 AsAh', 'd dh p2 ????', 'p1 cbr 50', 'p2 cbr 59', 'p3 f', 'p1 cc', 'p1 sm AsAh', 'p2 sm KsKh',
  'd db 3d8cTh', 'd db 4s', 'd db Qd']",
    "[1]
variant = 'PO'
antes = [0, 0]
blinds_or_straddles = [0.5, 1]
min_bet = 1
starting_stacks = [100.25, inf]
actions = ['d dh p1 AsKsQsJs', 'd dh p2 2c3c4d5d', 'p2 cbr 3', 'p1 cc', 'd db 6h7h8h', 'p1 cbr 6 # pot', 'p2 f']",
    "variant = 'NT'
antes = [0, 2, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [9, 9, 9]
actions = ['p3 f', 'p1 cc', 'p2 cc', 'd db 3d8cTh', 'p1 cc', 'p2 cc', 'd db 4s', 'p1 cc', 'p2 cc', 'd db Qd',
  'p1 cc', 'p2 cc', 'p1 sm AsAh', 'p2 sm']",
];

const OPTIONS: [&str; 3] = [
    r#"{"seats": 6, "stack": 1000, "max_stack": 2000, "small_blind": 5, "big_blind": 10, "ante": 1, "straddle": true}"#,
    r#"{"seats": 3, "turn_seconds": 30, "time_bank_seconds": 60, "pause_seconds": 0, "run_it_twice": true}"#,
    r#"{"stack": 500, "tournament": {"level_minutes": 1, "levels": [{"small_blind": 1, "big_blind": 2, "ante": 3}]}}"#,
];

/// Two hands with opened seeds. A test in deals.rs keeps the file current.
const DEALS: &str = include_str!("../../../../web/src/games/holdem/deals/sample.json");

pub fn histories() -> Target<'static> {
    Target::bytes(&HISTORIES, |file| {
        history::check(file).is_ok_and(|hands| hands.iter().all(|hand| hand.result.is_ok()))
    })
}

pub fn deals() -> Target<'static> {
    let mut unopened: serde_json::Value = serde_json::from_str(DEALS).unwrap();
    unopened["events"].as_array_mut().unwrap().retain(|event| event["type"] != "seeds_opened");
    Target::text(&[DEALS, &unopened.to_string()], |text| Audit::of(text).is_ok())
}

pub fn options() -> Target<'static> {
    Target::options(&Holdem, &OPTIONS)
}

pub fn actions() -> Target<'static> {
    let samples = [
        r#"{"type": "raise", "to": 60}"#,
        r#"{"type": "call_ahead", "street": 1, "amount": 10}"#,
        r#"{"type": "check_fold_ahead", "street": 2}"#,
        r#"{"type": "straddle", "on": true}"#,
        r#"{"type": "top_up", "amount": 100}"#,
        r#"{"type": "rebuy"}"#,
        r#"{"type": "add_entropy", "hand": 2}"#,
        r#"{"type": "approve", "player": 1}"#,
        r#"{"type": "set_blinds", "big_blind": 20, "small_blind": 10, "ante": 1}"#,
        r#"{"type": "correct_stack", "player": 1, "to": 500}"#,
    ];
    let options = r#"{"seats": 4, "max_stack": 5000, "stack": 1000, "pause_seconds": 0, "approvals": true}"#;
    Target::actions(&Holdem, &[options], &samples)
}
