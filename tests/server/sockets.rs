use std::net::TcpStream;
use std::time::Duration;

use parlor_gateway::GatewayConfig;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;

use crate::harness::{Room, Server, Socket, throw};

/// Collects events until the update for `head`, or until the socket closes. Gives the last seq too.
fn read_events(socket: &mut Socket, head: &Value, events: &mut Vec<Value>) -> (Value, Option<u16>) {
    let mut seq = Value::Null;
    while seq.as_u64() < head.as_u64() {
        match socket.next() {
            Ok(update) => {
                events.extend_from_slice(update["events"].as_array().unwrap());
                seq = update["seq"].clone();
            }
            Err(code) => return (seq, Some(code)),
        }
    }
    (seq, None)
}

fn subscribe(socket: &mut Socket, room: &Room, after: &Value) {
    socket.send(json!({"type": "subscribe", "room": room.id, "after": after}));
}

#[test]
fn simultaneous_moves_both_apply_and_are_acknowledged() {
    let server = Server::start();
    let (room, players @ [_, _]) = server.game("rps", json!({}));
    let mut sockets = players.each_ref().map(|player| player.follow(&room));
    sockets[0].act(&room, "mine", throw("rock"));
    sockets[1].act(&room, "mine", throw("paper"));
    for socket in &mut sockets {
        assert_eq!(socket.until(|frame| frame["type"] == "ack")["id"], "mine");
        let update = socket.until(|frame| frame["view"]["round"] == 2);
        assert_eq!((&update["view"]["scores"], &update["legal"][0]), (&json!([0, 1]), &throw("rock")));
    }
}

#[test]
fn a_long_backlog_is_resumed_with_nothing_missed_or_repeated() {
    let server = Server::start();
    let (room, players @ [_, _]) = server.game("rps", json!({"rounds": 1000}));
    let mut sockets = players.each_ref().map(|player| player.socket());
    for turn in 0..1200 {
        sockets[turn % 2].act(&room, &turn.to_string(), throw(["rock", "paper", "scissors"][turn % 3]));
        assert_eq!(sockets[turn % 2].next().unwrap()["type"], "ack");
    }
    let (head, expected) = (players[0].state(&room)["seq"].clone(), players[0].events(&room));

    let mut events = Vec::new();
    subscribe(&mut sockets[0], &room, &json!(0));
    sockets[0].send(json!({"type": "ping"}));
    read_events(&mut sockets[0], &head, &mut events);
    assert_eq!(events, expected, "all of it comes before the pong");
    sockets[0].until(|frame| frame["type"] == "pong");
    assert_eq!(players[0].get(&room.path("?at=1103")).ok()["view"]["round"], 551, "past a snapshot");
}

#[test]
fn a_slow_reader_is_dropped_without_holding_up_the_room_and_resumes() {
    let server = Server::start();
    let (room, [slow, _]) = server.game("rps", json!({}));
    // Long lists of members make large updates, which fill the kernel's buffers soon.
    let crowd = Vec::from_iter((0..150).map(|_| server.guest(&"🂡".repeat(40))));
    let mut socket = slow.socket();
    subscribe(&mut socket, &room, &json!(0));
    for spectator in crowd.iter().cycle().take(600) {
        spectator.watch(&room).ok();
        spectator.command(&room, "leave").ok();
    }
    let (head, expected) = (slow.state(&room)["seq"].clone(), slow.events(&room));

    let mut events = Vec::new();
    let (reached, closed) = read_events(&mut socket, &head, &mut events);
    // On a slow machine the write times out before the queue fills, and then there is no farewell.
    assert!(matches!(closed, Some(1013 | 1006)), "{closed:?}");
    let mut socket = slow.socket();
    subscribe(&mut socket, &room, &reached);
    read_events(&mut socket, &head, &mut events);
    assert_eq!(events[..expected.len()], expected);
}

#[test]
fn a_socket_that_fails_to_log_in_gets_an_error_and_nothing_after_it() {
    let server = Server::start();
    let (room, [_, _]) = server.game("rps", json!({}));
    for first in
        [json!({"type": "hello", "token": "wrong"}), json!({"type": "subscribe", "room": room.id}), json!(7)]
    {
        let mut socket = Socket::open(&server.address);
        socket.send(first);
        subscribe(&mut socket, &room, &json!(0));
        assert_eq!(socket.next().unwrap()["status"], 401);
        assert_eq!(socket.next(), Err(1008));
    }
}

