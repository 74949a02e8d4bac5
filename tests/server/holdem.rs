use serde_json::{Value, json};

use crate::harness::{Server, parlor, text};

/// The exit code, stdout and stderr.
fn check(content: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("HANDS.PHHS");
    std::fs::write(&path, content).unwrap();
    let output = parlor(&["holdem", "check", path.to_str().unwrap()]);
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

#[test]
fn check_prints_a_line_for_each_hand_and_fails_if_any_does() {
    let (code, printed, _) = check(
        r#"["\u001b\u009b2J"]
        variant = "F\u007fT"
        [1]
        variant = 'NT'
        antes = [0, 0]
        blinds_or_straddles = [0.25, 0.5]
        min_bet = 0.5
        starting_stacks = [inf, 10]
        actions = []"#,
    );
    assert!(!printed.contains(|letter: char| letter.is_control() && letter != '\n'));
    let lines = Vec::from_iter(printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((code, lines[0]["hand"].as_str()), (1, Some("\u{1b}\u{9b}2J")));
    assert!(lines[0]["error"].as_str().unwrap().contains("not supported"));
    assert_eq!(lines[1], json!({"hand": "1", "finishing_stacks": [null, 9.75], "complete": false}));
}

#[test]
fn check_names_a_file_that_it_cannot_use() {
    let (code, printed, said) = check("\nnot a history");
    assert!(code == 1 && printed.is_empty() && said.contains("HANDS.PHHS: Line 2"), "{said}");
    let missing = parlor(&["holdem", "check", "missing.phh"]);
    assert!(missing.status.code() == Some(1) && text(&missing.stderr).contains("missing.phh"));
}

#[test]
fn a_rooms_export_passes_check() {
    let server = Server::start();
    let (room, users) = server.game::<2>("holdem", json!({"pause_seconds": 600}));
    let turn = users[0].state(&room)["view"]["turn"].as_u64().unwrap();
    users[turn as usize].act(&room, "1", json!({"type": "fold"})).ok();
    let file = users[0].get(&room.path("/reports/hands.phhs")).ok();
    let (code, printed, _) = check(file.as_str().unwrap());
    assert_eq!((code, printed.as_str()), (0, "{\"hand\": \"1\", \"finishing_stacks\": [1005, 995]}\n"));
}

#[test]
fn whoever_is_furthest_ahead_wins_a_cash_game_even_after_leaving() {
    let server = Server::start();
    let (room, users) = server.game::<2>("holdem", json!({"pause_seconds": 600}));
    let loser = users[0].state(&room)["view"]["turn"].as_u64().unwrap() as usize;
    users[loser].act(&room, "1", json!({"type": "fold"})).ok();
    let leader = users[1 - loser].state(&room)["lobby"]["you"].clone();
    users[1 - loser].command(&room, "leave").ok();
    users[loser].command(&room, "end").ok();
    assert_eq!(users[loser].state(&room)["lobby"]["winners"], json!([leader]));
    server.assert_verifies();
}
