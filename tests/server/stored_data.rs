//! Data from every released format opens whole. A fixture is never written again once it is released.

use std::fs;

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, eventually, parlor, throw};

const FIXTURE: &str = "tests/fixtures/format-1";
const EXPORT: &str = "tests/fixtures/export-1.jsonl";

fn credentials() -> Value {
    json!({"username": "amon", "password": "a fixture's password"})
}

/// Later releases may add fields.
pub fn holds(now: &Value, then: &Value) -> bool {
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

#[track_caller]
fn succeed(arguments: &[&str]) {
    let output = parlor(arguments);
    assert!(output.status.success(), "{output:?}");
}

/// Every game, a fork, an account, chat and a leaderboard.
fn assert_is_whole(server: &Server, store: &str) {
    let user = server.user(server.user("").post("/login", credentials()).ok()["token"].as_str().unwrap());
    let answers: Vec<(String, Value)> =
        serde_json::from_slice(&fs::read(format!("{FIXTURE}.json")).unwrap()).unwrap();
    assert_eq!(answers.len(), 17);
    for (path, then) in answers {
        let now = user.get(&path).ok();
        assert!(holds(&now, &then), "{path} gave {then}, and now gives {now}");
    }
    succeed(&["verify", store]);
}

#[test]
fn format_1_opens_from_sqlite() {
    let data = TempDir::new().unwrap();
    fs::copy(format!("{FIXTURE}.db"), data.path().join("parlor.db")).unwrap();
    let server = Server::start_with(data, &[]);
    assert_is_whole(&server, &server.store());
}

#[test]
fn format_1_opens_from_redis() {
    let folder = TempDir::new().unwrap();
    fs::copy(format!("{FIXTURE}.rdb"), folder.path().join("dump.rdb")).unwrap();
    // Redis reads a dump only when it starts without an AOF.
    let redis = RedisServer::start_with(&["--appendonly", "no", "--dir", folder.path().to_str().unwrap()]);
    redis::cmd("CONFIG").arg(&["SET", "appendonly", "yes"]).exec(&mut redis.client()).unwrap();
    let store = format!("--bus={}", redis.url());
    assert_is_whole(&Server::start_with(TempDir::new().unwrap(), &[&store]), &store);
}

#[test]
fn an_export_leaves_data_of_format_1_as_it_was() {
    let data = TempDir::new().unwrap();
    let (database, file) = (data.path().join("parlor.db"), data.path().join("out.jsonl"));
    fs::copy(format!("{FIXTURE}.db"), &database).unwrap();
    succeed(&["export", "--data", data.path().to_str().unwrap(), file.to_str().unwrap()]);
    assert!(fs::read(database).unwrap() == fs::read(format!("{FIXTURE}.db")).unwrap());
    assert!(fs::read_to_string(file).unwrap().contains("Good luck"));
}

#[test]
fn format_1_opens_from_an_export() {
    let data = TempDir::new().unwrap();
    succeed(&["import", "--data", data.path().to_str().unwrap(), EXPORT]);
    let server = Server::start_with(data, &[]);
    assert_is_whole(&server, &server.store());
}

#[test]
#[ignore = "writes the fixtures of a new format"]
fn write_the_fixtures() {
    let mut server = Server::start();
    let players = [server.guest("Amon"), server.guest("Belinda")];
    players[0].post("/accounts", credentials()).ok();
    let mut rooms = Vec::new();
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
        rooms.push(room);
    }
    let moment = &players[0].get(&rooms[0].path("/forks")).ok()["spans"][1][0];
    let fork = Room::from(players[0].post(&rooms[0].path("/forks"), json!({"at": moment})).ok());
    players[1].join(&fork).ok();
    players[0].command(&fork, "start").ok();
    players[0].act(&fork, "1", throw("rock")).ok();
    players[0].command(&fork, "end").ok();
    rooms.push(fork);

    let paths = rooms.iter().flat_map(|room| ["", "/events?after=0", "/chat"].map(|rest| room.path(rest)));
    let paths = paths.chain(["/me/games".to_owned()]);
    let mut answers = Vec::from_iter(paths.map(|path| (path.clone(), players[0].get(&path).ok())));
    let board = players[0].get("/leaderboards/fourplay").ok();
    answers.push((format!("/leaderboards/fourplay?day={}", board["day"]), json!({"teams": board["teams"]})));
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    database.execute("VACUUM INTO ?", [format!("{FIXTURE}.db")]).unwrap();
    fs::write(format!("{FIXTURE}.json"), format!("{}\n", json!(answers))).unwrap();

    server.kill();
    succeed(&["export", &server.store(), EXPORT]);
    let folder = TempDir::new().unwrap();
    let redis = RedisServer::start_with(&["--dir", folder.path().to_str().unwrap()]);
    succeed(&["import", "--bus", &redis.url(), EXPORT]);
    redis::cmd("SAVE").exec(&mut redis.client()).unwrap();
    fs::copy(folder.path().join("dump.rdb"), format!("{FIXTURE}.rdb")).unwrap();
}

#[cfg(unix)]
#[test]
fn another_build_of_the_program_does_not_use_the_snapshots() {
    let mut server = Server::alone(TempDir::new().unwrap(), &["--no-rate-limits"]);
    let (room, [amon, _]) = server.game("rps", json!({}));
    let say = |server: &Server| {
        drop(server.user(&amon.token).post(&room.path("/chat"), json!({"text": "Hi"})).ok())
    };
    (0..1000).for_each(|_| say(&server));
    // A room that has loaded without a snapshot writes one.
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let count_writes = "CREATE TABLE written (seq);
        CREATE TRIGGER counting AFTER INSERT ON snapshots BEGIN INSERT INTO written VALUES (new.seq); END";
    database.execute_batch(count_writes).unwrap();
    let mut snapshots_after_a_start_of = |program: &std::path::Path| {
        server.kill();
        let data = std::mem::replace(&mut server.data, TempDir::new().unwrap());
        server = Server::start_by(std::process::Command::new(program), data);
        say(&server);
        database.query_row("SELECT count(*) FROM written", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    let (folder, built) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_parlor"));
    // Another process writes the copies, since a file that this one had open for writing might not be runnable yet.
    let script = r#"cp "$0" same && cp "$0" rebuilt && echo >> rebuilt"#;
    assert!(
        std::process::Command::new("sh")
            .args(["-c", script, built])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(["same", "rebuilt"].map(|name| snapshots_after_a_start_of(&folder.path().join(name))), [0, 1]);
}
