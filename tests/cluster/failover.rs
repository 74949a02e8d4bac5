use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};

use crate::harness::{Room, Socket, User, eventually, throw};
use crate::nodes::{ask, metric, node, signal};

fn act_until_accepted(player: &User, room: &Room, id: &str) -> Value {
    let is_answered = |reply: &crate::harness::Reply| reply.status != 503;
    eventually(|| Some(player.act(room, id, throw("rock"))).filter(is_answered)).ok()["seq"].clone()
}

/// The throws that a socket is shown, up to a record.
fn throws_until(socket: &mut Socket, seq: &Value) -> usize {
    let mut throws = 0;
    loop {
        let update = socket.next().unwrap();
        throws += update["events"].as_array().unwrap().iter().filter(|it| it["type"] == "threw").count();
        if update["seq"].as_u64() >= seq.as_u64() {
            return throws;
        }
    }
}

#[test]
fn a_room_and_its_sockets_carry_on_when_the_owner_is_killed_or_drained() {
    for name in ["KILL", "TERM"] {
        let redis = RedisServer::start();
        let (owner, gateway) = (node(&redis, "games"), node(&redis, "gateway"));
        let (room, [amon, belinda]) = gateway.game("rps", json!({"rounds": 9}));
        let mut socket = belinda.follow(&room);
        let first = act_until_accepted(&amon, &room, "1");
        let heir = node(&redis, "games");

        signal(owner.pid(), name);
        eventually(|| (metric(&heir, "parlor_rooms_awake") == 1).then_some(()));
        assert_eq!(act_until_accepted(&amon, &room, "1"), first);
        let second = act_until_accepted(&belinda, &room, "1");
        assert_eq!(throws_until(&mut socket, &second), 2);
    }
}

#[test]
fn a_script_carries_on_at_an_owner_that_was_never_given_its_file() {
    let redis = RedisServer::start();
    let mut owner = crate::harness::Server::node(&redis.url(), "games", &["--game=tests/scripts/coins.js"]);
    let gateway = node(&redis, "gateway");
    let (room, [amon, belinda]) = gateway.game("coins", json!({}));
    amon.act(&room, "1", crate::scripts::hide(2)).ok();
    let _heir = node(&redis, "games");
    owner.kill();
    eventually(|| Some(belinda.act(&room, "1", crate::scripts::hide(1))).filter(|reply| reply.status != 503))
        .ok();
    let view = amon.state(&room)["view"].clone();
    assert_eq!((&view["own"]["coins"], &view["shared"]["ready"]), (&json!(2), &json!(true)));
}

#[test]
fn a_timer_fires_at_the_next_owner_though_nobody_asks() {
    let redis = RedisServer::start();
    let (mut owner, gateway) = (node(&redis, "games"), node(&redis, "gateway"));
    gateway.game::<2>("holdem", json!({"turn_seconds": 1, "pause_seconds": 0}));
    let heir = node(&redis, "games");
    owner.kill();
    eventually(|| (metric(&heir, "parlor_records_total") > 0).then_some(()));
}

#[test]
fn an_owner_that_was_frozen_writes_nothing() {
    let redis = RedisServer::start();
    let (owner, gateway) = (node(&redis, "games"), node(&redis, "gateway"));
    let (room, [amon, _]) = gateway.game("holdem", json!({"turn_seconds": 1, "pause_seconds": 0}));
    let heir = node(&redis, "games");
    let nodes = || ask::<u64>(&redis, &["HLEN", "parlor:nodes"]);

    signal(owner.pid(), "STOP");
    eventually(|| (nodes() == 2 && metric(&heir, "parlor_rooms_awake") == 1).then_some(()));
    let before = amon.state(&room)["seq"].as_u64().unwrap();
    // It wakes with a turn timer that has long run out.
    signal(owner.pid(), "CONT");
    eventually(|| (nodes() == 3 && metric(&owner, "parlor_rooms_awake") == 0).then_some(()));
    assert!(metric(&owner, "parlor_records_total") < before);
    amon.command(&room, "end").ok();
    eventually(|| (amon.state(&room)["status"] == "finished").then_some(()));
    let written = || metric(&owner, "parlor_records_total") + metric(&heir, "parlor_records_total");
    eventually(|| (Some(written() + 1) == amon.state(&room)["seq"].as_u64()).then_some(()));
    assert!(crate::harness::parlor(&["verify", "--bus", &redis.url()]).status.success());
}

