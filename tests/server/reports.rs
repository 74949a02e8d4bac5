//! Reports on rooms with a long past, and reports that many ask for.

use serde_json::{Value, json};

use crate::harness::{Room, Server, User, eventually};

/// Each hand ends with a fold.
fn play_hands(room: &Room, players: [&User; 2], hands: usize) {
    for hand in 0..hands {
        let id = format!("{}-{hand}", players[0].state(room)["seq"]);
        eventually(|| players.iter().find(|it| it.act(room, &id, json!({"type": "fold"})).status == 200));
    }
}

#[test]
fn a_backlog_of_large_records_comes_in_small_frames() {
    let server = Server::start();
    let (room, [amon, belinda]) = server.game("holdem", json!({"pause_seconds": 0, "stack": 1_000_000}));
    play_hands(&room, [&amon, &belinda], 100);
    let mut socket = amon.socket();
    socket.send(json!({"type": "subscribe", "room": room.id, "after": 0}));
    let (mut frames, mut hands) = (0, 0);
    while hands < 101 {
        let frame = socket.next().unwrap();
        assert!(frame.to_string().len() < 220_000);
        for event in frame["events"].as_array().unwrap().iter().filter(|it| it["type"] == "hand_started") {
            hands += 1;
            assert_eq!(event["hand"], hands);
        }
        frames += 1;
    }
    assert!(frames >= 3, "{frames}");
}

#[test]
fn a_long_report_comes_in_parts_that_fit_together() {
    let server = Server::start();
    let (room, [amon, belinda]) = server.game("holdem", json!({"pause_seconds": 0, "turn_seconds": 600}));
    let cyrus = server.guest("Cyrus");
    cyrus.watch(&room).ok();
    play_hands(&room, [&amon, &belinda], 150);
    amon.post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).ok();
    play_hands(&room, [&amon, &cyrus], 150);
    let read = |name: &str| {
        let url = format!("http://{}/api/v1{}", server.address, room.path(&format!("/reports/{name}")));
        let response = ureq::get(url)
            .config()
            .proxy(None)
            .build()
            .header("authorization", format!("Bearer {}", amon.token))
            .call();
        response.unwrap().body_mut().read_to_string().unwrap()
    };

    let deals = read("deals.json");
    assert!(deals.len() > 1 << 20, "too short for three parts");
    assert!(parlor_holdem::Audit::of(&deals).unwrap().hands >= 300);
    let hands: toml::Table = read("hands.phhs").parse().unwrap();
    let opponents = Vec::from_iter((1..=300).map(|hand| {
        let players = hands[&hand.to_string()]["players"].as_array().unwrap();
        players.iter().map(|name| name.as_str().unwrap()).find(|name| *name != "Seat 0").unwrap()
    }));
    let held = opponents.iter().take_while(|name| **name == "Seat 1").count();
    assert!(
        (150..=151).contains(&held) && opponents[held..].iter().all(|name| *name == "Cyrus"),
        "{opponents:?}"
    );
    assert_eq!(read("hands.txt").matches("PokerStars Hand #").count(), 300);
}

#[test]
fn everyone_is_given_the_same_public_report() {
    let server = Server::start();
    let (room, players) = server.game::<2>("holdem", json!({"turn_seconds": 600, "pause_seconds": 600}));
    let chances = |user: &User| user.get(&room.path("/reports/chances.json")).ok();
    assert_eq!(chances(&players[0]), json!({"stages": []}));
    let turn = players[0].state(&room)["view"]["turn"].as_u64().unwrap() as usize;
    let legal: Vec<Value> = players[turn].state(&room)["legal"].as_array().unwrap().clone();
    let most = &legal.iter().find(|offer| offer["type"] == "raise").unwrap()["max"];
    players[turn].act(&room, "1", json!({"type": "raise", "to": most})).ok();
    players[1 - turn].act(&room, "2", json!({"type": "call"})).ok();
    let shown = eventually(|| Some(chances(&players[0])).filter(|it| it["stages"] != json!([])));
    assert_eq!(shown["stages"][0], chances(&players[1])["stages"][0]);
}
