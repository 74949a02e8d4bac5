//! Data from every released format opens whole. A fixture is never written again once it is released.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, eventually};

const FIXTURE: &str = "tests/fixtures/format-1";

fn credentials() -> Value {
    json!({"username": "amon", "password": "a fixture's password"})
}

/// Later releases may add fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn format_1_opens_with_every_game_account_and_message() {
    let data = TempDir::new().unwrap();
    std::fs::copy(format!("{FIXTURE}.db"), data.path().join("parlor.db")).unwrap();
    let server = Server::start_with(data, &[]);
    let user = server.user(server.user("").post("/login", credentials()).ok()["token"].as_str().unwrap());
    let answers: Vec<(String, Value)> =
        serde_json::from_slice(&std::fs::read(format!("{FIXTURE}.json")).unwrap()).unwrap();
    assert_eq!(answers.len(), 13);
    for (path, then) in answers {
        let now = user.get(&path).ok();
        assert!(holds(&now, &then), "{path} gave {then}, and now gives {now}");
    }
    server.assert_verifies();
}

#[test]
#[ignore = "writes the fixture of a new format"]
fn write_the_fixture() {
    let server = Server::start();
    let players = [server.guest("Amon"), server.guest("Belinda")];
    players[0].post("/accounts", credentials()).ok();
    let mut paths = Vec::new();
    for (game, options) in [
        ("rps", json!({})),
        ("holdem", json!({"pause_seconds": 0})),
        ("habitat", json!({})),
        ("fourplay", json!({})),
    ] {
        let room: Room = players[0].open(json!({"game": game, "options": options}));
        players[1].join(&room).ok();
        players[0].command(&room, "start").ok();
        players[1].post(&room.path("/chat"), json!({"text": "Good luck"})).ok();
        let move_once = |turn: usize| {
            let awaited = |state: Value| {
                state["legal"].as_array().unwrap().iter().rfind(|offer| offer["optional"] != true).cloned()
            };
            let mut moves = [turn % 2, 1 - turn % 2]
                .into_iter()
                .filter_map(|seat| Some((seat, awaited(players[seat].state(&room))?)));
            moves.next().map(|(seat, action)| players[seat].act(&room, &turn.to_string(), action).ok())
        };
        (0..6).for_each(|turn| drop(eventually(|| move_once(turn))));
        players[0].command(&room, "end").ok();
        players[1].command(&room, "leave").ok();
        eventually(|| (players[0].state(&room)["status"] == "finished").then_some(()));
        paths.extend(["", "/events?after=0", "/chat"].map(|rest| room.path(rest)));
    }
    let mut answers =
        Vec::from_iter(paths.into_iter().map(|path| (path.clone(), players[0].get(&path).ok())));
    let board = players[0].get("/leaderboards/fourplay").ok();
    answers.push((format!("/leaderboards/fourplay?day={}", board["day"]), json!({"teams": board["teams"]})));
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    database.execute("VACUUM INTO ?", [format!("{FIXTURE}.db")]).unwrap();
    std::fs::write(format!("{FIXTURE}.json"), format!("{}\n", json!(answers))).unwrap();
}
