//! A running and a finished room of each game, from every released format. A released fixture is never written again.

use std::fs;
use std::sync::Arc;

use parlor_core::{Seed, Timestamp};
use parlor_directory::Lists;
use parlor_fourplay::{Fourplay, WordList};
use parlor_host::{Archive, Catalog, Host, HostConfig, Submission};
use parlor_lobby::{RoomId, UserId};
use parlor_log::SqliteLog;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, User, eventually};
use crate::stored_data::holds;

const FORMATS: [u32; 2] = [1, 2];

#[derive(Serialize, Deserialize)]
struct Notes {
    made_at: Timestamp,
    /// The id and the token of an account and of two guests.
    users: Vec<(UserId, String)>,
    running: Vec<RoomId>,
    /// A user's place in `users`, a path, and the answer then.
    answers: Vec<(usize, String, Value)>,
}

fn fixture(format: u32, ending: &str) -> String {
    format!("tests/fixtures/running-{format}.{ending}")
}

fn unpack(format: u32) -> (TempDir, Notes) {
    let data = TempDir::new().unwrap();
    fs::copy(fixture(format, "db"), data.path().join("parlor.db")).unwrap();
    (data, serde_json::from_slice(&fs::read(fixture(format, "json")).unwrap()).unwrap())
}

fn awaited(state: &Value) -> Option<Value> {
    state["legal"].as_array().unwrap().iter().rfind(|offer| offer["optional"] != true).cloned()
}

#[test]
fn tokens_chat_and_past_moments_are_as_they_were() {
    for format in FORMATS {
        let (data, notes) = unpack(format);
        let server = Server::start_with(data, &[]);
        assert_eq!(notes.answers.len(), 51);
        for (user, path, then) in notes.answers {
            let mut now = server.user(&notes.users[user].1).get(&path).ok();
            // A host is offered this too, which no earlier release had.
            if let Some(Value::Array(legal)) = now.get_mut("legal") {
                legal.retain(|offer| offer["type"] != "announce_last_hands");
            }
            assert!(holds(&now, &then), "in format {format}, {path} gave {then}, and now gives {now}");
        }
        server.user("").post("/login", json!({"username": "amon", "password": "a fixture's password"})).ok();
        server.assert_verifies();
    }
}

/// The clock is set back to when the fixture was made, as the rooms would otherwise be long abandoned.
#[tokio::test]
async fn running_games_are_listed_and_play_on() {
    for format in FORMATS {
        let (data, Notes { made_at, users, running, .. }) = unpack(format);
        let catalog = Catalog::default()
            .with(parlor_rps::Rps)
            .with(parlor_holdem::Holdem)
            .with(parlor_habitat::Habitat);
        let catalog = catalog.with(Fourplay::new(WordList::built_in(), Seed::from_number(1)));
        let config = HostConfig { clock: Arc::new(move || made_at), ..HostConfig::default() };
        let archive = Archive::new(Arc::new(SqliteLog::open(data.path()).unwrap()), catalog);
        archive.upgrade().await.unwrap();
        let (lists, host) = (Lists(archive.directory.clone()), Host::start(archive, config));
        assert_eq!(lists.rooms_of(&users[0].0, None).await.unwrap().rooms.len(), 4);
        for room in running {
            let mut moves = 0;
            for (user, _) in &users {
                let Some(action) = awaited(&json!(host.rooms.state(&room, user).await.unwrap())) else {
                    continue;
                };
                let action = serde_json::value::to_raw_value(&action).unwrap();
                host.rooms
                    .submit(&room, user, Submission::Act { id: "later".into(), action, seen: None })
                    .await
                    .unwrap();
                moves += 1;
            }
            assert!(moves > 0, "nobody can move in room {room} of format {format}");
        }
    }
}

#[test]
#[ignore = "writes the fixture of the format in FORMAT, with the binary in PARLOR_BIN or this one"]
fn write_the_fixture() {
    let format = std::env::var("FORMAT").unwrap().parse().unwrap();
    let server = Server::start();
    let users = ["Amon", "Belinda", "Cyrus"].map(|name| server.guest(name));
    users[0].post("/accounts", json!({"username": "amon", "password": "a fixture's password"})).ok();
    let (mut running, mut paths) = (Vec::new(), vec!["/me".to_owned()]);
    for game in ["rps", "holdem", "habitat", "fourplay"] {
        for finishes in [true, false] {
            let room = play(&users, game, format);
            if finishes {
                users[0].command(&room, "end").ok();
                users[1..].iter().for_each(|user| drop(user.command(&room, "leave").ok()));
                eventually(|| (users[0].state(&room)["status"] == "finished").then_some(()));
            } else {
                running.push(RoomId(room.id.as_str().into()));
            }
            paths.extend([room.path("/chat"), room.path(&format!("?at={}", users[0].state(&room)["seq"]))]);
        }
    }
    let asked = (0..users.len()).flat_map(|user| paths.iter().map(move |path| (user, path)));
    let last = users[0].records(&Room { id: running[3].to_string(), invite: String::new() }).pop().unwrap();
    let notes = Notes {
        made_at: Timestamp(last["at"].as_u64().unwrap()),
        answers: asked.map(|(user, path)| (user, path.clone(), users[user].get(path).ok())).collect(),
        users: Vec::from(
            users.map(|user| (UserId(user.get("/me").ok()["id"].as_str().unwrap().into()), user.token)),
        ),
        running,
    };
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    database.execute("VACUUM INTO ?", [fixture(format, "db")]).unwrap();
    fs::write(fixture(format, "json"), format!("{}\n", json!(notes))).unwrap();
}

/// A game with a seat that has changed hands, a few moves in. From format 2, it has each newer kind of record too.
fn play(users: &[User; 3], game: &str, format: u32) -> Room {
    let options = if game == "holdem" { json!({"pause_seconds": 0}) } else { json!({}) };
    let mut room = users[0].open(json!({"game": game, "options": options}));
    users[1].join(&room).ok();
    users[2].watch(&room).ok();
    if format >= 2 {
        users[0].command(&room, "end").ok();
        room = Room::from(users[0].post(&room.path("/again"), json!({"together": true})).ok());
        users[1].post(&room.path("/join"), json!({"seat": 1})).ok();
        users[2].post(&room.path("/claim"), json!({"player": 1})).ok();
        users[0].post(&room.path("/lock"), json!({"locked": true})).ok();
        users[0].command(&room, "renew").ok();
    }
    users[0].command(&room, "start").ok();
    users[0].post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).ok();
    users[2].post(&room.path("/chat"), json!({"id": "1", "text": "Good luck"})).ok();
    for turn in 0..5 {
        let mut movers = users.iter().cycle().skip(turn).take(users.len());
        let (user, action) = movers.find_map(|user| Some((user, awaited(&user.state(&room))?))).unwrap();
        user.act(&room, &turn.to_string(), action).ok();
    }
    room
}
