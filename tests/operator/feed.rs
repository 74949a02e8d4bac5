use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Once, mpsc};
use std::time::Duration;

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Server, parlor};
use crate::{GAMES, Table, serve_on};

const TOKEN: &str = "an-operator's-token";
const FLAGS: [&str; 3] = ["--operator-token", TOKEN, "--no-rate-limits"];

/// The example, as a process.
struct Statistics {
    process: Child,
    lines: mpsc::Receiver<Value>,
}

impl Statistics {
    fn follow(url: &str) -> Self {
        let mut command = python();
        command.args(["examples/feed_statistics.py", url]).env("PARLOR_OPERATOR_TOKEN", TOKEN);
        let mut process = command.env("no_proxy", "*").stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(serde_json::from_str(&line.unwrap()).unwrap()))
        });
        Self { process, lines }
    }

    /// Its figures, once it has read all that the server's feed has now, must be that feed's.
    fn assert_agrees_with(&self, server: &Server) -> Value {
        let (entries, cursor) = whole_feed(server);
        let mut lines = std::iter::repeat_with(|| self.lines.recv_timeout(Duration::from_secs(30)).unwrap());
        let figures = lines.find(|line| line["cursor"] == cursor).unwrap()["games"].take();
        for game in GAMES {
            let of_game = entries.iter().filter(|entry| entry["game"] == game);
            let events: usize = of_game.map(|entry| entry["events"].as_array().unwrap().len()).sum();
            assert_eq!(figures[game]["events"], events);
        }
        figures
    }
}

