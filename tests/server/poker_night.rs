//! Hosts without a seat, co-hosts, the waiting list, and tournaments on several tables.

use parlor_patch::Patcher;
use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::{Room, Server, User};

fn id(user: &User, room: &Room) -> Value {
    user.state(room)["lobby"]["you"].clone()
}

fn is_offered(user: &User, room: &Room, kind: &str) -> bool {
    user.state(room)["legal"].as_array().unwrap().iter().any(|offer| offer["type"] == kind)
}

fn is_on_turn(state: &Value) -> bool {
    state["legal"][0]["type"] == "fold"
}

#[test]
fn a_host_runs_the_game_without_a_seat_and_names_a_co_host() {
    let mut server = Server::start();
    let (room, [host, ann, bob]) = server.game("holdem", json!({"approvals": true, "turn_seconds": 600}));
    host.command(&room, "stand").ok();
    let late = server.guest("Late");
    late.watch(&room).ok();
    late.act(&room, "1", json!({"type": "pause"})).refused(403, "not_seated");
    late.join(&room).ok();
    let approval = json!({"type": "approve", "player": id(&late, &room)});
    ann.act(&room, "1", approval.clone()).refused(403, "not_host");
    host.act(&room, "1", approval).ok();
    host.act(&room, "2", json!({"type": "fold"})).refused(403, "not_seated");

    let name = |by: &User, user: &User| {
        by.post(&room.path("/co-hosts"), json!({"player": id(user, &room), "co_host": true}))
    };
    name(&host, &ann).ok();
    name(&ann, &bob).refused(403, "not_host");
    ann.post(&room.path("/remove"), json!({"player": id(&host, &room)})).refused(403, "not_host");
    server.kill();
    server.revive();
    assert!(
        is_offered(&ann, &room, "pause")
            && is_offered(&host, &room, "pause")
            && !is_offered(&bob, &room, "pause")
    );
    assert_eq!(
        (&host.state(&room)["seat"], &host.state(&room)["lobby"]["host"]),
        (&Value::Null, &id(&host, &room))
    );
    for player in [&ann, &bob, &late] {
        player.command(&room, "leave").ok();
    }
    assert_eq!(host.state(&room)["status"], "playing");
    ann.join(&room).ok();
    assert!(!is_offered(&ann, &room, "pause"), "a co-host who leaves is one no longer");
    server.assert_verifies();
}

#[test]
fn a_free_seat_goes_to_the_first_who_waits() {
    let server = Server::start();
    let (room, [host, leaver]) = server.game("holdem", json!({"seats": 2, "turn_seconds": 600}));
    let [first, second, stranger] = ["First", "Second", "Stranger"].map(|name| server.guest(name));
    let wait = |user: &User| user.post(&room.path("/wait"), json!({"waiting": true}));
    wait(&stranger).refused(403, "not_invited");
    for user in [&first, &second, &first] {
        user.watch(&room).ok();
        wait(user).ok();
    }
    assert_eq!(host.state(&room)["lobby"]["waiting"], json!([id(&first, &room), id(&second, &room)]));
    leaver.command(&room, "leave").ok();
    stranger.join(&room).refused(409, "room_full");
    let state = first.state(&room);
    assert_eq!((&state["seat"], &state["lobby"]["waiting"]), (&json!(1), &json!([id(&second, &room)])));
    server.assert_verifies();
}

#[test]
fn a_player_changes_seats_only_where_the_game_allows_it() {
    let server = Server::start();
    let (room, users) = server.game::<2>("holdem", json!({"pause_seconds": 600}));
    let change = |room: &Room, user: &User, seat: u8| user.post(&room.path("/move"), json!({"seat": seat}));
    change(&room, &users[0], 4).refused(409, "in_hand");
    users
        .iter()
        .find(|user| is_on_turn(&user.state(&room)))
        .unwrap()
        .act(&room, "1", json!({"type": "fold"}))
        .ok();
    change(&room, &users[0], 1).refused(409, "seat_taken");
    change(&room, &users[0], 10).refused(422, "no_such_seat");
    assert_eq!(change(&room, &users[0], 4).ok(), change(&room, &users[0], 4).ok());
    let state = users[0].state(&room);
    assert_eq!((&state["seat"], &state["view"]["seats"][4]["player"]), (&json!(4), &id(&users[0], &room)));
    let (room, users) = server.game::<3>("habitat", json!({}));
    change(&room, &users[0], 4).refused(409, "already_started");
    server.assert_verifies();
}

