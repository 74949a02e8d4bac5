//! Reading hand histories.

use parlor_core::Random;
use parlor_holdem::history::{Checked, check};
use toml::{Table, Value};

const THREE: &str = "variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
";
const BOARD: &str = "d db 3d8cTh, d db 4s, d db Qd";
const TO_SHOWDOWN: &str =
    "p3 f, p1 cc, p2 cc, d db 3d8cTh, p1 cc, p2 cc, d db 4s, p1 cc, p2 cc, d db Qd, p1 cc, p2 cc";

/// `THREE` with some fields changed. Actions are separated by commas.
fn file(fields: &str, actions: &str) -> String {
    let kept = THREE.lines().filter(|line| !fields.contains(line.split(' ').next().unwrap()));
    format!(
        "{}\n{fields}\nactions = {:?}\n",
        Vec::from_iter(kept).join("\n"),
        Vec::from_iter(actions.split(','))
    )
}

fn summary(hand: &Checked) -> String {
    hand.result.as_ref().map_or_else(ToString::to_string, |outcome| {
        let stacks = outcome.stacks.iter().map(|stack| stack.map_or("?".to_owned(), |it| it.to_string()));
        Vec::from_iter(stacks).join(" ") + if outcome.complete { "" } else { " so far" }
    })
}

fn play(fields: &str, actions: &str) -> String {
    summary(&check(file(fields, actions).as_bytes()).unwrap()[0])
}

fn cases(name: &str) -> Vec<(Checked, Value)> {
    let path = format!("../../../shared/cases/holdem/{name}.phhs");
    let Ok(text) = std::fs::read_to_string(&path) else {
        println!("skipped: there is no {path}");
        return Vec::new();
    };
    let (checked, recorded) = (check(text.as_bytes()).unwrap(), text.parse::<Table>().unwrap());
    assert_eq!(checked.len(), recorded.len());
    checked.into_iter().map(|hand| (hand.clone(), recorded[&hand.name].clone())).collect()
}

#[test]
fn recorded_hands_end_with_their_recorded_stacks() {
    for name in ["reported", "short-stacks", "omaha", "pot-limit-blinds", "pluribus"] {
        for (hand, recorded) in cases(name) {
            let stacks = recorded["finishing_stacks"].as_array().unwrap().iter().map(Value::to_string);
            assert_eq!(summary(&hand), Vec::from_iter(stacks).join(" "), "{name} {}", hand.name);
        }
    }
}

#[test]
fn recorded_illegal_hands_are_refused_with_the_action_and_the_rule() {
    for (hand, recorded) in cases("illegal") {
        let rule = match recorded["_why"].as_str().unwrap() {
            "a short all-in did not reopen the betting" => "does not reopen",
            "above the pot limit" => "pot limit",
            "below the least raise" => "The least",
            "more than the stack" => "more than your stack",
            "a card is dealt twice" => "dealt twice",
            other => other,
        };
        let action = recorded["actions"].as_array().unwrap().last().unwrap().as_str().unwrap();
        let said = summary(&hand);
        assert!(said.contains(rule) && said.contains(action), "hand {}: {said}", hand.name);
    }
}

#[test]
fn decimals_are_exact() {
    let cents = "blinds_or_straddles = [0.1, 0.2, 0]\nmin_bet = 2e-1\nstarting_stacks = [0.7, 1_000.05, inf]";
    assert_eq!(play(cents, "p3 cbr 0.60, p1 f, p2 f"), "0.6 999.85 ?");
    assert_eq!(play(cents, "p3 cbr 0.39"), "Action 1, 'p3 cbr 0.39': The least raise is to 0.4.");
    let tie = format!("p3 cbr 100, p1 f, p2 cc, p2 sm AsKh, p3 sm AcKd, {BOARD}");
    assert_eq!(play("min_bet = 2.0", &tie), "99 101 100");
    assert_eq!(play("min_bet = 2.00", &tie), "99 100.5 100.5");
}

