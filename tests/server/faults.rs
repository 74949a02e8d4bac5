//! A full disk, damaged data, a panic in a game, and data from the future.

use std::fs::{self, File};
use std::process::Command;

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use crate::commands::assert_fails;
use crate::harness::{Room, Server, eventually, throw};

const ADMIN: &str = "the-admins-own-token";

fn database(server: &Server) -> Connection {
    Connection::open(server.data.path().join("parlor.db")).unwrap()
}

/// A server whose own log is a file.
fn logging_to(log: &NamedTempFile, data: TempDir) -> Server {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.stderr(File::create(log).unwrap()).env("PARLOR_ADMIN_TOKEN", ADMIN);
    Server::start_by(command, data)
}

/// `set_full` fills the disk, or makes room.
#[cfg(target_os = "linux")]
fn assert_refuses_moves_until_there_is_room(mut server: Server, set_full: impl Fn(bool)) {
    let (room, [player, opponent]) = server.game("rps", json!({}));
    let mut socket = opponent.follow(&room);
    let head = socket.next().unwrap()["seq"].as_u64().unwrap();

    set_full(true);
    for _ in 0..2 {
        player.act(&room, "1", throw("rock")).refused(503, "unavailable");
    }
    player.post("/rooms", json!({"game": "rps"})).refused(503, "unavailable");
    player.post("/guests", json!({"name": "Late"})).refused(503, "unavailable");
    assert_eq!(player.state(&room)["view"]["thrown"], json!([false, false]));

    set_full(false);
    assert_eq!(player.act(&room, "1", throw("rock")).ok()["seq"], head + 1);
    assert_eq!(socket.next().unwrap()["seq"], head + 1);
    server.kill();
    server.revive();
    assert_eq!(server.user(&player.token).state(&room)["view"]["hand"], "rock");
    server.assert_verifies();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_moves_until_there_is_room() {
    struct Mounted<'a>(&'a TempDir);
    impl Drop for Mounted<'_> {
        fn drop(&mut self) {
            Command::new("umount").arg(self.0.path()).status().ok();
        }
    }

    let disk = TempDir::new().unwrap();
    let mount =
        Command::new("mount").args(["-t", "tmpfs", "-o", "size=2m", "tmpfs"]).arg(disk.path()).output();
    if !mount.is_ok_and(|mount| mount.status.success()) {
        return println!("skipped: this user may not mount a disk");
    }
    let (_mounted, ballast) = (Mounted(&disk), disk.path().join("ballast"));
    let log = NamedTempFile::new_in(&disk).unwrap();
    let server = logging_to(&log, TempDir::new_in(&disk).unwrap());
    assert_refuses_moves_until_there_is_room(server, |is_full| {
        assert_eq!(fs::write(&ballast, vec![1; if is_full { 2 << 20 } else { 0 }]).is_err(), is_full);
    });
}

/// This needs no privilege. No write succeeds: neither the database's nor the log's.
#[cfg(target_os = "linux")]
#[test]
fn so_does_a_limit_on_the_size_of_files() {
    use rlimit::{INFINITY, Resource, prlimit};

    let log = NamedTempFile::new().unwrap();
    let server = logging_to(&log, TempDir::new().unwrap());
    let pid = server.pid() as i32;
    assert_refuses_moves_until_there_is_room(server, |is_full| {
        prlimit(pid, Resource::FSIZE, Some((if is_full { 0 } else { INFINITY }, INFINITY)), None).unwrap();
    });
}

/// Changes record 4 of one room, which is a throw of rock.
fn assert_stops_one_room(change: &str, cause: &str) {
    let mut server = Server::start();
    let (damaged, [victim, _]) = server.game("rps", json!({}));
    let (sound, [player, _]) = server.game("rps", json!({}));
    victim.act(&damaged, "1", throw("rock")).ok();
    server.kill();
    let changed = database(&server).execute(&format!("UPDATE records SET {change} WHERE seq = 4"), []);
    assert_eq!(changed, Ok(1));

    let log = NamedTempFile::new().unwrap();
    let server = logging_to(&log, std::mem::replace(&mut server.data, TempDir::new().unwrap()));
    let victim = server.user(&victim.token);
    assert!(victim.get(&damaged.path("")).refused(409, "room_stopped").contains("has stopped"));
    victim.act(&damaged, "2", throw("paper")).refused(409, "room_stopped");
    server.user(&player.token).act(&sound, "1", throw("rock")).ok();
    let status = server.user(ADMIN).get("/admin/status").ok();
    assert_eq!(status["stopped_rooms"][0]["id"], damaged.id);
    assert!(status["stopped_rooms"][0]["cause"].as_str().unwrap().contains(cause), "{status}");
    let names_both = |line: &str| line.contains(cause) && line.contains(&damaged.id);
    eventually(|| fs::read_to_string(&log).unwrap().lines().any(names_both).then_some(()));
    assert_fails(&["verify", &server.store()], 1, &damaged.id);
}

