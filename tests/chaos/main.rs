//! A cluster of real processes plays all four games while each of its parts is killed, stopped and frozen.
//!
//! `CHAOS_FAULTS=208 CHAOS_SEED=3 cargo test --test chaos survives -- --nocapture` makes a long run.
#![cfg(unix)]

mod checker;
mod cluster;
mod faults;
#[allow(dead_code)]
#[path = "../server/harness.rs"]
mod harness;
mod party;
mod player;
mod relay;

use std::collections::HashMap;

use cluster::{Cluster, Node, signal};
use parlor_core::{Random, Seed};
use parlor_redis::testing::RedisServer;
use party::Party;
use relay::Relay;

#[test]
fn play_survives_every_kind_of_fault() {
    let (seed, count) = (setting("CHAOS_SEED", 1), setting("CHAOS_FAULTS", 16));
    let mut cluster = Cluster::start();
    let running = Party::start(cluster.gateways(), seed);
    running.party.await_everyone().unwrap();

    let (mut waits, mut victims) = (faults::Waits::default(), random(seed, 100));
    for (number, fault) in (1..=count).zip(faults::schedule(random(seed, 0))) {
        let wait = fault.strike(&mut cluster, &running.party, &mut victims);
        println!("{number}: {fault:?}: {wait:?}");
        waits.add(fault, wait.unwrap());
    }
    let rooms = running.finish();

    let diaries = || rooms.iter().flat_map(|room| &room.diaries);
    println!(
        "seed {seed}: {count} faults, {} rooms, {} acknowledged actions, {} retries, {} connections",
        rooms.len(),
        diaries().map(|diary| diary.acknowledged.len()).sum::<usize>(),
        diaries().map(|diary| diary.retries).sum::<usize>(),
        diaries().map(|diary| diary.connections).sum::<usize>(),
    );
    waits.print();
    let findings = checker::check(&cluster.gateways()[0], &rooms);
    assert!(findings.is_empty(), "{findings:#?}");
    let verified = harness::parlor(&["verify", "--bus", &cluster.redis.url()]);
    assert!(verified.status.success(), "{verified:?}");
}

#[test]
fn a_late_write_of_a_frozen_owner_is_caught_by_the_fence_or_else_by_the_checker() {
    let fenced = findings_after_a_late_write(|_| {});
    assert!(fenced.is_empty(), "{fenced:#?}");

    let unfenced = findings_after_a_late_write(remove_fence);
    println!("without the fence: {unfenced:#?}");
    assert!(unfenced.iter().any(|finding| finding.starts_with("exactly once")), "{unfenced:#?}");
}

/// An owner freezes with a move on its way to Redis. The move arrives when others have taken over.
fn findings_after_a_late_write(prepare: fn(&RedisServer)) -> Vec<String> {
    let redis = RedisServer::start();
    let relay = Relay::to(redis.port);
    let nodes = vec![Node::start("gateway", redis.url()), Node::start("lobby", redis.url())];
    let owner = Node::start("games", relay.url.clone());
    let mut cluster = Cluster { nodes, redis };
    prepare(&cluster.redis);
    let running = Party::start(cluster.gateways(), 1);
    running.party.await_everyone().unwrap();

    relay.hold_next_move();
    signal("STOP", owner.process.id());
    cluster.nodes.push(Node::start("games", cluster.redis.url()));
    running.party.await_everyone().unwrap();
    let rooms = running.finish();
    let gateway = &cluster.gateways()[0];
    assert_eq!(checker::check(gateway, &rooms), [""; 0], "nothing is wrong yet");

    relay.let_go();
    signal("CONT", owner.process.id());
    // The new owner knows its rooms' lengths by heart, so the histories are read through another.
    cluster.nodes.pop();
    cluster.nodes.push(Node::start("games", cluster.redis.url()));
    checker::check(gateway, &rooms)
}

/// Parlor has no switch for this. The test edits the functions that it has loaded into Redis.
fn remove_fence(redis: &RedisServer) {
    let mut client = redis.client();
    let libraries: Vec<HashMap<String, redis::Value>> =
        redis::cmd("FUNCTION").arg("LIST").arg("WITHCODE").query(&mut client).unwrap();
    let code: String = redis::from_redis_value_ref(&libraries[0]["library_code"]).unwrap();
    let (fence, rest): (Vec<_>, Vec<_>) = code.lines().partition(|line| line.ends_with("-- fence"));
    assert_eq!(fence.len(), 1);
    redis::cmd("FUNCTION").arg("LOAD").arg("REPLACE").arg(rest.join("\n")).exec(&mut client).unwrap();
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name)
        .map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

fn random(seed: u64, stream: u64) -> Random {
    Random::new(Seed::from_number(seed), stream)
}
