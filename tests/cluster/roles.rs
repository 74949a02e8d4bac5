use parlor_redis::testing::RedisServer;
use serde_json::json;

use crate::harness::{Server, eventually, parlor, text, throw};
use crate::nodes::{ask, metric, node, presence, signal};

#[test]
fn rooms_spread_over_the_nodes_that_carry_their_game() {
    let redis = RedisServer::start();
    let [first, second] = [(); 2].map(|()| Server::node(&redis.url(), "games", &["--games", "rps"]));
    let gateway = node(&redis, "gateway");
    let games = || gateway.user("").get("/games").ok()["games"].as_array().unwrap().len();
    assert_eq!(games(), 1);
    let poker = Server::node(&redis.url(), "games", &["--games", "holdem"]);
    eventually(|| (games() == 2).then_some(()));

    (0..30).for_each(|_| drop(gateway.game::<2>("rps", json!({}))));
    gateway.game::<2>("holdem", json!({}));
    let awake = [&first, &second, &poker, &gateway].map(|node| metric(node, "parlor_rooms_awake"));
    assert!(awake[0] > 0 && awake[1] > 0 && awake[0] + awake[1] == 30 && awake[2..] == [1, 0], "{awake:?}");
    assert_eq!([poker.user("").fetch("/healthz").0, poker.user("").get("/games").status], [200, 404]);
}

#[test]
fn presence_and_logging_out_cross_gateways() {
    let redis = RedisServer::start();
    let (_games, near, mut far) = (node(&redis, "games"), node(&redis, "gateway"), node(&redis, "gateway"));
    let (room, [host, guest]) = near.game("rps", json!({}));
    let (mut host_near, _host_far) = (host.follow(&room), far.user(&host.token).follow(&room));
    let mut guest_far = far.user(&guest.token).follow(&room);
    let seq = host.act(&room, "1", throw("rock")).ok()["seq"].clone();
    guest_far.until(|update| update["seq"] == seq);

    let leaver = near.guest("Leaver");
    leaver.watch(&room).ok();
    let mut leaver_far = far.user(&leaver.token).follow(&room);
    leaver.post("/logout", json!({})).ok();
    assert_eq!(leaver_far.error()["status"], 401);

    far.kill();
    host_near.until(|update| update["lobby"]["members"][1]["presence"] == "away");
    assert_eq!(presence(&host, &room, 0), "here");
}

#[test]
fn connections_do_not_grow_with_rooms_or_players() {
    let redis = RedisServer::start();
    let (_games, gateway) = (node(&redis, "games,lobby"), node(&redis, "gateway"));
    let connections = || ask::<String>(&redis, &["CLIENT", "LIST"]).lines().count();
    let play = || {
        let (room, players) = gateway.game::<2>("rps", json!({}));
        players.map(|player| player.follow(&room))
    };
    let _first = play();
    let few = connections();
    let _more = Vec::from_iter((0..40).map(|_| play()));
    eventually(|| (connections() <= few).then_some(()));
}

#[test]
fn redis_stores_a_moves_record_and_nothing_of_its_updates() {
    let redis = RedisServer::start();
    let (_games, gateway) = (node(&redis, "games,lobby"), node(&redis, "gateway"));
    let (room, players) = gateway.game::<9>("holdem", json!({"seats": 9, "turn_seconds": 600}));
    let watchers = Vec::from_iter((0..30).map(|_| gateway.guest("Eve")));
    watchers.iter().for_each(|watcher| drop(watcher.watch(&room).ok()));
    let mut sockets = Vec::from_iter(players.iter().chain(&watchers).map(|user| user.follow(&room)));
    let figure = |name: &str| {
        let info = ask::<String>(&redis, &["INFO", "everything"]);
        info.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<usize>().ok()).unwrap()
    };
    let state = players[0].state(&room);
    let before = ["aof_current_size:", "total_net_input_bytes:"].map(figure);
    let mover = &players[state["view"]["turn"].as_u64().unwrap() as usize];
    let seq = mover.act(&room, "1", json!({"type": "call"})).ok()["seq"].clone();
    let frame = sockets.last_mut().unwrap().until(|frame| frame["seq"] == seq).to_string().len();
    let (stored, carried) =
        (figure("aof_current_size:") - before[0], figure("total_net_input_bytes:") - before[1]);
    assert!(
        stored < frame && carried < 15 * frame,
        "{stored} stored and {carried} carried, of a frame of {frame}"
    );
}

#[test]
fn finished_rooms_are_deleted_only_where_a_retention_is_set() {
    let redis = RedisServer::start();
    let (mut games, gateway) = (node(&redis, "games"), node(&redis, "gateway,lobby"));
    let [(over, [host, _]), (going, [player, _])] = [(); 2].map(|()| gateway.game("rps", json!({})));
    host.post(&over.path("/chat"), json!({"text": "Good game"})).ok();
    host.command(&over, "end").ok();
    games.kill();
    let traces = || {
        let keyed = ask::<Vec<String>>(&redis, &["HKEYS", "parlor:values"]);
        let keys = ask::<Vec<String>>(&redis, &["KEYS", "*"]).into_iter().chain(keyed);
        keys.filter(|key| key.contains(&over.id)).count()
    };
    assert!(traces() > 0);

    let _keeper = Server::node(&redis.url(), "lobby,games", &["--keep-finished", "0.000001"]);
    eventually(|| (traces() == 0).then_some(()));
    host.get(&over.path("")).refused(404, "no_such_room");
    assert_eq!(player.state(&going)["status"], "playing");
}

#[test]
fn flags_that_cannot_work_are_refused() {
    let refusal = |flags: &[&str]| {
        let output = parlor(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
        assert!(!output.status.success());
        text(&output.stderr)
    };
    assert!(refusal(&["--role", "games"]).contains("needs --bus"));
    assert!(refusal(&["--role", "referee"]).contains("possible values: gateway, lobby, games"));
    assert!(refusal(&["--bus", "localhost:6379"]).contains("redis://HOST"));
    assert!(refusal(&["--keep-finished", "0"]).contains("above 0"));
}

#[test]
fn a_logout_that_a_frozen_gateway_missed_still_closes_its_socket() {
    let redis = RedisServer::start();
    let (near, far) = (node(&redis, "gateway,games"), node(&redis, "gateway"));
    let (room, [stayer, _]) = near.game("rps", json!({}));
    // A spectator, since a guest who logs out leaves, and a player's leaving would end the game.
    let leaver = near.guest("Leaver");
    leaver.watch(&room).ok();
    let [mut left, mut stayed] = [&leaver, &stayer].map(|user| far.user(&user.token).follow(&room));

    signal(far.pid(), "STOP");
    eventually(|| (ask::<u64>(&redis, &["HLEN", "parlor:nodes"]) == 1).then_some(()));
    leaver.post("/logout", json!({})).ok();
    signal(far.pid(), "CONT");
    assert_eq!(left.error()["status"], 401);
    let seq = stayer.act(&room, "1", throw("rock")).ok()["seq"].as_u64();
    stayed.until(|update| update["seq"].as_u64() >= seq);
}
