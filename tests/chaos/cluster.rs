//! Real processes: Redis, two gateways, two lobbies and three games nodes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use parlor_redis::testing::RedisServer;

use crate::harness::{User, eventually};

const ROLES: [&str; 7] = ["gateway", "gateway", "lobby", "lobby", "games", "games", "games"];

pub struct Cluster {
    pub nodes: Vec<Node>,
    pub redis: RedisServer,
}

pub struct Node {
    pub role: &'static str,
    pub process: Child,
    address: String,
    bus: String,
}

impl Cluster {
    pub fn start() -> Self {
        let redis = RedisServer::start();
        Self { nodes: ROLES.iter().map(|role| Node::start(role, redis.url())).collect(), redis }
    }

    pub fn gateways(&self) -> Vec<String> {
        self.nodes.iter().filter(|node| node.role == "gateway").map(|node| node.address.clone()).collect()
    }

    pub fn in_role(&self, role: &str) -> Vec<usize> {
        (0..self.nodes.len()).filter(|node| self.nodes[*node].role == role).collect()
    }

    /// The node that is storing the most records.
    pub fn busiest(&self) -> Option<usize> {
        let before = Vec::from_iter(self.nodes.iter().map(Node::records_stored));
        std::thread::sleep(Duration::from_millis(100));
        self.in_role("games")
            .into_iter()
            .max_by_key(|node| self.nodes[*node].records_stored() - before[*node])
    }

    /// The node that has claimed a room.
    pub fn owner(&self, room: &str) -> Option<String> {
        let mut ask = redis::cmd("HGET");
        let token: Option<String> =
            ask.arg("parlor:owners").arg(room).query(&mut self.redis.client()).unwrap();
        Some(token?.split_once('/')?.0.to_owned())
    }
}

impl Node {
    pub fn start(role: &'static str, bus: String) -> Self {
        let (process, address) = eventually(|| spawn(role, &bus, "127.0.0.1:0"));
        Self { role, process, address, bus }
    }

    /// On the same port, where clients look for a gateway.
    pub fn revive(&mut self) {
        self.process = eventually(|| spawn(self.role, &self.bus, &self.address)).0;
    }

    fn records_stored(&self) -> u64 {
        let (_, metrics) = User::at(&self.address, "").fetch("/metrics");
        metrics.lines().find_map(|line| line.strip_prefix("parlor_records_total ")?.parse().ok()).unwrap()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub fn signal(name: &str, pid: u32) {
    let sent = Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).status().unwrap();
    assert!(sent.success(), "process {pid} has ended by itself");
}

fn spawn(role: &str, bus: &str, listen: &str) -> Option<(Child, String)> {
    let mut command =
        Command::new(std::env::var("PARLOR").unwrap_or_else(|_| env!("CARGO_BIN_EXE_parlor").into()));
    command.args(["serve", "--no-rate-limits", "--bus", bus, "--role", role, "--listen", listen]);
    command.env("PARLOR_LOG", std::env::var("PARLOR_LOG").unwrap_or_else(|_| "off".to_owned()));
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    match line.trim().strip_prefix("listening on http://") {
        Some(address) => Some((process, address.to_owned())),
        None => process.wait().ok().and(None),
    }
}