#[test]
fn a_malformed_subscription_is_refused_under_its_rooms_name() {
    let server = Server::start();
    let (room, [player, _]) = server.game("rps", json!({}));
    let mut socket = player.socket();
    subscribe(&mut socket, &room, &json!(-1));
    let error = socket.error();
    assert_eq!((&error["status"], &error["room"]), (&json!(400), &json!(room.id)));
}

#[cfg(unix)]
#[test]
fn a_low_default_limit_on_open_files_does_not_turn_sockets_away() {
    let server = Server::start_with_file_limit(32);
    let (room, [player, _]) = server.game("rps", json!({}));
    let _sockets = Vec::from_iter((0..64).map(|_| player.follow(&room)));
    assert_eq!(player.state(&room)["status"], "playing");
}

#[test]
fn only_this_servers_own_pages_may_connect() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--public-url", "https://games.example.org/"]);
    let connects = |origin: &str| {
        let mut request = format!("ws://{}/api/v1/connect", server.address).into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::client(request, TcpStream::connect(&server.address).unwrap()).is_ok()
    };
    assert!(connects(&format!("http://{}", server.address)) && connects("https://games.example.org"));
    assert!(
        !connects("https://games.example.org.other.example")
            && !connects("http://127.0.0.1:1")
            && !connects("null")
    );
    assert_eq!(server.user("").get("/server").ok()["public_url"], "https://games.example.org");
}

/// A gateway in this process, for timings that no flag sets. Gives its address.
async fn gateway(config: GatewayConfig) -> (String, TempDir) {
    let folder = TempDir::new().unwrap();
    let log = std::sync::Arc::new(parlor_log::SqliteLog::open(folder.path()).unwrap());
    let archive = parlor_host::Archive::new(log, Default::default());
    let host = parlor_host::Host::start(archive.clone(), Default::default());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(parlor_gateway::serve(listener, host, archive, config, std::future::pending::<()>()));
    (address, folder)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_late_hello_is_not_taken_for_a_bad_token() {
    let (address, _folder) =
        gateway(GatewayConfig { hello_timeout: Duration::from_millis(50), ..Default::default() }).await;
    assert_eq!(Socket::open(&address).next(), Err(1013));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_silent_socket_is_pinged_and_then_closed() {
    let (address, _folder) =
        gateway(GatewayConfig { heartbeat: Duration::from_millis(100), ..Default::default() }).await;
    let guest = crate::harness::User::at(&address, "").post("/guests", json!({"name": "Amon"})).ok();
    let mut socket = crate::harness::User::at(&address, guest["token"].as_str().unwrap()).socket();
    // Reading below the WebSocket library sends no pongs.
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(socket.0.get_mut(), &mut bytes).unwrap();
    let (ping, close) = ([0x89, 0], [0x88, 0]);
    assert_eq!(bytes, [ping, ping, ping, close].concat());
}

#[test]
fn in_a_crowded_room_spectators_still_become_known_and_each_is_told_who_they_are() {
    let server = Server::start();
    let (room, [host, _]) = server.game("rps", json!({}));
    let mut hosts = host.follow(&room);
    let crowd = Vec::from_iter((0..60).map(|_| server.guest("Fan")));
    crowd.iter().for_each(|fan| drop(fan.watch(&room).ok()));
    let mut last = crowd[59].follow(&room);

    let is_whole = |update: &serde_json::Value| update["lobby"]["members"][61]["presence"] == "here";
    assert_eq!([&hosts.until(is_whole)["lobby"]["you"], &last.until(is_whole)["lobby"]["you"]], [0, 61]);
    let seq = host.act(&room, "1", throw("rock")).ok()["seq"].clone();
    let [own, public] =
        [hosts, last].map(|mut socket| socket.until(|update| update["seq"] == seq).to_string());
    assert!(own.contains(r#""hand":"rock""#) && !public.contains("rock"));
}