#[test]
fn a_damaged_record_stops_its_room_alone() {
    assert_stops_one_room("body = substr(body, 9)", "record 4 is damaged");
}

#[test]
fn so_does_damage_that_leaves_valid_json() {
    assert_stops_one_room(
        "body = replace(body, 'rock', 'paper')",
        "record 4 is damaged: its checksum is wrong",
    );
}

#[test]
fn so_does_a_record_of_a_newer_format() {
    assert_stops_one_room("body = json_set(json_remove(body, '$.sum'), '$.v', 3)", "from a newer Parlor");
}

/// No move makes a built-in game panic, but a stored throw from a seat that does not exist does.
#[test]
fn so_does_a_panic_in_its_game() {
    let change = r#"body = replace(json_remove(body, '$.sum'), '"seat":0', '"seat":9')"#;
    assert_stops_one_room(change, "its game panicked");
}

#[test]
fn a_stopped_room_leaves_the_public_list_and_matchmaking() {
    let mut server = Server::start();
    let maker = server.guest("Amon");
    let listed = maker.open(json!({"game": "rps", "listed": true}));
    let matchmade = Room::from(maker.post("/match", json!({"game": "rps"})).ok());
    server.kill();
    let database = database(&server);
    let advertised = || {
        let query = "SELECT count(*) FROM keyed WHERE key LIKE 'listed/%' OR key LIKE 'vacancy/%'";
        database.query_row(query, [], |row| row.get::<_, u32>(0)).unwrap()
    };
    assert!(advertised() >= 2);
    database.execute("UPDATE records SET body = ''", []).unwrap();
    server.revive();

    let stranger = server.guest("Belinda");
    stranger.join(&listed).refused(409, "room_stopped");
    let found = Room::from(stranger.post("/match", json!({"game": "rps"})).ok());
    assert_ne!(found.id, matchmade.id);
    stranger.command(&found, "end").ok();
    eventually(|| (advertised() == 0).then_some(()));
    assert_eq!(stranger.get("/rooms").ok()["rooms"], json!([]));
}

#[test]
fn a_damaged_snapshot_is_ignored_and_written_again() {
    let mut server = Server::start();
    let (room, players) = server.game::<2>("rps", json!({"rounds": 1000}));
    let mut sockets = players.each_ref().map(|player| player.socket());
    for round in 0..505 {
        for (socket, hand) in sockets.iter_mut().zip(["rock", "scissors"]) {
            socket.act(&room, &round.to_string(), throw(hand));
        }
        sockets.iter_mut().for_each(|socket| assert_eq!(socket.next().unwrap()["type"], "ack"));
    }
    server.kill();
    let database = database(&server);
    let damage = r#"UPDATE snapshots SET body = replace(body, '"scores":[', '"scores":[7')"#;
    assert_eq!(database.execute(damage, []), Ok(1));
    server.revive();

    let player = server.user(&players[0].token);
    assert_eq!(player.state(&room)["view"]["scores"], json!([505, 0]));
    let query = "SELECT body FROM snapshots WHERE seq = 1000";
    let snapshot: String = database.query_row(query, [], |row| row.get(0)).unwrap();
    let state: Value = serde_json::from_str(snapshot.split_once(' ').unwrap().1).unwrap();
    assert_eq!(state["state"][0]["scores"], json!([498, 0]));
}

#[test]
fn every_command_refuses_data_from_a_newer_release_and_leaves_it_untouched() {
    let data = TempDir::new().unwrap();
    let (folder, path) = (data.path().to_str().unwrap(), data.path().join("parlor.db"));
    fs::copy("tests/fixtures/format-1.db", &path).unwrap();
    Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 3").unwrap();
    let before = fs::read(&path).unwrap();
    for command in [
        &["serve", "--listen", "127.0.0.1:0"][..],
        &["verify"],
        &["rebuild"],
        &["replay", "any"],
        &["export", "-"],
        &["import", "tests/fixtures/export-1.jsonl"],
    ] {
        assert_fails(&[command, &["--data", folder]].concat(), 1, "use a newer Parlor");
        assert!(fs::read(&path).unwrap() == before, "{command:?} changed it");
    }
}
