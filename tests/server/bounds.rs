//! Bounds that only a single server's files and descriptors show.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, User, parlor, text, throw};

/// The command, under limits that it cannot raise.
#[cfg(target_os = "linux")]
fn limited(limit: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#), env!("CARGO_BIN_EXE_parlor")]);
    shell
}

#[cfg(target_os = "linux")]
#[test]
fn idle_connections_do_not_lock_out_a_newcomer() {
    let server = Server::start_by(limited("-n 256"), TempDir::new().unwrap());
    let mut idle = Vec::from_iter((0..300).map(|_| TcpStream::connect(&server.address).unwrap()));
    idle.iter_mut().step_by(2).for_each(|stream| drop(stream.write_all(b"GET /healthz HT")));
    let (room, [amon, _]) = server.game("rps", json!({}));
    amon.follow(&room);
    assert!(idle[1].read(&mut [0]).is_ok_and(|read| read == 0), "the oldest is still open");
}

#[test]
fn snapshots_that_are_missing_or_of_another_build_are_made_again() {
    let mut server = Server::start();
    let (room, [amon, _]) = server.game("rps", json!({}));
    (0..2100).for_each(|_| drop(amon.post(&room.path("/chat"), json!({"text": "Hurry"})).ok()));
    let before = amon.get(&room.path("?at=2050")).ok();
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let snapshots = || {
        let query = "SELECT group_concat(seq || ' ' || (body LIKE '%facts%'), ', ') FROM snapshots";
        database.query_row(query, [], |row| row.get::<_, String>(0)).unwrap()
    };
    for damage in ["DELETE FROM snapshots", "UPDATE snapshots SET body = 'other', seq = seq - 3"] {
        server.kill();
        database.execute(damage, []).unwrap();
        server.revive();
        assert_eq!(server.user(&amon.token).get(&room.path("?at=2050")).ok(), before);
        assert_eq!(snapshots(), "1000 1, 2000 1");
    }
}

#[test]
fn an_id_or_an_invitation_of_any_length_works_and_is_stored_short() {
    let mut server = Server::start();
    let (amon, belinda) = (server.guest("Amon"), server.guest("Belinda"));
    let room = amon.open(json!({"game": "rps", "listed": true}));
    belinda.post(&room.path("/join"), json!({"invite": "x".repeat(60_000)})).ok();
    amon.command(&room, "start").ok();
    let [first, second] = ["a", "b"].map(|end| "x".repeat(65_000) + end);
    let accepted = amon.act(&room, &first, throw("rock")).ok();
    assert_eq!(amon.act(&room, &first, throw("rock")).ok(), accepted);
    amon.act(&room, &second, throw("rock")).refused(403, "already_thrown");
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let longest: i64 =
        database.query_row("SELECT max(length(body)) FROM records", [], |row| row.get(0)).unwrap();
    assert!(longest < 1000, "{longest}");
    server.kill();
    server.revive();
    assert_eq!(server.user(&amon.token).act(&room, &first, throw("rock")).ok(), accepted);
    server.assert_verifies();
}

#[test]
fn a_large_action_counts_as_several_requests() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--limit", "requests=40/0.001"]);
    let (room, [amon, belinda]) = server.game("rps", json!({}));
    let large = json!({"type": "throw", "hand": "rock", "padding": "x".repeat(50_000)});
    belinda.act(&room, "1", large.clone()).ok();
    belinda.act(&room, "1", large).refused(429, "rate_limited");
    (0..20).for_each(|_| drop(amon.act(&room, "1", throw("rock")).ok()));
}

#[test]
fn a_write_counts_once_more_for_each_five_of_the_writers_sockets_in_the_room() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--limit", "requests=60/0.001"]);
    let (room, [amon, belinda]) = server.game("rps", json!({}));
    let _sockets = Vec::from_iter((0..20).map(|_| belinda.follow(&room)));
    let accepted =
        |user: &User| (0..30).filter(|_| user.act(&room, "1", throw("rock")).status == 200).count();
    assert_eq!([accepted(&amon), accepted(&belinda)], [30, 7]);
}

#[test]
fn a_socket_that_pings_and_never_reads_is_no_longer_read() {
    let server = Server::start();
    let mut socket = server.guest("Amon").socket();
    let stream = socket.0.get_mut();
    stream.set_write_timeout(Some(Duration::from_secs(2))).unwrap();
    let ping = [&[0x89, 0x80 | 125, 0, 0, 0, 0][..], &[b'x'; 125]].concat();
    let megabyte = ping.repeat(8000);
    // The system's buffers take some, in each direction.
    assert!((0..64).any(|_| stream.write_all(&megabyte).is_err()));
}

#[test]
fn a_room_allows_500_hand_overs() {
    let server = Server::start();
    let (room, [amon, _]) = server.game("rps", json!({}));
    server.guest("Cyrus").watch(&room).ok();
    let hand_over = || amon.post(&room.path("/hand-over"), json!({"from": 1, "to": 2}));
    (0..500).for_each(|_| drop(hand_over().ok()));
    hand_over().refused(409, "too_many_hand_overs");
}

#[test]
fn a_word_list_has_a_stated_limit() {
    let folder = TempDir::new().unwrap();
    let [board, many, large] = ["board", "many", "large"].map(|name| folder.path().join(name));
    std::fs::write(&board, "abcdefgh\n".repeat(8)).unwrap();
    std::fs::write(&many, "word\n".repeat(500_001)).unwrap();
    std::fs::File::create(&large).unwrap().set_len(1 << 32).unwrap();
    for (list, refusal) in [(many, "a list may have 500,000"), (large, "a word list may have 32 MB")] {
        let output =
            parlor(&["fourplay", "score", board.to_str().unwrap(), "--words", list.to_str().unwrap()]);
        assert!(output.status.code() == Some(1) && text(&output.stderr).contains(refusal), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_refused_also_where_memory_is_short() {
    for limit in ["-d 100000", "-d 4000000"] {
        let data = TempDir::new().unwrap();
        let mut import = limited(limit);
        import.args(["import", "--data", data.path().to_str().unwrap(), "/dev/zero"]).stdin(Stdio::null());
        let output = import.output().unwrap();
        assert!(
            output.status.code() == Some(1) && text(&output.stderr).contains("line 1: it is too long"),
            "{output:?}"
        );
    }
}

#[test]
fn four_threads_keep_every_room_in_order_under_load() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--no-rate-limits", "--threads", "4"]);
    let url = format!("http://{}", server.address);
    let shape = ["--game", "holdem", "--rooms", "8", "--players", "6", "--spectators", "2", "--seconds", "2"];
    let output = parlor(&[&["load", "--url", &url, "--json"], &shape[..]].concat());
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["errors"] == 0 && report["moves"].as_u64().unwrap() > 16, "{report}");
    server.assert_verifies();
}
