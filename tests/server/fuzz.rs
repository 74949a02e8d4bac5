//! Sends mutants of every kind of message. Each must be answered without a server error, and no room may stop.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;

use crate::harness::{Server, parlor, throw};

#[test]
fn socket_frames() {
    let server = Server::start();
    let (room, [player, _]) = server.game("rps", json!({}));
    let samples = [
        json!({"type": "subscribe", "room": room.id, "after": 1}),
        json!({"type": "act", "room": room.id, "id": "a1", "action": throw("rock"), "seen": 3}),
        json!({"type": "unsubscribe", "room": room.id}),
    ];
    let mut socket = player.socket();
    parlor_fuzz::text(&samples.map(|frame| frame.to_string()), 1000, |text| {
        socket.0.send(Message::text(text)).unwrap();
        // The answer to this frame shows that the server has read the mutant.
        socket.send(json!({"type": "last", "id": "last"}));
        let mut is_accepted = true;
        loop {
            match socket.next() {
                Ok(frame) if frame["id"] == "last" => return is_accepted,
                Ok(frame) if frame["type"] == "error" => {
                    assert_is_a_refusal(frame["status"].as_u64().unwrap(), &frame);
                    is_accepted = false;
                }
                Ok(_) => {}
                Err(code) => {
                    assert!(matches!(code, 1007..=1009), "closed with {code}");
                    socket = player.socket();
                    return false;
                }
            }
        }
    });
    player.state(&room);
}

#[test]
fn request_bodies() {
    let server = Server::start();
    let (room, [host, _]) = server.game("holdem", json!({"seats": 10, "turn_seconds": 600}));
    let blinds = json!({"type": "set_blinds", "big_blind": 20, "small_blind": 10});
    for (path, sample) in [
        ("/guests".to_owned(), json!({"name": "Amon 2"})),
        ("/rooms".to_owned(), json!({"game": "rps", "options": {"rounds": 3}, "listed": true})),
        (room.path("/join"), json!({"invite": room.invite})),
        (room.path("/chat"), json!({"text": "Good luck, 2"})),
        (room.path("/actions"), json!({"id": "a1", "action": blinds})),
    ] {
        parlor_fuzz::text(&[sample.to_string()], 150, |text| {
            let reply = host.try_send(&path, Some(text)).unwrap();
            if reply.status != 200 {
                assert_is_a_refusal(reply.status.into(), &reply.body);
            }
            reply.status == 200
        });
    }
    server.assert_verifies();
}

#[test]
fn imports() {
    let sound = fs::read_to_string("tests/fixtures/export-1.jsonl").unwrap();
    // An export of the same data differs only in the format that its first line names.
    let again = sound.replacen(r#""version":1"#, r#""version":2"#, 1);
    parlor_fuzz::checksummed(&[&sound], 40, |file| {
        let data = TempDir::new().unwrap();
        let (folder, path) = (data.path().to_str().unwrap(), data.path().join("export.jsonl"));
        fs::write(&path, file).unwrap();
        let status = parlor(&["import", "--data", folder, path.to_str().unwrap()]).status;
        assert!(matches!(status.code(), Some(0 | 1)), "{status}");
        let is_whole = || parlor(&["export", "--data", folder, "-"]).stdout == again.as_bytes();
        assert!(!status.success() || is_whole(), "a changed file was imported");
        status.success()
    });
}

fn assert_is_a_refusal(status: u64, body: &Value) {
    let code = body["error"]["code"].as_str();
    assert!(
        (400..500).contains(&status) && code.is_some_and(|code| code != "room_stopped"),
        "{status} {body}"
    );
}
