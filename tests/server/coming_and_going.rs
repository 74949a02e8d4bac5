//! What an ordinary evening does to a room: removals, new phones, namesakes and rematches.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Room, Server, User, eventually, parlor, throw};

fn lobby(viewer: &User, room: &Room) -> Value {
    viewer.state(room)["lobby"].clone()
}

/// One field of every member.
fn column(viewer: &User, room: &Room, field: &str) -> Value {
    lobby(viewer, room)["members"].as_array().unwrap().iter().map(|member| member[field].clone()).collect()
}

fn say(user: &User, room: &Room, text: &str) {
    user.post(&room.path("/chat"), json!({"text": text})).ok();
}

/// As "Author: text".
fn chat(viewer: &User, room: &Room) -> Vec<String> {
    let (names, chat) = (column(viewer, room, "name"), viewer.get(&room.path("/chat")).ok());
    let line = |it: &Value| {
        format!("{}: {}", names[it["player"].as_u64().unwrap() as usize], it["text"]).replace('"', "")
    };
    chat["messages"].as_array().unwrap().iter().map(line).collect()
}

fn again_together(user: &User, room: &Room) -> Room {
    Room::from(user.post(&room.path("/again"), json!({"together": true})).ok())
}

fn matched(user: &User, game: &str) -> Room {
    Room::from(user.post("/match", json!({"game": game})).ok())
}

#[test]
fn a_removal_renews_the_link_and_the_code_only_when_asked() {
    let server = Server::start();
    let (room, [host, _, first, second]) = server.game("holdem", json!({}));
    let old_code = lobby(&host, &room)["code"].clone();
    host.post(&room.path("/remove"), json!({"player": 2})).ok();
    assert_eq!(lobby(&host, &room)["invite"], room.invite);
    first.join(&room).refused(403, "removed");

    let mut socket = second.follow(&room);
    host.post(&room.path("/remove"), json!({"player": 3, "renew": true})).ok();
    let now = lobby(&host, &room);
    let stranger = server.guest("Seat 3");
    stranger.join(&room).refused(403, "not_invited");
    stranger.post("/codes", json!({"code": old_code})).refused(404, "no_such_code");
    socket.until(|frame| {
        assert!(!frame.to_string().contains(now["invite"].as_str().unwrap()));
        frame["type"] == "error"
    });
    assert!(!json!(host.events(&room)).to_string().contains(now["invite"].as_str().unwrap()));
    stranger.join(&Room::from(stranger.post("/codes", json!({"code": now["code"]})).ok())).ok();
    server.assert_verifies();
}

#[test]
fn the_host_alone_locks_the_room_and_renews_its_link() {
    let server = Server::start();
    let (host, guest, newcomer) = (server.guest("Ana"), server.guest("Bo"), server.guest("Cy"));
    let room = host.open(json!({"game": "holdem", "listed": true}));
    guest.join(&room).ok();
    let lock = |user: &User, locked| user.post(&room.path("/lock"), json!({"locked": locked}));
    lock(&guest, true).refused(403, "not_host");
    guest.command(&room, "renew").refused(403, "not_host");

    lock(&host, true).ok();
    newcomer.join(&room).refused(403, "locked");
    newcomer.get(&room.path("/chat")).refused(403, "locked");
    assert_eq!(newcomer.get("/rooms").ok()["rooms"], json!([]));
    host.command(&room, "renew").ok();
    assert_ne!(lobby(&host, &room)["invite"], room.invite);
    guest.command(&room, "leave").ok();
    guest.join(&room).ok();
    lock(&host, false).ok();
    newcomer.join(&room).ok();
}

#[test]
fn a_guest_who_logs_out_leaves_their_rooms() {
    let server = Server::start();
    let (room, [host, guest, member]) = server.game("holdem", json!({}));
    member.post("/accounts", json!({"username": "member", "password": "long enough"})).ok();
    for user in [host, member] {
        user.post("/logout", json!({})).ok();
    }
    assert_eq!(column(&guest, &room, "seat"), json!([null, 1, 2]));
    assert_eq!(lobby(&guest, &room)["host"], 1);
}

