use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Server, parlor, text, throw};

#[track_caller]
pub fn assert_fails(arguments: &[&str], code: i32, cause: &str) {
    let output = parlor(arguments);
    let said = text(&output.stdout) + &text(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{said}");
    assert!(said.contains(cause), "{said}");
}

#[test]
fn the_server_has_its_app_its_health_and_its_metrics() {
    let server = Server::start();
    let (room, [user, _]) = server.game("rps", json!({}));
    assert!(user.fetch("/").1.contains("<script type=\"module\""));
    assert_eq!(user.fetch(&format!("/r/{}", room.id)), user.fetch("/"));
    assert_eq!((user.fetch("/healthz").0, user.fetch("/assets/none.js").0), (200, 404));
    assert!(user.fetch("/metrics").1.contains("\nparlor_records_total 2\n"));
    assert!(user.post("/qr", json!({"text": "http://parlor.test/"})).ok().as_str().unwrap().contains("<svg"));
    let games = user.get("/games").ok()["games"].clone();
    assert_eq!(
        json!([games[0]["id"], games[0]["min_players"], games[0]["max_players"]]),
        json!(["holdem", 2, 10])
    );
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let server = Server::start();
    let spare = tempfile::TempDir::new().unwrap();
    let spare = spare.path().to_str().unwrap();
    let file = format!("{}/parlor.db", server.folder());
    assert_fails(
        &["serve", "--listen", "127.0.0.1:0", "--data", server.folder()],
        1,
        "another Parlor server",
    );
    assert_fails(&["serve", "--listen", &server.address, "--data", spare], 1, "cannot listen on");
    assert_fails(&["serve", "--listen", &server.address, "--data", spare], 1, "with --listen 127.0.0.1:PORT");
    assert_fails(&["serve", "--listen", "127.0.0.1:0", "--data", &file], 1, "cannot use the data folder");
    assert_fails(&["serve", "--listen", "127.0.0.1:0", "--data", spare, "--lan"], 1, "phones cannot reach");
    assert_fails(&["serve", "--listen", "4000"], 2, "HOST:PORT");
    assert_fails(&["serve", "--public-url", "example.org"], 2, "https://");
}

#[test]
fn replay_shows_what_a_seat_saw_beside_a_running_server() {
    let server = Server::start();
    let (room, [first, second]) = server.game("rps", json!({}));
    let at = first.act(&room, "1", throw("rock")).ok()["seq"].to_string();
    second.act(&room, "1", throw("paper")).ok();

    let replay = ["replay", "--data", server.folder(), &room.id, "--json", "--at"];
    let hand = |seat: &[&str]| {
        let output = parlor(&[&replay[..], &[&at], seat].concat());
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["hand"].clone()
    };
    assert_eq!(
        [hand(&["--seat", "0"]), hand(&["--seat", "1"]), hand(&[])],
        [json!("rock"), Value::Null, Value::Null]
    );
    assert_fails(&[&replay[..], &["99"]].concat(), 1, "no record 99");
    assert_fails(&[&replay[..], &["1", "--seat", "1"]].concat(), 1, "Nobody is in seat 1");
    assert_fails(&["replay", "--data", server.folder(), "nowhere"], 1, "no such room");
    assert_fails(&["verify", "--data", &format!("{}/none", server.folder())], 1, "no Parlor data");
}

#[test]
fn verify_finds_a_changed_record_and_skips_other_rules() {
    let server = Server::start();
    let (room, [first, _]) = server.game("rps", json!({}));
    first.act(&room, "1", throw("rock")).ok();
    let database = Connection::open(server.data.path().join("parlor.db")).unwrap();
    let tamper = |old, new| {
        database.execute("UPDATE records SET body = replace(body, ?, ?) WHERE seq = 4", [old, new]).unwrap()
    };

    tamper(r#""seat":0,"hand":"rock""#, r#""seat":0,"hand":"paper""#);
    assert_fails(&["verify", "--data", server.folder()], 1, "record 4 is damaged: its checksum is wrong");
    database.execute("UPDATE records SET body = json_remove(body, '$.sum')", []).unwrap();
    assert_fails(&["verify", "--data", server.folder()], 1, "record 4 is decided differently");
    tamper(r#""rules":1"#, r#""rules":0"#);
    assert_fails(&["verify", "--data", server.folder()], 0, "match: 3, skipped as of other rules: 1");
}
