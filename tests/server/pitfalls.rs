//! The tests that docs/pitfalls.md needs and no other file has.

use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Server, User, eventually};

#[test]
fn no_way_in_shows_a_card_a_seed_or_a_credential() {
    let server = Server::start();
    let (room, [amon, belinda]) = server.game("holdem", json!({"turn_seconds": 600, "pause_seconds": 600}));
    let cards = amon.state(&room)["view"]["seats"][0]["cards"].clone();
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let query = "SELECT body ->> '$.input.create.seed' FROM records WHERE seq = 1";
    let seed: String = database.query_row(query, [], |row| row.get(0)).unwrap();
    let user = amon.get("/me").ok()["id"].as_str().unwrap().to_owned();
    let mut secrets = vec![seed, amon.token.clone(), user];
    secrets.extend(cards.as_array().unwrap().iter().map(Value::to_string));
    assert!(secrets.len() == 5 && secrets[0].len() == 64);

    let (spectator, latecomer) = (server.guest("Spectator"), server.guest("Latecomer"));
    let mut seen =
        vec![spectator.watch(&room).body, latecomer.join(&room).body, amon.fetch("/metrics").1.into()];
    for other in [&belinda, &spectator, &latecomer] {
        let head = other.state(&room)["seq"].as_u64().unwrap();
        let moments = (1..=head).map(|seq| format!("?at={seq}"));
        let routes = moments.chain(["", "/events?after=0", "/chat", "/forks"].map(String::from));
        seen.extend(routes.map(|route| other.get(&room.path(&route)).body));
        seen.push(other.act(&room, "1", json!({"type": "raise", "to": 1})).body);
        let mut socket = other.socket();
        socket.send(json!({"type": "subscribe", "room": room.id, "after": 0}));
        seen.push(socket.next().unwrap());
    }

    // A hand is in the hand histories only once it is over. Each format has its own notation for cards.
    let turn = amon.state(&room)["view"]["turn"].as_u64().unwrap() as usize;
    [&amon, &belinda][turn].act(&room, "2", json!({"type": "fold"})).ok();
    let [first, second] = [0, 1].map(|index| cards[index].as_str().unwrap());
    for (report, his_cards, any_hand) in [
        ("hands.phhs", format!(" {first}{second}"), "d dh p1"),
        ("hands.txt", format!("[{first} {second}]"), "*** HOLE CARDS ***"),
        ("deals.json", cards.to_string(), "hand_started"),
    ] {
        let read = |user: &User| user.get(&room.path(&format!("/reports/{report}"))).ok();
        assert!(read(&amon).to_string().contains(&his_cards), "the search finds nothing in {report}");
        for other in [&belinda, &spectator, &latecomer] {
            let file = read(other);
            assert!(file.to_string().contains(any_hand) && !file.to_string().contains(&his_cards), "{file}");
            seen.push(file);
        }
    }
    let seen = json!(seen).to_string();
    assert!(seen.contains("hand_started"));
    secrets.iter().for_each(|secret| assert!(!seen.contains(secret), "{secret}"));
}

#[test]
fn a_socket_that_drops_while_it_logs_in_leaves_no_ghost() {
    let server = Server::start();
    let (room, [host, guest]) = server.game("rps", json!({}));
    let presence = || host.state(&room)["lobby"]["members"][1]["presence"].clone();
    for _ in 0..20 {
        guest.socket().send(json!({"type": "subscribe", "room": room.id}));
    }
    drop(guest.follow(&room));
    eventually(|| {
        (presence() == "away" && host.fetch("/metrics").1.contains("parlor_sockets 0")).then_some(())
    });
    let _back = guest.follow(&room);
    eventually(|| (presence() == "here").then_some(()));
}

#[test]
fn reconnecting_does_not_reset_a_clock() {
    let server = Server::start();
    let (room, players) = server.game::<2>("holdem", json!({"turn_seconds": 600}));
    let left = || players[0].state(&room)["timers"][0]["remaining_ms"].as_u64().unwrap();
    drop(players.each_ref().map(|player| player.follow(&room)));
    eventually(|| (players[0].state(&room)["lobby"]["members"][1]["presence"] == "away").then_some(()));
    let before = left();
    let _back = players.each_ref().map(|player| player.follow(&room));
    assert!(left() <= before && before < 599_000);
}

#[test]
fn every_test_that_the_page_names_exists() {
    fn sources(path: &Path) -> String {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
        }
    }
    let all = ["tests", "crates", "games", "e2e", "clients/typescript/test"]
        .map(|it| sources(Path::new(it)))
        .concat();
    let rows = include_str!("../../docs/pitfalls.md")
        .lines()
        .filter_map(|row| row.rsplit(" | ").next().filter(|_| row.starts_with("| ")));
    let names = Vec::from_iter(rows.flat_map(|tests| tests.split('`').skip(1).step_by(2)));
    assert!(names.len() > 30);
    for name in names {
        assert!(all.contains(&format!("fn {name}(")) || all.contains(&format!("(\"{name}\"")), "{name}");
    }
}