#[test]
fn a_move_reaches_only_its_own_table() {
    let server = Server::start();
    let (room, users) =
        server.game::<6>("holdem", json!({"seats": 3, "tables": 2, "turn_seconds": 600, "tournament": {}}));
    let on_turn_at = |table: u8| {
        let is_it = |state: Value| is_on_turn(&state) && state["view"]["table"] == table;
        users.iter().find(|user| is_it(user.state(&room))).unwrap()
    };
    let (near, far, watcher) = (on_turn_at(1), on_turn_at(2), server.guest("Watcher"));
    watcher.watch(&room).ok();
    assert_eq!(
        (&watcher.state(&room)["view"]["table"], &watcher.state(&room)["view"]["seats"]),
        (&Value::Null, &json!([]))
    );
    watcher.act(&room, "1", json!({"type": "watch", "table": 2})).ok();
    let mut sockets = [far, &watcher].map(|user| user.follow(&room));
    let here = |update: &Value| {
        update["lobby"]["members"]
            .as_array()
            .is_some_and(|all| all.iter().filter(|it| it["presence"] == "here").count() == 2)
    };
    sockets.iter_mut().for_each(|socket| drop(socket.until(here)));

    near.act(&room, "1", json!({"type": "call"})).ok();
    let seq = far.act(&room, "1", json!({"type": "call"})).ok()["seq"].clone();
    for socket in &mut sockets {
        let update = socket.next().unwrap();
        assert_eq!((&update["seq"], &update["view"]["table"]), (&seq, &json!(2)));
        let tables = Vec::from_iter(
            update["timers"].as_array().unwrap().iter().map(|it| it["timer"]["table"].clone()),
        );
        assert_eq!(tables, [Value::Null, json!(2)]);
    }
    let seats = watcher.state(&room)["view"]["seats"].clone();
    assert!(seats.as_array().unwrap().iter().all(|seat| seat["stack"].is_u64() && seat["cards"].is_null()));
}

#[test]
fn patches_follow_a_player_from_table_to_table_to_the_end() {
    let server = Server::start();
    let options = json!({"seats": 3, "tables": 3, "stack": 20, "pause_seconds": 0, "tournament": {"prizes": [50, 30, 20]}});
    let (room, users) = server.game::<8>("holdem", options);
    let subscribe = |user: &User| {
        let mut socket = user.socket();
        socket.send(json!({"type": "subscribe", "room": room.id, "after": 0, "patches": true}));
        socket
    };
    let mut sockets = users.each_ref().map(subscribe);
    for round in 0.. {
        // The server closes a socket that is silent for a minute, and these are read only at the end.
        sockets.iter_mut().for_each(|socket| socket.0.send(Message::Pong(Vec::new().into())).unwrap());
        let states = users.each_ref().map(|user| user.state(&room));
        if states[0]["status"] == "finished" {
            break;
        }
        for (user, state) in users.iter().zip(&states).filter(|(_, state)| is_on_turn(state)) {
            user.act(&room, &round.to_string(), state["legal"][1].clone()).ok();
        }
    }
    for (user, socket) in users.iter().zip(&mut sockets) {
        let (mut patcher, mut events, end) = (Patcher::default(), Vec::new(), user.state(&room));
        let last = loop {
            let update = patcher.take(socket.next().unwrap()).unwrap().clone();
            events.extend(update["events"].as_array().unwrap().iter().cloned());
            if update["seq"] == end["seq"] {
                break update;
            }
        };
        assert_eq!((&last["view"], events), (&end["view"], user.events(&room)));
        assert_eq!(last["view"]["standings"][0]["place"], 1);
    }
    server.assert_verifies();
}
