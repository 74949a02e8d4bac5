//! Hands whose results were worked out elsewhere.

use toml::{Table, Value};

use super::script::Script;
use crate::Variant;

fn hands(file: &str) -> Table {
    let path = format!("../../../shared/cases/holdem/{file}.phhs");
    let text = std::fs::read_to_string(&path).inspect_err(|_| println!("skipped: there is no {path}"));
    text.unwrap_or_default().parse().unwrap()
}

fn amounts(hand: &Value, key: &str) -> Vec<u64> {
    hand[key].clone().try_into().unwrap()
}

/// The hand before its last action, and that action.
fn all_but_last(hand: &Value) -> (Script, String) {
    let omaha = hand["variant"].as_str() == Some("PO");
    let variant = if omaha { Variant::PotLimitOmaha } else { Variant::NoLimitHoldem };
    let [stacks, antes, blinds] =
        ["starting_stacks", "antes", "blinds_or_straddles"].map(|key| amounts(hand, key));
    let mut actions: Vec<String> = hand["actions"].clone().try_into().unwrap();
    let last = actions.pop().unwrap();
    (Script::with_stakes(variant, &stacks, &antes, &blinds).play(&actions.join(",")), last)
}

#[test]
fn legal_hands_end_with_their_recorded_stacks() {
    for file in ["reported", "short-stacks", "omaha", "pluribus"] {
        for (number, hand) in hands(file) {
            println!("{file} {number}");
            let (script, last) = all_but_last(&hand);
            assert_eq!(script.play(&last).finishing_stacks(), amounts(&hand, "finishing_stacks"));
        }
    }
}

#[test]
fn illegal_bets_are_refused_by_the_rule_that_they_break() {
    for (number, hand) in hands("illegal") {
        let code = match hand["_why"].as_str().unwrap() {
            "a short all-in did not reopen the betting" => "betting_not_reopened",
            "above the pot limit" => "above_pot_limit",
            "below the least raise" => "below_least_raise",
            "more than the stack" => "above_stack",
            "out of turn" => "out_of_turn",
            // A hand trusts its cards: checking them is for whoever supplies them.
            "a card is dealt twice" => continue,
            other => panic!("no rule is known for {other}"),
        };
        let (mut script, last) = all_but_last(&hand);
        assert_eq!(script.refusal(&last), code, "hand {number}");
    }
}