#[test]
fn playing_again_never_leads_to_a_room_that_has_ended() {
    let server = Server::start();
    let (room, [a, b]) = server.game("rps", json!({}));
    a.command(&room, "end").ok();
    let deserted = Room::from(a.command(&room, "again").ok());
    a.command(&deserted, "leave").ok();

    let next = Room::from(b.command(&room, "again").ok());
    assert_eq!(b.join(&next).ok()["seat"], 0);
    assert_eq!(a.command(&room, "again").ok()["id"], next.id);
    assert_eq!(a.join(&next).ok()["seat"], 1);

    b.command(&next, "start").ok();
    b.command(&next, "end").ok();
    let third = again_together(&b, &next);
    assert_eq!(again_together(&a, &room).id, third.id);
    server.assert_verifies();
}

#[test]
fn someone_who_sat_a_game_out_and_asks_first_ends_up_with_the_others() {
    let server = Server::start();
    let (first, [a, b, absent]) = server.game("habitat", json!({}));
    a.command(&first, "end").ok();
    let second = again_together(&a, &first);
    b.join(&second).ok();
    a.command(&second, "start").ok();
    a.command(&second, "end").ok();

    let third = again_together(&absent, &first);
    assert_eq!(again_together(&a, &second).id, third.id);
    assert_eq!(absent.join(&third).ok()["seat"], 2);
    server.assert_verifies();
}

#[test]
fn a_host_who_has_logged_out_for_good_does_not_come_along() {
    let server = Server::start();
    let (room, [host, next_in_line, other]) = server.game("habitat", json!({}));
    host.command(&room, "end").ok();
    host.post("/logout", json!({})).ok();
    let next = again_together(&other, &room);
    assert_eq!(column(&other, &next, "name"), json!(["Seat 1", "Seat 2"]));
    next_in_line.join(&next).ok();
    next_in_line.command(&next, "start").ok();
}

#[test]
fn playing_again_keeps_the_seats_the_host_and_the_spectators() {
    let server = Server::start();
    let (room, [host, gone, late, keen]) = server.game("holdem", json!({"turn_seconds": 600}));
    let spectator = server.guest("Spectator");
    spectator.watch(&room).ok();
    gone.command(&room, "leave").ok();
    host.command(&room, "end").ok();
    eventually(|| {
        for player in [&host, &late, &keen] {
            player.act(&room, "last", json!({"type": "fold"}));
        }
        (host.state(&room)["status"] == "finished").then_some(())
    });

    let next = Room::from(spectator.command(&room, "again").ok());
    assert_eq!(column(&spectator, &next, "name"), json!(["Seat 0", "Seat 2", "Seat 3", "Spectator"]));
    assert_eq!(column(&spectator, &next, "seat"), json!([0, 2, 3, null]));
    assert_eq!(lobby(&spectator, &next)["host"], 0);
    assert_eq!(keen.join(&again_together(&keen, &room)).ok()["seat"], 3);

    host.command(&next, "start").ok();
    assert_eq!(column(&host, &next, "seat"), json!([0, null, 3, null]));
    assert_eq!(lobby(&late, &next)["members"][1]["displaced"], "absent");
    late.join(&next).ok();
    server.assert_verifies();
}

#[test]
fn whoever_is_removed_from_the_next_room_gets_one_of_their_own() {
    let server = Server::start();
    let (room, [a, b]) = server.game("rps", json!({}));
    a.command(&room, "end").ok();
    let next = again_together(&b, &room);
    a.post(&next.path("/remove"), json!({"player": 1, "renew": true})).ok();
    let own = again_together(&b, &room);
    assert_eq!(column(&b, &own, "name"), json!(["Seat 1"]));
    assert_eq!(again_together(&a, &room).id, next.id);
}

#[test]
fn strangers_have_no_power_over_each_other_and_are_matched_again() {
    let server = Server::start();
    let (first, second) = (server.guest("Ana"), server.guest("Bo"));
    for game in ["fourplay", "holdem", "rps"] {
        let room = matched(&first, game);
        assert_eq!(matched(&second, game).id, room.id);
        for (route, body) in [
            ("/remove", json!({"player": 1})),
            ("/end", json!({})),
            ("/bots", json!({})),
            ("/hand-over", json!({"from": 1, "to": 2})),
            ("/lock", json!({"locked": true})),
            ("/renew", json!({})),
        ] {
            first.post(&room.path(route), body).refused(403, "matched_room");
        }
    }
    let duel = matched(&first, "rps");
    second.command(&duel, "leave").ok();
    let next = again_together(&first, &duel);
    assert_eq!(matched(&server.guest("Cy"), "rps").id, next.id);
    server.assert_verifies();
}

