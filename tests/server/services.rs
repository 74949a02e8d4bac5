//! Games as services: real Redis, and the real Python example.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::Duration;

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, User, eventually, parlor, text, throw};

const GAME: &str = "liars_dice";

struct Night {
    server: Server,
    redis: RedisServer,
}

struct Service(Child);

impl Night {
    fn start() -> Self {
        let redis = RedisServer::start();
        Self { server: Self::node(&redis), redis }
    }

    fn node(redis: &RedisServer) -> Server {
        Server::start_with(TempDir::new().unwrap(), &["--no-rate-limits", "--bus", &redis.url()])
    }

    /// So that every room must be loaded from its log.
    fn replace_node(&mut self, users: &mut [User]) {
        self.server.kill();
        self.server = Self::node(&self.redis);
        users.iter_mut().for_each(|user| *user = self.server.user(&user.token));
    }

    /// As the Redis user that docs/services.md describes.
    fn service(&self, game: &str, variant: Option<&str>) -> Service {
        static INSTALL: Once = Once::new();
        let python = || {
            let mut python = Command::new("scripts/python");
            python.arg("-B");
            python
        };
        INSTALL.call_once(|| assert!(python().args(["-c", ""]).status().unwrap().success()));
        let manual = include_str!("../../docs/services.md").replace(GAME, game);
        let rule = manual.lines().find_map(|line| line.strip_prefix("ACL ")).unwrap();
        redis::cmd("ACL").arg(Vec::from_iter(rule.split(' '))).exec(&mut self.redis.client()).unwrap();
        let url = self.redis.url().replace("//", &format!("//{game}:PASSWORD@"));
        let script = if variant.is_some() { "tests/services/variants.py" } else { "examples/liars_dice.py" };
        let service =
            Service(python().args([script, &url]).args(variant).stdout(Stdio::piped()).spawn().unwrap());
        eventually(|| self.listed(game));
        service
    }

    fn listed(&self, game: &str) -> Option<Value> {
        let games = self.server.user("").get("/games").ok();
        games["games"].as_array().unwrap().iter().find(|listed| listed["id"] == game).cloned()
    }
}

