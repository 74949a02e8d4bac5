use serde_json::{Value, json};

use crate::harness::{Room, Server, User, eventually, throw};

fn presence(viewer: &User, room: &Room, player: usize) -> Value {
    viewer.state(room)["lobby"]["members"][player]["presence"].clone()
}

#[test]
fn a_room_goes_from_waiting_to_finished() {
    let server = Server::start();
    let (host, guest) = (server.guest("Amon"), server.guest("Amon"));
    let room = host.open(json!({"game": "rps", "options": {"rounds": 1}}));
    let state = host.state(&room);
    assert_eq!(
        json!([state["status"], state["seat"], state["view"], state["legal"]]),
        json!(["waiting", 0, null, []])
    );

    host.command(&room, "start").refused(409, "too_few_players");
    host.act(&room, "early", throw("rock")).refused(409, "not_started");
    assert_eq!([guest.join(&room).ok(), guest.join(&room).ok()], [json!({"seat": 1}), json!({"seat": 1})]);
    server.guest("Late").join(&room).refused(409, "room_full");
    guest.command(&room, "start").refused(403, "not_host");
    host.command(&room, "start").ok();
    host.command(&room, "start").refused(409, "already_started");

    host.act(&room, "1", throw("rock")).ok();
    guest.act(&room, "1", throw("paper")).ok();
    guest.command(&room, "leave").ok();
    let state = guest.state(&room);
    assert_eq!(json!([state["status"], state["seat"], state["legal"]]), json!(["finished", 1, []]));
    assert_eq!(json!([state["view"]["scores"], state["lobby"]["winners"]]), json!([[0, 1], [1]]));
    host.act(&room, "2", throw("rock")).refused(409, "finished");
    server.assert_verifies();
}

#[test]
fn any_number_of_joins_at_once_fill_exactly_the_free_seats() {
    let server = Server::start();
    let room = server.guest("Host").open(json!({"game": "holdem", "options": {"seats": 6}}));
    let guests = Vec::from_iter((0..30).map(|_| server.guest("Guest")));
    let replies: Vec<_> = std::thread::scope(|scope| {
        let joins = Vec::from_iter(guests.iter().map(|guest| scope.spawn(|| guest.join(&room))));
        joins.into_iter().map(|join| join.join().unwrap()).collect()
    });
    let mut seats = Vec::from_iter(replies.iter().filter_map(|reply| reply.body["seat"].as_u64()));
    seats.sort_unstable();
    assert_eq!(seats, [1, 2, 3, 4, 5]);
    assert_eq!(replies.iter().filter(|reply| reply.status == 409).count(), 25);
}

#[test]
fn each_route_knows_a_stranger_a_spectator_and_a_removed_player() {
    let server = Server::start();
    let (room, [host, _, removed]) = server.game("holdem", json!({}));
    let (stranger, spectator) = (server.guest("Stranger"), server.guest("Spectator"));
    spectator.watch(&room).ok();
    host.post(&room.path("/remove"), json!({"player": 2})).ok();

    let routes = [
        ("", None, 200),
        ("?at=2", None, 200),
        ("/events?after=0", None, 200),
        ("/chat", None, 200),
        ("/chat", Some(json!({"text": "hello"})), 200),
        ("/preview", Some(json!({"invite": "guess"})), 200),
        ("/watch", Some(json!({"invite": ""})), 200),
        ("/show", Some(json!({"invite": ""})), 409),
        ("/actions", Some(json!({"id": "1", "action": {"type": "fold"}})), 403),
        ("/start", Some(json!({})), 403),
        ("/end", Some(json!({})), 403),
        ("/bots", Some(json!({})), 403),
        ("/remove", Some(json!({"player": 1})), 403),
        ("/hand-over", Some(json!({"from": 1, "to": 3})), 403),
        ("/lock", Some(json!({"locked": true})), 403),
        ("/renew", Some(json!({})), 403),
        ("/claim", Some(json!({"player": 1})), 200),
        ("/decline", Some(json!({"player": 1})), 403),
        ("/again", Some(json!({})), 409),
        ("/reports/ledger.csv", None, 200),
        ("/forks", None, 200),
        ("/forks", Some(json!({"at": 4})), 409),
        ("/co-hosts", Some(json!({"player": 1, "co_host": true})), 403),
        ("/move", Some(json!({"seat": 5})), 403),
        ("/wait", Some(json!({"waiting": false})), 200),
        ("/join", Some(json!({})), 200),
        ("/stand", Some(json!({})), 200),
        ("/leave", Some(json!({})), 200),
    ];
    for (path, methods) in host.get("/openapi.json").ok()["paths"].as_object().unwrap() {
        let Some(rest) = path.strip_prefix("/api/v1/rooms/{room}") else { continue };
        for method in methods.as_object().unwrap().keys() {
            let is_it = |route: &str| route.split('?').next() == Some(&rest.replace("{name}", "ledger.csv"));
            let is_tested =
                routes.iter().any(|(route, body, _)| is_it(route) && body.is_some() == (method == "post"));
            assert!(is_tested, "{method} {path}");
        }
    }
    for (route, body, for_spectator) in routes {
        let send = |user: &User| {
            user.try_send(&room.path(route), body.as_ref().map(Value::to_string).as_deref()).unwrap()
        };
        send(&stranger).refused(403, "not_invited");
        send(&removed).refused(403, "removed");
        assert_eq!(send(&spectator).status, for_spectator, "{route}");
        assert_eq!(
            send(&server.user("no token")).status,
            if route == "/preview" { 403 } else { 401 },
            "{route}"
        );
    }
    removed.join(&room).refused(403, "removed");
    host.get("/rooms/nowhere").refused(404, "no_such_room");
}