#[test]
fn a_record_may_stop_early() {
    assert_eq!(play("", ""), "99 98 100 so far");
    assert_eq!(play("", " p3  cbr 6 # opens,# a pause,"), "99 98 94 so far");
    assert_eq!(play("", &format!("{TO_SHOWDOWN}, p1 sm AsAh")), "98 98 100 so far");
}

#[test]
fn only_a_whole_shown_hand_can_win_a_showdown() {
    let ending = |shows| play("", &format!("d dh p1 As??, d dh p2 ????, {TO_SHOWDOWN}, {shows}"));
    assert_eq!(ending("p2 sm 7s2h, p1 sm AhAs"), "102 98 100");
    assert_eq!(ending("p1 sm As??, p2 sm 7s2h"), "98 102 100");
    assert_eq!(ending("p1 sm, p2 sm"), "98 102 100");
    assert_eq!(ending("p1 sm ????, p2 sm ????"), "98 98 100 so far");
    assert!(ending("p1 sm KsKh").contains("p1 has no Kh"));
    assert!(ending("p2 sm As2h").contains("dealt twice: As"));
    assert!(ending("p2 sm 2h2h").contains("dealt twice: 2h"));
    assert_eq!(play("", "p3 f, p1 f, p1 sm 7s2h, p2 sm AsAh"), "99 101 100");
}

#[test]
fn the_pot_limit_before_the_flop_counts_both_blinds_in_full() {
    let cases = [
        ("blinds_or_straddles = [2, 0, 0]", "p2", 7),
        ("blinds_or_straddles = [0, 2, 0]", "p3", 7),
        ("blinds_or_straddles = [2, 0, 0]\n_small_blind = 2", "p2", 8),
        ("blinds_or_straddles = [2, 4, 0]", "p3", 15),
        ("blinds_or_straddles = [1, 2, 4]", "p1", 14),
        ("starting_stacks = [100, 1, 100]", "p3", 7),
    ];
    for (fields, raiser, limit) in cases {
        let raise = |to: u32| play(&format!("variant = 'PO'\n{fields}"), &format!("{raiser} cbr {to}"));
        assert!(raise(limit).ends_with("so far"), "{fields}: {}", raise(limit));
        assert!(raise(limit + 1).ends_with(&format!("The pot limit is {limit}.")), "{fields}");
    }
}

#[test]
fn a_short_ante_wins_less_only_when_antes_are_trimmed() {
    let short = "antes = [5, 5, 5]\nstarting_stacks = [100, 100, 2]\nante_trimming_status =";
    let actions = format!("d dh p2 KsKh, d dh p3 AsAh, p1 f, p2 cc, {BOARD}");
    assert_eq!(play(&format!("{short} true"), &actions), "94 102 6");
    assert_eq!(play(&format!("{short} false"), &actions), "94 96 12");
}

#[test]
fn a_straddle_acts_last_and_a_newcomers_post_does_not() {
    assert_eq!(play("blinds_or_straddles = [1, 2, 4]", "p1 f, p2 f"), "99 98 103");
    assert_eq!(play("blinds_or_straddles = [1, 2, -2]", "p3 cc, p1 f, p2 f"), "99 98 103");
    assert_eq!(play("blinds_or_straddles = [2, 0, 0]", "p2 f, p3 f"), "100 100 100");
}

#[test]
fn a_fault_names_its_cause() {
    for (fields, actions, cause) in [
        ("variant = 'FR'", "p1 pb", "'FR' is not supported"),
        ("starting_stacks = [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9]", "", "2 to 10 players"),
        ("starting_stacks = [9, 0, 9]", "", "more than 0"),
        ("starting_stacks = [9, 1e18, 9]", "", "too large"),
        ("antes = [0, 0]", "", "`antes` needs one amount for each of 3"),
        ("antes = [0, -1, nan]", "", "In `antes`, '-1'"),
        ("min_bet = '2'", "", "without quotes"),
        ("# no min_bet", "", "`min_bet` is missing"),
        ("", "p4 f", "no p4"),
        ("", "p3 raises", "no action of this game"),
        ("", "d dh p1 AsKsQs", "2 hole cards"),
        ("", "d dh p1 A♠K♠", "a rank and a suit"),
        ("", "p3 f, d dh p1 AsKs", "before anything else"),
        ("", "p3 cc, d db 3d8cTh", "p1 is to act"),
        ("", "p3 f, p1 cc, p2 cc, d db 3d8c", "takes 3"),
        ("", "p3 f, p1 cc, p2 cc, p1 sm AsKs", "the board comes next"),
        ("", "p3 f, p1 f, p2 cc", "are over"),
    ] {
        let said = play(fields, actions);
        assert!(said.contains(cause), "{fields} {actions}: {said}");
    }
}

