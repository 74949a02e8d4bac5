//! The audit must pass honest deals, and catch each way of cheating.

mod script;

use parlor_core::{Game, Input};
use parlor_holdem::Action::{AddEntropy, Call, Fold};
use parlor_holdem::{Audit, Holdem, Options};
use script::*;
use serde_json::{Value, json};

/// Two hands as seat 0 saw them: one folded, and one all-in with randomness from seat 1.
fn evidence(open_seeds: bool) -> Vec<Value> {
    let mut table = table_with(json!({"open_seeds": open_seeds}), &[0, 1]);
    table.act(
        1,
        serde_json::from_value(json!({"type": "add_entropy", "hand": 2, "entropy": "ab".repeat(32)}))
            .unwrap(),
    );
    table.act(0, Fold).wait().act(1, raise(1005)).act(0, Call).input(Input::End).unwrap();
    let report = (Holdem.reports().get("deals.json").unwrap().write)(
        &Holdem,
        &table.viewer_history(0, &Options::default()),
    );
    serde_json::from_str::<Value>(&report).unwrap()["events"].as_array().unwrap().clone()
}

fn audit(events: &[Value]) -> Result<(usize, usize, bool), String> {
    let audit = Audit::of(&json!({"events": events}).to_string()).map_err(|error| error.to_string())?;
    Ok((audit.hands, audit.cards, audit.shuffles_proven))
}

fn last<'a>(events: &'a mut [Value], kind: &str) -> &'a mut Value {
    events.iter_mut().rfind(|event| event["type"] == kind).unwrap()
}

#[test]
fn honest_deals_pass_and_only_open_seeds_prove_the_shuffle() {
    assert_eq!(audit(&evidence(false)), Ok((2, 2 + 9, false)));
    assert_eq!(audit(&evidence(true)), Ok((2, 2 + 9, true)));
}

#[test]
fn each_cheat_is_named() {
    type Cheat = fn(&mut Vec<Value>);
    let cheats: [(Cheat, &str); 7] = [
        (
            |events| last(events, "board_dealt")["cards"][0] = last(events, "dealt")["cards"][0].clone(),
            "is not the card",
        ),
        (
            |events| {
                last(events, "shown")["seat"] = json!(1 - last(events, "shown")["seat"].as_u64().unwrap())
            },
            "is not the card",
        ),
        (|events| events.retain(|event| event["type"] != "salts"), "without their salts"),
        (
            |events| events.retain(|event| event["type"] != "entropy_added"),
            "hand 2: the deck is not the shuffle",
        ),
        (
            |events| last(events, "deck_committed")["commitments"].as_array_mut().unwrap().swap(50, 51),
            "not the shuffle",
        ),
        (
            |events| last(events, "seeds_opened")["secret"] = json!("00".repeat(32)),
            "not the one that was committed to",
        ),
        (
            |events| events.retain(|event| event["type"] != "seed_committed" || event["hand"] != 1),
            "not committed to",
        ),
    ];
    for (cheat, complaint) in cheats {
        let mut events = evidence(true);
        cheat(&mut events);
        let fault = audit(&events).unwrap_err();
        assert!(fault.contains(complaint), "expected {complaint:?} in {fault:?}");
    }
}

#[test]
fn randomness_changes_the_deal_and_is_taken_once_and_only_for_the_next_hand() {
    let (mut plain, mut mixed) = (table(2), table(2));
    mixed.act(0, AddEntropy { hand: 2, entropy: None });
    for (seat, hand) in [(0, 2), (1, 1), (1, 3)] {
        assert_eq!(mixed.refused(seat, AddEntropy { hand, entropy: None }).code, "stale");
    }
    assert_eq!(plain.view(0).seats, mixed.view(0).seats);
    assert_ne!(next_hand(&mut plain).view(0).seats, next_hand(&mut mixed).view(0).seats);
}

/// The browser's tests check the same evidence, so the two implementations cannot drift apart.
#[test]
fn typescript_types_have_their_sample_of_deals() {
    let (file, sample) = ("../../web/src/games/holdem/deals/sample.json", json!({"events": evidence(true)}));
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(file, format!("{sample}\n")).unwrap();
    }
    assert_eq!(serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap(), sample);
}