#[test]
fn a_removed_players_socket_hears_no_more() {
    let server = Server::start();
    let (room, [host, _, removed]) = server.game("holdem", json!({}));
    let mut socket = removed.follow(&room);
    host.post(&room.path("/remove"), json!({"player": 2})).ok();
    assert_eq!(socket.error()["error"]["code"], "removed");

    host.post(&room.path("/chat"), json!({"text": "gone"})).ok();
    socket.send(json!({"type": "ping"}));
    assert_eq!(socket.next(), Ok(json!({"type": "pong"})));
}

#[test]
fn the_lists_and_the_code_follow_the_room() {
    let server = Server::start();
    let (host, guest) = (server.guest("Amon"), server.guest("Belinda"));
    let private = host.open(json!({"game": "rps"}));
    let room = host.open(json!({"game": "rps", "listed": true}));
    let code = host.state(&room)["lobby"]["code"].as_str().unwrap().to_lowercase();
    let by_code = || guest.post("/codes", json!({"code": format!(" {}-{}", &code[..3], &code[3..])}));
    let ids = |user: &User, path| {
        Vec::from_iter(user.get(path).ok()["rooms"].as_array().unwrap().iter().map(|room| room["id"].clone()))
    };

    assert_eq!(by_code().ok(), json!({"id": room.id, "invite": room.invite}));
    assert_eq!(
        json!([guest.state(&room)["seat"], guest.state(&room)["lobby"]["invite"]]),
        json!([null, null])
    );
    guest.command(&room, "join").ok();
    host.command(&room, "leave").ok();
    let listed = guest.get("/rooms").ok()["rooms"].clone();
    assert_eq!(json!([listed[0]["host"], listed[0]["players"], listed[1]]), json!(["Belinda", 1, null]));
    assert_eq!(
        (ids(&host, "/me/rooms"), ids(&guest, "/me/rooms")),
        (vec![json!(private.id)], vec![json!(room.id)])
    );

    guest.command(&room, "end").ok();
    assert!(ids(&guest, "/rooms").is_empty() && ids(&guest, "/me/rooms").is_empty());
    by_code().refused(404, "no_such_code");
}

#[test]
fn presence_counts_sockets_and_nobody_is_here_after_a_crash() {
    let mut server = Server::start();
    let (room, [host, guest]) = server.game("rps", json!({}));
    let (old, mut new) = (guest.follow(&room), guest.follow(&room));
    drop(old);
    drop(host.follow(&room));
    // The host's absence is noticed after the old socket's would have been.
    new.until(|update| {
        update["events"].as_array().unwrap().contains(&json!({"type": "room.away", "player": 0}))
    });
    assert_eq!([presence(&host, &room, 0), presence(&host, &room, 1)], ["away", "here"]);

    server.kill();
    server.revive();
    let host = server.user(&host.token);
    eventually(|| (presence(&host, &room, 1) == "away").then_some(()));
    server.assert_verifies();
}

#[test]
fn chat_stays_text_and_stays_out_of_the_log() {
    let server = Server::start();
    let (room, [host, guest]) = server.game("rps", json!({}));
    let markup = "<img src=x onerror=alert(1)> '); DROP TABLE records; --";
    host.post(&room.path("/chat"), json!({"text": markup})).ok();
    guest.post(&room.path("/chat"), json!({"text": "two\nlines"})).ok();
    host.post(&room.path("/chat"), json!({"text": "x".repeat(501)})).refused(422, "bad_message");

    let messages = guest.get(&room.path("/chat")).ok()["messages"].clone();
    assert_eq!(
        json!([messages[0]["text"], messages[1]["text"], messages[1]["player"]]),
        json!([markup, "two lines", 1])
    );
    assert_eq!(guest.events(&room).last(), Some(&json!({"type": "room.said", "player": 1})));
}

#[test]
fn a_bot_plays_and_comes_along_to_the_next_game() {
    let server = Server::start();
    let (host, spectator) = (server.guest("Amon"), server.guest("Belinda"));
    let room = host.open(json!({"game": "rps", "options": {"rounds": 1}}));
    spectator.watch(&room).ok();
    host.post(&room.path("/bots"), json!({"kind": "psychic"})).refused(422, "no_such_bot");
    host.command(&room, "bots").ok();
    host.command(&room, "start").ok();
    host.act(&room, "1", throw("rock")).ok();
    eventually(|| (host.state(&room)["status"] == "finished").then_some(()));

    let next = host.command(&room, "again").ok();
    assert_eq!(spectator.command(&room, "again").ok(), next);
    let lobby = host.state(&Room::from(next))["lobby"].clone();
    assert_eq!(json!([lobby["options"], lobby["members"][1]["bot"]]), json!([{"rounds": 1}, "random"]));
    server.assert_verifies();
}

#[test]
fn a_seat_handed_over_brings_its_present_but_not_its_past() {
    let server = Server::start();
    let (room, [host, old_phone]) = server.game("rps", json!({}));
    let new_phone = server.guest("New phone");
    new_phone.watch(&room).ok();
    let thrown_at = old_phone.act(&room, "1", throw("rock")).ok()["seq"].clone();
    host.post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).ok();

    assert_eq!(
        json!([new_phone.state(&room)["seat"], new_phone.state(&room)["view"]["hand"]]),
        json!([1, "rock"])
    );
    assert_eq!(
        json!([old_phone.state(&room)["seat"], old_phone.state(&room)["view"]["hand"]]),
        json!([null, null])
    );
    assert_eq!(new_phone.get(&room.path(&format!("?at={thrown_at}"))).ok()["view"]["hand"], Value::Null);
    assert!(!json!(new_phone.events(&room)).to_string().contains("rock"));
    assert_eq!(new_phone.get("/me/rooms").ok()["rooms"][0]["id"], room.id);
}
