use std::net::TcpStream;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Server, Socket, eventually, parlor, text, throw};

fn limited(limits: &str) -> Server {
    Server::start_with(
        TempDir::new().unwrap(),
        &Vec::from_iter(limits.split(' ').flat_map(|it| ["--limit", it])),
    )
}

fn connects(server: &Server) -> bool {
    let stream = TcpStream::connect(&server.address).unwrap();
    tungstenite::client(format!("ws://{}/api/v1/connect", server.address), stream).is_ok()
}

#[test]
fn forty_people_behind_one_address_meet_no_limit() {
    let server = Server::start_with(TempDir::new().unwrap(), &[]);
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| {
                let (room, players) = server.game::<2>("rps", json!({"rounds": 99}));
                let _tabs = [(); 2].map(|()| players.each_ref().map(|player| player.follow(&room)));
                for round in 0..10 {
                    players
                        .iter()
                        .for_each(|player| drop(player.act(&room, &round.to_string(), throw("rock")).ok()));
                }
                players.iter().for_each(|player| drop(player.get("/rooms").ok()));
            });
        }
    });
}

#[test]
fn sizes_can_be_set() {
    let server = limited("message-bytes=300 nesting=4 name-chars=6 chat-chars=5");
    let (room, [host, _]) = server.game("rps", json!({}));
    assert!(host.post("/guests", json!({"name": "Belinda"})).refused(422, "bad_name").contains("at most 6"));
    host.post(&room.path("/chat"), json!({"text": "Hello!"})).refused(422, "bad_message");
    assert!(host.act(&room, &"x".repeat(300), throw("rock")).refused(413, "too_large").contains("300 bytes"));
    let deep = json!({"type": "throw", "hand": "rock", "and": [[[]]]});
    assert!(host.act(&room, "1", deep.clone()).refused(400, "malformed").contains("4 deep"));
    let mut socket = host.socket();
    socket.act(&room, "1", deep);
    assert_eq!(json!([socket.error()["id"]]), json!(["1"]));
    socket.act(&room, &"x".repeat(300), throw("rock"));
    assert_eq!(socket.error()["status"], 413);
}

#[test]
fn each_rate_stops_its_flood_and_leaves_others_alone() {
    let credentials = json!({"username": "amon", "password": "wrong horse"});
    for (limit, route, body) in [
        ("guests", "/guests", Some(json!({"name": "A"}))),
        ("passwords", "/login", Some(credentials)),
        ("invitations", "/codes", Some(json!({"code": "BBBBBB"}))),
        ("invitations", "/rooms/nowhere/join", Some(json!({"invite": "guess"}))),
        ("public-reads", "/rooms", None),
        ("public-reads", "/leaderboards/fourplay", None),
        ("new-rooms", "/rooms", Some(json!({"game": "rps"}))),
        ("new-rooms-per-address", "/match", Some(json!({"game": "rps"}))),
        ("chat", "ROOM/chat", Some(json!({"text": "hi"}))),
        ("reports", "ROOM/reports/none", None),
        ("requests", "ROOM", None),
    ] {
        let server = limited(&format!("{limit}=3/0.001"));
        let (room, [flooder, other]) = server.game("rps", json!({}));
        let (path, body) = (route.replace("ROOM", &room.path("")), body.as_ref().map(Value::to_string));
        let [.., last] = [(); 4].map(|()| flooder.try_send(&path, body.as_deref()).unwrap());
        last.refused(429, "rate_limited");
        other.act(&room, "1", throw("rock")).ok();
    }
}

#[test]
fn a_right_invitation_costs_nothing() {
    let server = limited("invitations=2/0.001");
    server.game::<6>("holdem", json!({}));
}

#[test]
fn unfinished_rooms_are_counted() {
    let server = limited("open-rooms=2");
    let host = server.guest("Amon");
    let [first, _] = [(); 2].map(|()| host.open(json!({"game": "rps"})));
    host.post("/rooms", json!({"game": "rps"})).refused(429, "too_many_rooms");
    host.command(&first, "leave").ok();
    host.open(json!({"game": "rps"}));
}

#[test]
fn sockets_are_counted_and_given_back() {
    let server = limited("sockets-per-user=1 sockets-per-address=3 sockets-before-hello=1");
    let (room, [amon, belinda]) = server.game("rps", json!({}));
    let _first = amon.follow(&room);
    let mut second = amon.socket();
    assert_eq!(second.error()["error"]["code"], "too_many_connections");
    drop(second);

    let address = format!("ws://{}/api/v1/connect", server.address);
    let open = || tungstenite::client(&address, TcpStream::connect(&server.address).unwrap()).ok();
    let mut silent = Socket(eventually(open).0);
    assert!(!connects(&server));
    silent.send(json!({"type": "hello", "token": belinda.token}));
    silent.send(json!({"type": "ping"}));
    silent.next().unwrap();
    let mut third = Socket(eventually(open).0);
    third.send(json!({"type": "hello", "token": server.guest("Cyrus").token}));
    third.send(json!({"type": "ping"}));
    third.next().unwrap();
    assert!(!connects(&server));
    drop(third);
    eventually(open);
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let statuses = |proxy: &str| {
        let flags = ["--limit", "guests=1/0.001", "--trusted-proxy", proxy];
        let server = Server::start_with(TempDir::new().unwrap(), &flags);
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent: ureq::Agent = config.build().into();
        ["192.0.2.1", "192.0.2.2, 127.0.0.9", "192.0.2.3, 192.0.2.1"].map(|forwarded| {
            let request = agent.post(format!("http://{}/api/v1/guests", server.address));
            request.header("x-forwarded-for", forwarded).send(r#"{"name": "A"}"#).unwrap().status().as_u16()
        })
    };
    assert_eq!(statuses("127.0.0.0/8"), [200, 200, 429]);
    assert_eq!(statuses("198.51.100.7"), [200, 429, 429]);
}

#[test]
fn a_wrong_limit_is_refused_with_its_cause() {
    for (limit, cause) in
        [("speed=1", "there are: message-bytes"), ("chat=5", "AT_ONCE/PER_SECOND"), ("nesting=0", "from 1")]
    {
        let output = parlor(&["serve", "--limit", limit]);
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains(cause),
            "{}",
            text(&output.stderr)
        );
    }
}

#[test]
fn malformed_frames_count_as_requests() {
    let server = limited("requests=3/0.001");
    let mut socket = server.guest("Amon").socket();
    (0..4).for_each(|_| socket.send(json!({"type": 1})));
    socket.until(|frame| frame["status"] == 429);
    assert_eq!(socket.next(), Err(1013));
}