impl Drop for Statistics {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn python() -> Command {
    static INSTALL: Once = Once::new();
    INSTALL
        .call_once(|| assert!(Command::new("scripts/python").args(["-c", ""]).status().unwrap().success()));
    Command::new("scripts/python")
}

fn whole_feed(server: &Server) -> (Vec<Value>, String) {
    let (mut entries, mut cursor) = (Vec::new(), "0-0".to_owned());
    loop {
        let page = server.user(TOKEN).get(&format!("/feed?after={cursor}")).ok();
        assert_eq!(page["gap"], false);
        entries.extend_from_slice(page["entries"].as_array().unwrap());
        cursor = page["cursor"].as_str().unwrap().to_owned();
        if page["more"] == false {
            return (entries, cursor);
        }
    }
}

fn assert_fit_the_schema(entries: &[Value]) {
    let script = "import json, sys, jsonschema
schema = json.load(open('docs/schemas/feed-entry.json')) | {'additionalProperties': False}
validator = jsonschema.Draft202012Validator(schema)
for entry in json.load(sys.stdin): validator.validate(entry)";
    let mut process = python().args(["-c", script]).stdin(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(json!(entries).to_string().as_bytes()).unwrap();
    assert!(process.wait().unwrap().success());
}

/// Plays, and then checks the feed against a spectator's history and against a consumer that joins late.
fn check_feed(server: &Server, source: &str) -> Statistics {
    let tables = Table::of_each_game(server);
    let [rps, ..] = &tables;
    // More than a page.
    (0..510).for_each(|_| _ = rps.players[0].post(&rps.room.path("/chat"), json!({"text": "Psst"})).ok());
    let statistics = Statistics::follow(source);
    assert_eq!(statistics.assert_agrees_with(server)["holdem"]["started"], 1);

    rps.players[0].command(&rps.room, "end").ok();
    let next = rps.players[0].command(&rps.room, "again").ok();
    assert_eq!(statistics.assert_agrees_with(server)["rps"]["finished"], 1);

    let spectator = server.guest("Spectator");
    tables[1..].iter().for_each(|table| _ = spectator.watch(&table.room).ok());
    let (entries, _) = whole_feed(server);
    assert_fit_the_schema(&entries);
    for (Table { room, .. }, game) in tables.iter().zip(GAMES).skip(1) {
        let seen = spectator.records(room).into_iter().filter(|record| record["events"] != json!([]));
        let expected = seen.map(|it| json!({"room": room.id, "game": game, "seq": it["seq"], "at": it["at"], "events": it["events"]}));
        let fed = entries.iter().filter(|entry| entry["room"] == room.id).cloned();
        assert_eq!(Vec::from_iter(fed), Vec::from_iter(expected));
    }

    let all = json!(entries).to_string();
    let user = rps.players[0].get("/me").ok();
    let lobby = tables[1].players[0].state(&tables[1].room)["lobby"].take();
    let secrets = [&user["id"], &user["name"], &next["invite"], &lobby["invite"], &lobby["code"]];
    let hidden = ["Psst", "\"chose\"", "\"dealt\"", "\"shuffled\"", "\"clues_dealt\"", "\"seed\""];
    for secret in secrets.map(|secret| secret.as_str().unwrap()).into_iter().chain(hidden) {
        assert!(!all.contains(secret), "{secret}");
    }
    statistics
}

#[test]
fn a_consumer_follows_a_single_process() {
    let server = Server::start_with(TempDir::new().unwrap(), &FLAGS);
    check_feed(&server, &format!("http://{}", server.address));
}

#[test]
fn a_consumer_follows_redis_as_a_user_who_can_read_nothing_else() {
    let redis = RedisServer::start();
    let server = serve_on(&redis, &FLAGS[..2]);
    let manual = std::fs::read_to_string("docs/feed.md").unwrap();
    let rule = manual.lines().find_map(|line| line.strip_prefix("ACL ")).unwrap();
    redis::cmd("ACL").arg(Vec::from_iter(rule.split(' '))).exec(&mut redis.client()).unwrap();
    let url = redis.url().replace("//", "//statistics:PASSWORD@");
    check_feed(&server, &url);

    let mut consumer = redis::Client::open(url).unwrap().get_connection().unwrap();
    let keys: Vec<String> = redis::cmd("KEYS").arg("*").query(&mut redis.client()).unwrap();
    assert!(keys.iter().any(|key| key.ends_with(":records")));
    let others = keys.iter().filter(|key| *key != "parlor:feed");
    let reads = others.flat_map(|key| {
        [format!("XRANGE {key} - +"), format!("XREAD STREAMS {key} 0"), format!("DUMP {key}")]
    });
    let more = ["KEYS *", "HGETALL parlor:values", "FUNCTION LIST", "XADD parlor:feed * entry x"];
    for command in reads.chain(more.map(String::from)) {
        let refusal =
            redis::Cmd::new().arg(Vec::from_iter(command.split(' '))).exec(&mut consumer).unwrap_err();
        assert_eq!(refusal.code(), Some("NOPERM"), "{command}");
    }
}

#[test]
fn a_trimmed_feed_says_so_to_a_reader_who_fell_behind() {
    let redis = RedisServer::start_with(&["--stream-node-max-entries", "2"]);
    let server = serve_on(&redis, &["--operator-token", TOKEN, "--feed-length", "4"]);
    server.game::<2>("rps", json!({}));
    let (_, cursor) = whole_feed(&server);
    Table::of_each_game(&server);

    let page = server.user(TOKEN).get(&format!("/feed?after={cursor}")).ok();
    assert_eq!(page["gap"], true);
    assert!((4..=6).contains(&page["entries"].as_array().unwrap().len()), "{page}");
}

#[test]
fn the_feed_is_for_the_operator_alone() {
    Server::start().user("").get("/feed").refused(404, "no_feed");
    assert_eq!(parlor(&["serve", "--operator-token", ""]).status.code(), Some(2));

    let server = Server::start_with(TempDir::new().unwrap(), &FLAGS);
    for caller in [server.user(""), server.user(&TOKEN[1..]), server.guest("Amon")] {
        caller.get("/feed").refused(401, "unauthorized");
    }
    server.user(TOKEN).get("/feed?after=yesterday").refused(400, "malformed");
    assert_eq!(server.user(TOKEN).get("/feed").ok()["entries"], json!([]));
}
