use std::path::Path;
use std::process::{Command, Output, Stdio};

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Server, eventually, parlor, text};
use crate::{Table, serve_on};

#[track_caller]
fn succeed(arguments: &[&str]) -> String {
    let output = parlor(arguments);
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

#[track_caller]
fn assert_fails(output: Output, cause: &str) {
    let said = text(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(cause), "{cause}: {said}");
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Every view and history, and a list that rests on keyed values.
fn everything(server: &Server, tables: &[Table]) -> Vec<Value> {
    let seats = tables.iter().flat_map(|table| table.players.iter().map(|player| (&table.room, player)));
    Vec::from_iter(seats.map(|(room, player)| {
        let player = server.user(&player.token);
        json!([player.state(room)["view"], player.records(room), player.get("/me/rooms").ok()])
    }))
}

#[test]
fn an_installation_moves_to_redis_and_back_and_plays_on() {
    let (mut first, redis, scratch) = (Server::start(), RedisServer::start(), TempDir::new().unwrap());
    let (bus, file) = (redis.url(), scratch.path().join("all.jsonl"));
    let tables = Table::of_each_game(&first);
    let account = json!({"username": "amon", "password": "a long password"});
    tables[0].players[0].post("/accounts", account.clone()).ok();
    // More records, and more keyed values, than go in a batch.
    for _ in 0..510 {
        tables[0].players[0].post(&tables[0].room.path("/chat"), json!({"text": "\"é\\"})).ok();
    }
    let before = everything(&first, &tables);
    assert_fails(parlor(&["export", "--data", first.folder(), name(&file)]), "another Parlor server");
    first.kill();

    succeed(&["export", "--data", first.folder(), name(&file)]);
    assert_fails(parlor(&["export", "--data", first.folder(), name(&file)]), "exists already");
    assert!(succeed(&["import", "--bus", &bus, name(&file)]).contains("rooms: 4,"));
    assert_fails(parlor(&["import", "--bus", &bus, name(&file)]), "not empty");
    let exported = std::fs::read_to_string(&file).unwrap();
    assert!(exported.contains(r#""wake_at":1"#) && succeed(&["export", "--bus", &bus, "-"]) == exported);
    for command in [&["verify"][..], &["rebuild"], &["replay", &tables[1].room.id, "--seat", "0"]] {
        let on = |store: [&str; 2]| succeed(&[command, &store].concat());
        assert_eq!(on(["--bus", &bus]), on(["--data", first.folder()]));
    }

    let mut second = serve_on(&redis, &[]);
    assert_eq!(everything(&second, &tables), before);
    tables.iter().for_each(|table| table.play(&second, "on Redis"));
    let before = everything(&second, &tables);
    assert_fails(parlor(&["export", "--bus", &bus, "-"]), "still running: 1");
    second.kill();
    eventually(|| parlor(&["rebuild", "--bus", &bus]).status.success().then_some(()));

    let (data, command) = (TempDir::new().unwrap(), || Command::new(env!("CARGO_BIN_EXE_parlor")));
    let mut export = command().args(["export", "--bus", &bus, "-"]).stdout(Stdio::piped()).spawn().unwrap();
    let pipe = export.stdout.take().unwrap();
    let import = command().args(["import", "--data", name(data.path()), "-"]).stdin(pipe).output().unwrap();
    assert!(export.wait().unwrap().success() && import.status.success(), "{import:?}");

    let third = Server::start_with(data, &["--no-rate-limits"]);
    assert_eq!(everything(&third, &tables), before);
    tables.iter().for_each(|table| table.play(&third, "back again"));
    third.user("").post("/login", account).ok();
    third.assert_verifies();
}

#[test]
fn a_sound_file_is_imported_and_any_other_leaves_nothing_to_serve() {
    let sound = std::fs::read_to_string("tests/fixtures/export-1.jsonl").unwrap();
    let import = |content: &str| {
        let data = TempDir::new().unwrap();
        let file = data.path().join("export.jsonl");
        std::fs::write(&file, content).unwrap();
        (parlor(&["import", "--data", name(data.path()), name(&file)]), data)
    };
    let (_, data) = import(&format!("\u{feff}{}\r\n", sound.replace('\n', "\r\n")));
    succeed(&["verify", "--data", name(data.path())]);
    let in_this_format = sound.replacen("\"version\":1", "\"version\":2", 1);
    assert_eq!(succeed(&["export", "--data", name(data.path()), "-"]), in_this_format);

    for (content, cause) in [
        (String::new(), "it is empty"),
        ("[1, 2]".to_owned(), "line 1: this is not the first line"),
        (sound.replacen("\"version\":1", "\"version\":3", 1), "use a newer Parlor"),
    ] {
        let (output, data) = import(&content);
        assert_fails(output, cause);
        assert!(!data.path().join("parlor.db").exists());
    }

    let lines = Vec::from_iter(sound.lines());
    let (last, without) = (lines.len(), |index| [&lines[..index], &lines[index + 1..]].concat().join("\n"));
    for (content, cause) in [
        (without(last - 1), format!("line {}: the file stops here", last - 1)),
        (sound[..sound.len() - 9].to_owned(), format!("line {last}: it is cut short")),
        (without(3), "line 4: its check fails".to_owned()),
        (sound.replacen("\"value\":\"", "\"value\":\"x", 1), "line 2: its check fails".to_owned()),
        (sound.replacen("\"key\"", "\"kex\"", 1), "line 2: it is damaged".to_owned()),
        (sound.repeat(2), format!("line {}: there is more after the end", last + 1)),
    ] {
        let (output, data) = import(&content);
        assert_fails(output, &cause);
        for command in [&["verify"][..], &["export", "-"], &["serve", "--listen", "127.0.0.1:0"]] {
            assert_fails(parlor(&[command, &["--data", name(data.path())]].concat()), "has not finished");
        }
    }

    let (redis, file) = (RedisServer::start(), data.path().join("short.jsonl"));
    std::fs::write(&file, without(last - 1)).unwrap();
    assert_fails(parlor(&["export", "--bus", &redis.url(), "-"]), "no Parlor data");
    assert_fails(parlor(&["import", "--bus", &redis.url(), name(&file)]), "cut short");
    assert_fails(parlor(&["serve", "--listen", "127.0.0.1:0", "--bus", &redis.url()]), "has not finished");
}