#[test]
fn someone_who_steps_away_for_a_moment_is_still_matched() {
    let server = Server::start();
    let (x, y) = (server.guest("X"), server.guest("Y"));
    let rooms = ["fourplay", "rps"].map(|game| (game, matched(&x, game)));
    for (_, room) in &rooms {
        let mut socket = x.follow(room);
        socket.until(|update| update["lobby"]["members"][0]["presence"] == "here");
    }
    for (game, room) in &rooms {
        eventually(|| (column(&x, room, "presence") == json!(["away"])).then_some(()));
        assert_eq!(matched(&y, game).id, room.id);
    }
}

#[test]
fn everyone_gets_their_own_seat_in_a_fork() {
    let server = Server::start();
    let (room, players) = server.game::<3>("holdem", json!({"turn_seconds": 600}));
    players[0].command(&room, "end").ok();
    eventually(|| {
        players.iter().for_each(|player| drop(player.act(&room, "last", json!({"type": "fold"}))));
        (players[0].state(&room)["status"] == "finished").then_some(())
    });
    let at = players[0].state(&room)["seq"].clone();
    let fork = Room::from(players[1].post(&room.path("/forks"), json!({"at": at})).ok());
    assert_eq!(players[2].join(&fork).ok()["seat"], 2);
    assert_eq!(players[0].join(&fork).ok()["seat"], 0);

    let fork = Room::from(players[1].post(&room.path("/forks"), json!({"at": at})).ok());
    let substitute = server.guest("Substitute");
    assert_eq!(substitute.join(&fork).ok()["seat"], 0);
    assert_eq!(players[0].join(&fork).ok()["seat"], 0);
    assert_eq!(substitute.state(&fork)["seat"], 2);
    server.assert_verifies();
}

#[test]
fn a_chosen_seat_moves_only_someone_who_has_not_chosen_theirs() {
    let server = Server::start();
    let (a, b) = (server.guest("Ana"), server.guest("Bo"));
    let room = a.open(json!({"game": "rps"}));
    let choose =
        |user: &User, seat| user.post(&room.path("/join"), json!({"invite": room.invite, "seat": seat}));
    choose(&b, 2).refused(422, "no_such_seat");
    assert_eq!(choose(&b, 0).ok()["seat"], 0);
    choose(&a, 0).refused(409, "seat_taken");
    a.command(&room, "start").ok();
    choose(&b, 1).refused(409, "already_started");
    assert_eq!(column(&a, &room, "seat"), json!([1, 0]));
}

#[test]
fn the_past_keeps_its_authors_when_a_seat_changes_hands() {
    let server = Server::start();
    let (room, [host, ana]) = server.game("rps", json!({}));
    let dee = server.guest("Dee");
    dee.watch(&room).ok();
    say(&ana, &room, "I must go");
    say(&dee, &room, "I can play");
    let thrown_at = ana.act(&room, "1", throw("rock")).ok()["seq"].clone();
    host.post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).ok();
    say(&dee, &room, "Thanks");

    assert_eq!(chat(&host, &room), ["Seat 1: I must go", "Dee: I can play", "Dee: Thanks"]);
    let then = ana.get(&room.path(&format!("?at={thrown_at}"))).ok();
    assert_eq!(json!([then["seat"], then["view"]["hand"], then["lobby"]["you"]]), json!([1, "rock", 1]));
    assert!(json!(ana.events(&room)).to_string().contains("rock"));
}

#[test]
fn a_new_phone_gets_its_seat_back_once_the_host_confirms() {
    let server = Server::start();
    let (room, [host, old_phone]) = server.game("rps", json!({}));
    say(&old_phone, &room, "Low battery");
    old_phone.act(&room, "1", throw("rock")).ok();
    let new_phone = server.guest("Seat 1");
    let claim = || new_phone.post(&room.path("/claim"), json!({"invite": room.invite, "player": 1})).ok();
    assert_eq!(claim(), claim());
    assert_eq!(column(&host, &room, "claims"), json!([null, null, 1]));
    assert_eq!(new_phone.state(&room)["seat"], Value::Null);
    old_phone.post(&room.path("/decline"), json!({"player": 2})).refused(403, "not_host");
    host.post(&room.path("/decline"), json!({"player": 2})).ok();
    assert_eq!(column(&host, &room, "claims"), json!([null, null, null]));

    claim();
    say(&new_phone, &room, "It is me");
    host.post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).ok();
    let state = new_phone.state(&room);
    assert_eq!(
        json!([state["seat"], state["view"]["hand"], state["lobby"]["members"][1]["label"]]),
        json!([1, "rock", null])
    );
    let messages = new_phone.get(&room.path("/chat")).ok()["messages"].clone();
    assert_eq!(json!([messages[0]["player"], messages[1]["player"]]), json!([1, 1]));
    assert_eq!(column(&old_phone, &room, "displaced"), json!([null, null, "new_device"]));
    // Or a host could read anyone's old secrets from a second device.
    assert!(!json!(new_phone.events(&room)).to_string().contains("rock"));
    server.assert_verifies();
}

