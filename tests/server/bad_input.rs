use serde_json::json;
use tempfile::TempDir;
use tungstenite::Message;

use crate::harness::{Server, throw};

#[test]
fn malformed_requests_get_coded_errors_and_change_nothing() {
    let server = Server::start();
    let (room, [player, _]) = server.game("rps", json!({}));
    let before = player.state(&room);
    let post = |body: &str| player.try_send(&room.path("/actions"), Some(body)).unwrap();

    for body in
        ["{", "", "null", "[\"1\", {}]", "{\"id\": 1, \"action\": {}}", &"[".repeat(5000), "{} trailing"]
    {
        post(body).refused(400, "malformed");
    }
    assert!(post(r#"{"id": "1", "action": {}, "seen": -1}"#).refused(400, "malformed").contains("`seen`"));
    let deep = format!(
        r#"{{"id": "1", "action": {{"type": "throw", "x": {}{}}}}}"#,
        "[".repeat(20_000),
        "]".repeat(20_000)
    );
    post(&deep).refused(400, "malformed");
    post(&format!(r#"{{"id": "{}"}}"#, "x".repeat(3 << 20))).refused(413, "too_large");
    for action in
        [json!({"type": "dance"}), throw("lizard"), json!(null), json!("throw"), json!(["throw", "rock"])]
    {
        player.act(&room, "1", action).refused(422, "bad_action");
    }
    player.get(&room.path("?at=soon")).refused(400, "malformed");
    player.get("/rooms/%ff").refused(404, "no_such_room");
    player.get("/nothing").refused(404, "no_such_route");
    player.get("/guests").refused(405, "wrong_method");
    player.get("/connect").refused(400, "malformed");
    assert_eq!(
        player.get(&room.path(&format!("/events?after={}", u64::MAX))).ok(),
        json!({"records": [], "more": false})
    );
    assert_eq!(player.state(&room), before);
}

#[test]
fn bad_rooms_and_names_are_refused_with_their_cause() {
    let server = Server::start();
    let user = server.guest("<script>alert(1)</script>");
    assert_eq!(user.get("/me").ok()["name"], "<script>alert(1)</script>");
    user.post("/guests", json!({"name": " "})).refused(422, "bad_name");
    assert!(user.post("/rooms", json!({"game": "chess"})).refused(422, "no_such_game").contains("holdem"));
    for (game, options, cause) in [
        ("rps", json!({"rounds": 0}), "rounds"),
        ("rps", json!({"rounds": "three"}), "rounds"),
        ("rps", json!({"ruonds": 3}), "ruonds"),
        ("holdem", json!({"seats": 11}), "seats"),
        ("holdem", json!({"stack": u64::MAX}), "stack"),
    ] {
        let message =
            user.post("/rooms", json!({"game": game, "options": options})).refused(422, "bad_options");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_move_out_of_turn_or_out_of_range_is_forbidden() {
    let server = Server::start();
    let (room, players @ [_, _]) = server.game("holdem", json!({}));
    let before = players[0].state(&room);
    let turn = before["view"]["turn"].as_u64().unwrap() as usize;

    assert_eq!(players[1 - turn].act(&room, "1", json!({"type": "call"})).status, 403);
    for to in [0, 11, 1001, u64::MAX] {
        assert_eq!(players[turn].act(&room, "1", json!({"type": "raise", "to": to})).status, 403, "{to}");
    }
    for to in [json!(-5), json!(20.5), json!("20")] {
        players[turn].act(&room, "1", json!({"type": "raise", "to": to})).refused(422, "bad_action");
    }
    assert_eq!(players[0].state(&room)["view"], before["view"]);
}

#[test]
fn a_socket_outlives_bad_frames_and_a_room_outlives_an_oversized_one() {
    let server = Server::start();
    let (room, [player, other]) = server.game("rps", json!({}));
    let mut socket = player.follow(&room);
    for frame in [Message::text("{"), Message::binary(vec![1]), Message::text(r#"{"type": "dance"}"#)] {
        socket.0.send(frame).unwrap();
        assert_eq!(socket.error()["error"]["code"], "malformed");
    }
    for incomplete in [json!({"type": "act", "id": "x"}), json!({"type": "act", "id": "x", "room": 7})] {
        socket.send(incomplete);
        assert_eq!(socket.error()["id"], "x");
    }
    socket.send(json!({"type": "subscribe", "room": other.open(json!({"game": "rps"})).id}));
    assert_eq!(socket.error()["error"]["code"], "not_invited");
    socket.act(&room, "good", throw("rock"));
    socket.until(|frame| frame["type"] == "ack");

    socket.act(&room, &"x".repeat(70_000), throw("rock"));
    assert_eq!(socket.error()["error"]["code"], "too_large");
    assert_eq!(socket.next(), Err(1009));
    other.act(&room, "1", throw("rock")).ok();
    assert_eq!(other.state(&room)["view"]["round"], 2);
}

#[test]
fn the_default_limits_admit_a_party_and_stop_a_flood() {
    let server = Server::start_with(TempDir::new().unwrap(), &[]);
    let party = Vec::from_iter((0..40).map(|_| server.guest("Guest")));
    let flood = std::iter::repeat_with(|| party[0].post("/rooms", json!({"game": "rps"})));
    flood.take(100).find(|reply| reply.status != 200).unwrap().refused(429, "rate_limited");
    party[1].open(json!({"game": "rps"}));
}
