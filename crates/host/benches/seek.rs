//! Plays a room of 100,000 records on real SQLite, and then times `GET /rooms/ID?at=SEQ` without its HTTP.

use std::sync::Arc;
use std::time::Instant;

use parlor_core::{Random, Seq};
use parlor_host::{Archive, Blueprint, Catalog, Handles, Host, HostConfig, Submission};
use parlor_lobby::{Command, RoomId, UserId};
use parlor_log::SqliteLog;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

const RECORDS: u64 = 100_000;
const SEEKS: usize = 1000;

#[tokio::main]
async fn main() {
    let folder = tempfile::tempdir().unwrap();
    let log = Arc::new(SqliteLog::open(folder.path()).unwrap());
    let catalog = Catalog::default().with(parlor_rps::Rps).with(parlor_holdem::Holdem);
    let host = Host::start(Archive::new(log, catalog), HostConfig::default());
    let holdem = json!({"stack": 1_000_000, "pause_seconds": 0, "turn_seconds": 3600});
    for (game, options, players) in [("rps", json!({"rounds": RECORDS}), 2), ("holdem", holdem, 6)] {
        let users = Vec::from_iter((0..players).map(|seat| UserId(format!("seat-{seat}").into())));
        let room = open(&host, game, &options, &users).await;
        fill(&host, &room, &users).await;
        let (mut random, mut times) = (Random::from_number(1), Vec::new());
        for _ in 0..SEEKS {
            let at = Seq(1 + random.index(RECORDS as usize) as u64);
            let start = Instant::now();
            host.history.state_at(&room, &users[0], at).await.unwrap();
            times.push(start.elapsed());
        }
        times.sort();
        let [median, high, worst] = [SEEKS / 2, SEEKS * 99 / 100, SEEKS - 1].map(|rank| times[rank]);
        println!("{game}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    }
}

async fn open(host: &Handles, game: &str, options: &Value, users: &[UserId]) -> RoomId {
    let blueprint = Blueprint { options: to_raw_value(options).ok(), ..Blueprint::new(game.to_owned()) };
    let room = host.new_rooms.open(&users[0], blueprint).await.unwrap();
    let joins = users[1..].iter().map(|user| (user, Command::join(Some(room.invite.clone()))));
    for (user, command) in joins.chain([(&users[0], Command::Start)]) {
        host.rooms.submit(&room.id, user, Submission::Command(command)).await.unwrap();
    }
    room.id
}

/// Everyone throws, checks or calls, so every hand of poker goes to a showdown.
async fn fill(host: &Handles, room: &RoomId, users: &[UserId]) {
    let is_move = |offer: &Value| matches!(offer["type"].as_str(), Some("throw" | "check" | "call"));
    for user in users.iter().cycle() {
        let state = host.rooms.state(room, user).await.unwrap();
        if state.seq.0 >= RECORDS {
            return;
        }
        let legal: Vec<Value> = serde_json::from_str(state.legal.get()).unwrap();
        if let Some(action) = legal.into_iter().find(is_move) {
            let (id, action) = (state.seq.to_string(), to_raw_value(&action).unwrap());
            host.rooms.submit(room, user, Submission::Act { id, action, seen: None }).await.unwrap();
        }
    }
}