#[test]
fn hands_keep_the_files_order_and_a_bad_one_stops_no_other() {
    let (good, bad) = (file("_note = {a = 1}", "p3 f, p1 f"), file("variant = 'FT'", ""));
    let text = format!("\u{feff}[10]\n{good}[9]\n{bad}['the last']\n{good}").replace("\", ", "\", # why\n");
    let hands = check(text.replace('\n', "\r\n").as_bytes()).unwrap();
    let seen = Vec::from_iter(hands.iter().map(|hand| (hand.name.as_str(), hand.result.is_ok())));
    assert_eq!(seen, [("10", true), ("9", false), ("the last", true)]);
    assert_eq!(check(good.as_bytes()).unwrap().len(), 1);
}

#[test]
fn an_unreadable_file_is_refused_by_its_line() {
    let refusal = |file: &[u8]| check(file).unwrap_err().to_string();
    assert!(refusal(b"").contains("no hand"));
    assert!(refusal(b"a = 1\n# caf\xe9").starts_with("Line 2 is not UTF-8"));
    assert!(refusal(b"a = 1\n\nPokerStars Hand").starts_with("Line 3 is not TOML"));
    assert!(refusal(format!("a = {}", "[".repeat(100_000)).as_bytes()).starts_with("Line 1"));
}

#[test]
fn no_mutation_panics_or_makes_chips() {
    const WORDS: &str = "0 1 3 99 100 0.001 1e15 1e-15 999999999999999 18446744073709551615 -2 inf nan \
        p0 p1 p2 p3 p11 p255 d dh db f cc cbr sm - ???? As AsAs AsKsQsJsTs é # PO [ ] '";
    let words = Vec::from_iter(WORDS.split(' '));
    let all_in =
        format!("d dh p1 AsAh, d dh p2 ????, p3 cbr 50, p1 cbr 100, p2 cc, p3 f, p2 sm KsKh, {BOARD}");
    let showdown = format!("{TO_SHOWDOWN}, p1 sm AsAh, p2 sm");
    let originals = [file("antes = [1, 1, 1]\nante_trimming_status = true", &all_in), file("", &showdown)];
    let (mut random, mut finished) = (Random::from_number(1), 0);
    for original in originals.iter().cycle().take(10_000) {
        let mut pieces =
            Vec::from_iter(original.split_inclusive([' ', ',', '"', '[', ']', '\n']).map(String::from));
        for _ in 0..=random.below(3) {
            let place = random.index(pieces.len());
            if let Some((1.., end)) = pieces[place].char_indices().last() {
                pieces[place] = format!("{}{end}", random.pick(&words).unwrap());
            }
        }
        let text = pieces.concat();
        let hands = check(text.as_bytes()).unwrap_or_default();
        let outcome = hands.first().and_then(|hand| hand.result.as_ref().ok()).filter(|it| it.complete);
        if let Some(outcome) = outcome.filter(|_| text.contains("stacks = [100, 100, 100]")) {
            let total: f64 =
                outcome.stacks.iter().map(|it| it.unwrap().to_string().parse::<f64>().unwrap()).sum();
            assert!((total - 300.0).abs() < 1e-9, "{text}");
            finished += 1;
        }
    }
    assert!(finished > 100, "only {finished} mutants were played to the end");
}
