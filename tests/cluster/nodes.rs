use std::process::Command;

use parlor_redis::testing::RedisServer;
use serde_json::Value;

use crate::harness::{Room, Server, User};

pub fn node(redis: &RedisServer, role: &str) -> Server {
    Server::node(&redis.url(), role, &["--no-rate-limits"])
}

pub fn signal(pid: u32, name: &str) {
    assert!(Command::new("kill").args(["-s", name, &pid.to_string()]).status().unwrap().success());
}

pub fn metric(node: &Server, name: &str) -> u64 {
    let (_, page) = node.user("").fetch("/metrics");
    page.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
}

pub fn presence(viewer: &User, room: &Room, player: usize) -> Value {
    viewer.state(room)["lobby"]["members"][player]["presence"].clone()
}

pub fn ask<T: redis::FromRedisValue>(redis: &RedisServer, words: &[&str]) -> T {
    redis::cmd(words[0]).arg(&words[1..]).query(&mut redis.client()).unwrap()
}
