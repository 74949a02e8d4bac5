use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use parlor_redis::testing::free_port;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{User, eventually};

struct Script(Child);

impl Drop for Script {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            signal("TERM", &self.0.id().to_string());
            self.0.wait().ok();
        }
    }
}

fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output().unwrap().status.success()
}

#[test]
fn the_script_starts_a_cluster_and_stops_all_of_it() {
    let (data, mut command) = (TempDir::new().unwrap(), Command::new("scripts/cluster"));
    command.env("PARLOR", env!("CARGO_BIN_EXE_parlor")).env("CLUSTER_DATA", data.path());
    command.env("CLUSTER_PORT", "0").env("CLUSTER_REDIS_PORT", free_port().to_string());
    let mut script = Script(command.stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(script.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let lines = Vec::from_iter(lines.take_while(|line| !line.starts_with("Ready")));
    let processes = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(processes.len(), 8, "{lines:?}");

    let at = |index: usize, token| User::at(&processes[index][3]["http://".len()..], token);
    let guest = at(6, "").post("/guests", json!({"name": "Amon"})).ok();
    let token = guest["token"].as_str().unwrap();
    let room = at(7, token).open(json!({"game": "holdem"}));
    assert_eq!(at(6, token).state(&room)["status"], "waiting");

    assert!(signal("TERM", &script.0.id().to_string()));
    assert!(eventually(|| script.0.try_wait().unwrap()).success());
    assert!(processes.iter().all(|process| !signal("0", process[2])));
}