#[test]
fn namesakes_differ_in_the_room_and_afterwards() {
    let server = Server::start();
    let (first, second) = (server.guest("Sam"), server.guest("Sam"));
    let room = first.open(json!({"game": "rps"}));
    second.join(&room).ok();
    assert_eq!(column(&first, &room, "label"), json!([null, "Sam (2)"]));
    assert_eq!(column(&first, &room, "name"), json!(["Sam", "Sam"]));
    first.command(&room, "start").ok();
    first.command(&room, "end").ok();
    assert_eq!(first.get("/me/games").ok()["games"][0]["players"][1]["label"], "Sam (2)");

    let mut socket = first.follow(&room);
    second.post("/me/name", json!({"name": "Samira"})).ok();
    let update = socket.until(|update| update["lobby"]["members"][1]["name"] == "Samira");
    assert_eq!(update["lobby"]["members"][1]["label"], Value::Null);
}

#[test]
fn a_message_with_an_id_is_posted_once_and_direction_marks_are_dropped() {
    let server = Server::start();
    let (room, [host, guest]) = server.game("rps", json!({}));
    let post = |user: &User| {
        user.post(&room.path("/chat"), json!({"id": "1", "text": "\u{202a}555 0100\u{202c} \u{2068}Bo"})).ok()
    };
    assert_eq!(post(&host), post(&host));
    post(&guest);
    assert_eq!(chat(&host, &room), ["Seat 0: 555 0100 Bo", "Seat 1: 555 0100 Bo"]);
    host.act(&room, "1", throw("rock")).ok();
    assert_eq!(host.state(&room)["view"]["hand"], "rock");
    host.post(&room.path("/chat"), json!({"id": "1".repeat(65), "text": "a"})).refused(400, "malformed");
}

#[test]
fn all_of_a_users_rooms_can_be_reached() {
    let server = Server::start();
    let user = server.guest("Ana");
    let mut made = Vec::from_iter((0..103).map(|_| json!(user.open(json!({"game": "rps"})).id)));
    let first = user.get("/me/rooms").ok();
    assert_eq!(first["rooms"].as_array().unwrap().len(), 100);
    let second = user.get(&format!("/me/rooms?before={}", first["next"].as_str().unwrap())).ok();
    let listed = [&first, &second].into_iter().flat_map(|page| page["rooms"].as_array().unwrap());
    made.sort_by_key(|id| std::cmp::Reverse(id.to_string()));
    assert_eq!(Vec::from_iter(listed.map(|room| room["id"].clone())), made);
    assert_eq!(second["next"], Value::Null);
    assert!(user.fetch("/metrics").1.contains("parlor_rooms_awake 0"));
}

#[test]
fn bots_and_clocks_rest_while_nobody_is_there() {
    let server = Server::start();
    let person = server.guest("Ana");
    let rooms =
        [("holdem", json!({"turn_seconds": 1, "pause_seconds": 0})), ("habitat", json!({"turn_seconds": 1}))]
            .map(|(game, options)| {
                let room = person.open(json!({"game": game, "options": options}));
                (0..2).for_each(|_| drop(person.command(&room, "bots").ok()));
                person.command(&room, "start").ok();
                room
            });
    // From the store, since a request to the room would count as being there.
    let records = |room: &Room| parlor(&["replay", &server.store(), &room.id, "--steps", "--json"]).stdout;
    rooms.iter().for_each(|room| drop(person.follow(room).until(|update| update["lobby"].is_object())));
    let resting = rooms.each_ref().map(|room| {
        eventually(|| {
            Some(records(room)).filter(|steps| String::from_utf8_lossy(steps).contains("room.away"))
        });
        std::thread::sleep(Duration::from_millis(500));
        records(room)
    });
    std::thread::sleep(Duration::from_millis(2500));
    assert!(rooms.each_ref().map(records) == resting, "a deserted game played on");

    for room in &rooms {
        let seq = person.state(room)["seq"].clone();
        eventually(|| (person.state(room)["seq"] != seq).then_some(()));
    }
}