#[test]
fn while_redis_is_away_actions_get_503_and_then_play_resumes() {
    let mut redis = RedisServer::start();
    let (_games, gateway) = (node(&redis, "games"), node(&redis, "gateway"));
    let (room, [amon, belinda]) = gateway.game("rps", json!({}));
    let mut socket = belinda.follow(&room);
    act_until_accepted(&amon, &room, "1");

    redis.kill();
    belinda.act(&room, "1", throw("rock")).refused(503, "unavailable");
    socket.act(&room, "1", throw("rock"));
    assert_eq!(socket.error()["status"], 503);
    eventually(|| (amon.fetch("/readyz").0 == 503).then_some(()));

    redis.restart();
    let seq = act_until_accepted(&belinda, &room, "1");
    socket.until(|update| update["seq"].as_u64() >= seq.as_u64());
    assert_eq!(amon.events(&room).iter().filter(|event| event["type"] == "threw").count(), 2);
}

#[test]
fn a_demoted_primary_is_left_and_found_again() {
    let (redis, other) = (RedisServer::start(), RedisServer::start_with(&["--requirepass", "no replicas"]));
    let server = node(&redis, "gateway,lobby,games");
    let (room, [amon, _]) = server.game("rps", json!({}));
    let newest = || ask::<String>(&redis, &["CLIENT", "LIST"]);
    let ids =
        |list: String| Vec::from_iter(list.lines().map(|line| line.split(' ').next().unwrap().to_owned()));
    let before = ids(newest());

    ask::<()>(&redis, &["REPLICAOF", "127.0.0.1", &other.port.to_string()]);
    amon.act(&room, "1", throw("rock")).refused(503, "unavailable");
    eventually(|| ids(newest()).iter().all(|id| !before.contains(id)).then_some(()));
    ask::<()>(&redis, &["REPLICAOF", "NO", "ONE"]);
    act_until_accepted(&amon, &room, "1");
}

#[test]
fn a_deleted_stream_is_an_error_and_never_a_new_history() {
    let redis = RedisServer::start();
    let server = node(&redis, "gateway,lobby,games");
    let [(lost, [victim, _]), (sound, [player, _])] = [(); 2].map(|()| server.game("rps", json!({})));
    let records = format!("parlor:{{{}}}:records", lost.id);
    let inboxes = || ask::<Vec<String>>(&redis, &["PUBSUB", "CHANNELS", "parlor:inbox:*"]);
    let doomed = inboxes();
    ask::<()>(&redis, &["DEL", &records]);

    let reply = eventually(|| Some(victim.act(&lost, "1", throw("rock"))).filter(|it| it.status != 503));
    reply.refused(409, "room_stopped");
    assert_eq!(ask::<u64>(&redis, &["EXISTS", &records]), 0);

    assert_eq!(ask::<u64>(&redis, &["CLIENT", "KILL", "TYPE", "pubsub"]), 1);
    eventually(|| Some(inboxes()).filter(|now| now.len() == 1 && *now != doomed));
    act_until_accepted(&player, &sound, "1");
}

#[test]
fn the_list_follows_the_logs_through_a_nodes_death() {
    let redis = RedisServer::start();
    let (mut owner, gateway) = (node(&redis, "games"), node(&redis, "gateway,lobby"));
    let host = gateway.guest("Amon");
    let [kept, ended] = [(); 2].map(|()| host.open(json!({"game": "rps", "listed": true})));
    let listed = || {
        Vec::from_iter(host.get("/rooms").ok()["rooms"].as_array().unwrap().iter().map(|it| it["id"].clone()))
    };
    host.state(&ended);

    owner.kill();
    eventually(|| (ask::<u64>(&redis, &["HLEN", "parlor:nodes"]) == 1).then_some(()));
    assert_eq!(listed().len(), 2);
    let _heir = node(&redis, "games");
    host.command(&ended, "end").ok();
    assert_eq!(listed(), [json!(kept.id)]);
}

#[test]
fn a_connection_that_blocks_does_nothing_else() {
    let redis = RedisServer::start();
    let mut monitor = redis.client();
    redis::cmd("MONITOR").exec(&mut monitor).unwrap();
    let _server = node(&redis, "gateway,lobby,games");
    let (mut blocking, mut writing) = (Vec::new(), Vec::new());
    while blocking.len() < 3 || writing.len() < 3 {
        let line: String = redis::from_redis_value(monitor.recv_response().unwrap()).unwrap();
        let (client, command) = line.split_once('[').unwrap().1.split_once(']').unwrap();
        if command.contains(r#""BLOCK""#) {
            blocking.push(client.to_owned());
        } else if command.starts_with(r#" "FCALL""#) {
            writing.push(client.to_owned());
        }
    }
    assert!(blocking.iter().all(|client| !writing.contains(client)));
}