impl Service {
    fn lines(&mut self) -> impl Iterator<Item = String> + use<> {
        BufReader::new(self.0.stdout.take().unwrap()).lines().map(Result::unwrap)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn bid(count: u8, face: u8) -> Value {
    json!({"type": "bid", "count": count, "face": face})
}

/// As a client does: the same id again after a 503.
#[track_caller]
fn insist(user: &User, room: &Room, id: &str, action: Value) -> Value {
    eventually(|| Some(user.act(room, id, action.clone())).filter(|reply| reply.status != 503)).ok()
}

#[track_caller]
fn state(user: &User, room: &Room) -> Value {
    eventually(|| Some(user.get(&room.path(""))).filter(|reply| reply.status != 503)).ok()
}

fn of_type(events: &[Value], wanted: &str) -> Vec<Value> {
    events.iter().filter(|event| event["type"] == wanted).cloned().collect()
}

#[test]
fn a_service_registers_and_its_dice_stay_hidden() {
    let night = Night::start();
    assert_eq!(night.listed(GAME), None);
    let impostor =
        json!({"v": 1, "id": "rps", "name": "Fake", "rules_version": 9, "min_players": 1, "max_players": 9});
    for body in [impostor.to_string(), "{oops".to_owned()] {
        let mut heartbeat = redis::cmd("XADD");
        heartbeat.arg(&["parlor:services:heartbeats", "*", "body", &body]);
        heartbeat.exec(&mut night.redis.client()).unwrap();
    }
    let _instances = [night.service(GAME, None), night.service(GAME, None)];
    let listed = night.listed(GAME).unwrap();
    assert_eq!((&listed["name"], &listed["options"]["dice"]), (&json!("Liar's Dice"), &json!(5)));
    assert!(!night.server.user("").get("/games").ok().to_string().contains("Fake"));

    let eve = night.server.guest("Eve");
    let refusal =
        eve.post("/rooms", json!({"game": GAME, "options": {"dice": 0}})).refused(422, "bad_options");
    assert!(refusal.contains("dice"), "{refusal}");
    let (room, players) = night.server.game::<2>(GAME, json!({}));
    eve.watch(&room).ok();
    let mut socket = eve.follow(&room);
    let cups = [0, 1].map(|seat| players[seat].state(&room)["view"]["your_dice"].clone());
    for (seat, player) in players.iter().enumerate() {
        assert_eq!(cups[seat].as_array().unwrap().len(), 5);
        let rolls = of_type(&player.events(&room), "rolled");
        assert_eq!(rolls, [json!({"type": "rolled", "seat": seat, "dice": cups[seat]})]);
    }
    assert_eq!(eve.state(&room)["view"]["your_dice"], Value::Null);

    let before = players[0].state(&room)["seq"].clone();
    players[1].act(&room, "early", bid(1, 1)).refused(403, "not_your_turn");
    players[0].act(&room, "untyped", json!({})).refused(422, "bad_action");
    players[0].act(&room, "a", bid(10, 6)).ok();
    let late = json!({"id": "late", "action": {"type": "challenge"}, "seen": before});
    players[1].post(&room.path("/actions"), late).refused(409, "stale");
    players[1].act(&room, "b", json!({"type": "challenge"})).ok();
    let update = socket.until(|update| update["view"]["round"] == 2);
    assert_eq!(update["view"]["last_showdown"]["dice_by_seat"], json!(cups));
    assert!(of_type(&eve.events(&room), "rolled").is_empty() && !update.to_string().contains("rolled"));
    assert_eq!(players[0].get(&room.path(&format!("?at={before}"))).ok()["view"]["your_dice"], cups[0]);
}

#[test]
fn timers_and_bots_finish_a_game_and_all_traffic_fits_the_schemas() {
    let night = Night::start();
    let mut service = night.service(GAME, Some("checked"));
    let [ann, bob] = ["Ann", "Bob"].map(|name| night.server.guest(name));
    let room = ann.open(json!({"game": GAME, "options": {"dice": 1, "turn_seconds": 1}}));
    bob.join(&room).ok();
    ann.command(&room, "start").ok();
    eventually(|| (ann.state(&room)["status"] == "finished").then_some(()));
    assert_eq!(of_type(&ann.events(&room), "timed_out"), [json!({"type": "timed_out", "seat": 0})]);
    assert_eq!(ann.state(&room)["lobby"]["winners"], json!([1]));

    let room = ann.open(json!({"game": GAME, "options": {"dice": 1}}));
    ann.post(&room.path("/bots"), json!({"kind": "random"})).ok();
    bob.join(&room).ok();
    ann.command(&room, "start").ok();
    bob.act(&room, "early", bid(1, 1)).refused(403, "not_your_turn");
    bob.command(&room, "leave").ok();
    assert_eq!(bob.join(&room).ok()["seat"], 2);
    ann.act(&room, "highest", bid(2, 6)).ok();
    eventually(|| (ann.state(&room)["status"] == "finished").then_some(()));
    assert_eq!(of_type(&ann.events(&room), "challenge"), [json!({"type": "challenge", "seat": 1})]);
    ann.get(&room.path("?at=4")).ok();

    let lines = service.lines();
    drop(service);
    let checked = std::collections::BTreeSet::from_iter(lines);
    assert_eq!(Vec::from_iter(checked), ["act", "configure", "joined", "left", "play", "start", "timer"]);
}

#[test]
fn a_service_is_restarted_and_replaced_in_the_middle_of_a_game() {
    let mut night = Night::start();
    let service = night.service(GAME, None);
    let (room, mut players) = night.server.game::<2>(GAME, json!({}));
    let eve = night.server.guest("Eve");
    eve.watch(&room).ok();
    let first = players[0].act(&room, "a", bid(1, 2)).ok();
    let before = players[1].state(&room);
    let (timed, [idler, _]) = night.server.game(GAME, json!({"dice": 6, "turn_seconds": 1}));

    drop(service);
    players[1].act(&room, "b", bid(1, 3)).refused(503, "service_away");
    assert_eq!(players[0].act(&room, "a", bid(1, 2)).ok(), first);
    let during = players[1].state(&room);
    assert_eq!((&during["seq"], &during["view"]), (&before["seq"], &before["view"]));
    let timeouts = || of_type(&idler.events(&timed), "timed_out").len();
    let so_far = timeouts();

    let service = night.service(GAME, None);
    insist(&players[1], &room, "b", bid(1, 3));
    eventually(|| (timeouts() > so_far).then_some(()));

    let _successor = night.service(GAME, Some("second_edition"));
    eventually(|| (state(&eve, &room)["view"]["edition"] == 2).then_some(()));
    drop(service);
    insist(&players[0], &room, "c", bid(1, 4));
    night.replace_node(&mut players);
    assert_eq!(state(&players[1], &room)["view"]["your_dice"], before["view"]["your_dice"]);
    insist(&players[1], &room, "d", bid(1, 5));
    let faces = of_type(&players[0].events(&room), "bid").into_iter().map(|bid| bid["face"].clone());
    assert_eq!(Vec::from_iter(faces), [2, 3, 4, 5]);
}

#[test]
fn a_wrong_or_slow_service_harms_only_its_own_rooms() {
    let night = Night::start();
    let (_good, mut unruly) = (night.service(GAME, None), night.service("unruly", Some("unruly")));
    let (room, [ann, _]) = night.server.game("unruly", json!({}));
    let (dice, [dicer, _]) = night.server.game(GAME, json!({}));
    let (rps, [thrower, _]) = night.server.game("rps", json!({}));
    let faulty = |fault| json!({"type": "bid", "count": 1, "face": 1, "fault": fault});
    let before = ann.state(&room);

    let faults = "not_json huge deep error unknown_audience stranger untyped_event forged_event empty_seat_wins \
                  missing_player bad_legal instant_timer endless_timer many_timers bad_refusal";
    for fault in faults.split(' ') {
        ann.act(&room, fault, faulty(fault)).refused(503, "service_fault");
    }

    // More rooms wait for the service than the server has threads.
    let waiting = Vec::from_iter((0..12).map(|_| night.server.game::<2>("unruly", json!({}))));
    std::thread::scope(|scope| {
        scope.spawn(|| ann.act(&room, "slow", faulty("slow")).refused(503, "service_away"));
        assert_eq!(unruly.lines().next().unwrap(), "stalling");
        for (room, [player, _]) in &waiting {
            scope.spawn(|| insist(player, room, "a", bid(1, 1)));
        }
        dicer.act(&dice, "a", bid(1, 1)).ok();
        thrower.act(&rps, "a", throw("rock")).ok();
    });

    // The late answer has come by now, and was dropped like the wrong ones.
    let after = ann.state(&room);
    assert_eq!((&after["seq"], &after["view"]), (&before["seq"], &before["view"]));
    insist(&ann, &room, "a", bid(1, 1));

    // Over 50 requests and replies have passed.
    let mut redis = night.redis.client();
    let streams: Vec<String> = redis::cmd("KEYS").arg("parlor:services:*").query(&mut redis).unwrap();
    assert_eq!(streams.len(), 4, "{streams:?}");
    for stream in streams {
        let length = redis::cmd("XLEN").arg(stream).clone();
        eventually(|| {
            // Requests are trimmed when one is added.
            ann.act(&room, "out of turn", bid(1, 2));
            std::thread::sleep(Duration::from_millis(300));
            (length.query::<usize>(&mut redis).unwrap() < 15).then_some(())
        });
    }
}

#[test]
fn results_outlast_a_service_that_is_removed() {
    let mut night = Night::start();
    let service = night.service(GAME, None);
    let (finished, [ann, bob]) = night.server.game(GAME, json!({"dice": 1}));
    let (unfinished, [cy, _]) = night.server.game(GAME, json!({}));
    ann.act(&finished, "a", bid(2, 6)).ok();
    bob.act(&finished, "b", json!({"type": "challenge"})).ok();
    let (result, events) = (ann.state(&finished), ann.events(&finished));
    assert!(result["status"] == "finished" && result["view"]["your_dice"].is_array());

    drop(service);
    eventually(|| night.listed(GAME).is_none().then_some(()));
    ann.post("/rooms", json!({"game": GAME})).refused(422, "no_such_game");
    let mut users = [ann, cy];
    night.replace_node(&mut users);
    let [ann, cy] = users;
    assert_eq!((state(&ann, &finished), ann.events(&finished)), (result.clone(), events));
    let mut socket = ann.socket();
    socket.send(json!({"type": "subscribe", "room": finished.id}));
    assert_eq!(socket.next().unwrap()["view"], result["view"]);

    eventually(|| (cy.get(&unfinished.path("")).body["error"]["code"] == "service_away").then_some(()));
    cy.command(&unfinished, "end").ok();
    assert_eq!(cy.state(&unfinished)["status"], "finished");

    // A single process has no services at all.
    let records = ann.records(&finished).len() + cy.records(&unfinished).len();
    night.server.kill();
    let data = TempDir::new().unwrap();
    let (folder, file) = (data.path().to_str().unwrap(), night.server.data.path().join("export"));
    let file = file.to_str().unwrap();
    eventually(|| parlor(&["export", "--bus", &night.redis.url(), file]).status.success().then_some(()));
    assert!(parlor(&["import", "--data", folder, file]).status.success());
    let verified = parlor(&["verify", "--data", folder]);
    let expected = format!("match: 0, skipped as of other rules: {records}");
    assert!(verified.status.success() && text(&verified.stdout).contains(&expected), "{verified:?}");
    let single = Server::start_with(data, &[]);
    assert_eq!(single.user(&ann.token).state(&finished), result);
}

#[test]
fn verify_asks_the_service_and_says_when_it_is_away() {
    let night = Night::start();
    let service = night.service(GAME, None);
    let (room, [ann, bob]) = night.server.game(GAME, json!({"dice": 6}));
    ann.act(&room, "a", bid(12, 6)).ok();
    bob.act(&room, "b", json!({"type": "challenge"})).ok();
    let records = ann.records(&room).len();
    let verify = || parlor(&["verify", "--bus", &night.redis.url()]);
    let said = text(&verify().stdout);
    assert!(said.contains(&format!("match: {records}, skipped as of other rules: 0")), "{said}");

    drop(service);
    let cheat = night.service(GAME, Some("cheating"));
    let caught = eventually(|| Some(verify()).filter(|it| !it.status.success()));
    assert!(text(&caught.stdout).contains("record 3 is decided differently now"));

    drop(cheat);
    eventually(|| night.listed(GAME).is_none().then_some(()));
    let skipped = verify();
    assert!(
        skipped.status.success()
            && text(&skipped.stderr).contains(r#"service of "liars_dice" is not running"#)
    );
}

#[test]
fn a_services_room_loads_from_its_snapshot_unless_the_rules_are_new() {
    let mut night = Night::start();
    let service = night.service(GAME, None);
    let (room, mut players) = night.server.game::<2>(GAME, json!({"turn_seconds": 600}));
    players[0].act(&room, "a", bid(1, 2)).ok();
    (0..1000).for_each(|_| drop(players[0].post(&room.path("/chat"), json!({"text": "Hurry"})).ok()));
    let before = players[1].state(&room);

    drop(service);
    eventually(|| night.listed(GAME).is_none().then_some(()));
    night.replace_node(&mut players);
    let after = state(&players[1], &room);
    assert_eq!((&after["view"], &after["legal"]), (&before["view"], &before["legal"]));

    let _successor = night.service(GAME, Some("second_edition"));
    let eve = night.server.guest("Eve");
    eventually(|| (eve.watch(&room).status == 200).then_some(()));
    eventually(|| (state(&eve, &room)["view"]["edition"] == 2).then_some(()));
    insist(&players[1], &room, "b", bid(1, 3));
}

#[test]
fn only_a_service_that_asks_is_told_who_is_away_and_it_misses_nothing_while_it_restarts() {
    let night = Night::start();
    let mut service = night.service(GAME, Some("checked"));
    let (room, [ann, bob]) = night.server.game(GAME, json!({"turn_seconds": 600}));
    drop(bob.follow(&room));
    eventually(|| (!of_type(&ann.events(&room), "room.away").is_empty()).then_some(()));
    let inputs = service.lines();
    drop(service);
    assert_eq!(Vec::from_iter(inputs), ["configure", "start"]);
    eventually(|| night.listed(GAME).is_none().then_some(()));

    let service = night.service(GAME, Some("attentive"));
    let (room, [ann, bob]) = night.server.game(GAME, json!({"turn_seconds": 600}));
    drop(bob.follow(&room));
    eventually(|| {
        (of_type(&ann.events(&room), "away") == [json!({"type": "away", "seat": 1})]).then_some(())
    });

    drop(service);
    eventually(|| night.listed(GAME).is_none().then_some(()));
    let _socket = bob.follow(&room);
    let _service = night.service(GAME, Some("attentive"));
    eventually(|| {
        (of_type(&ann.events(&room), "back") == [json!({"type": "back", "seat": 1})]).then_some(())
    });
}
