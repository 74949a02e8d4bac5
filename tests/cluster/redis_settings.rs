use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use parlor_redis::testing::{RedisServer, free_port};
use rcgen::CertifiedKey;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, User, eventually, parlor, text, throw};
use crate::nodes::{ask, node};

/// Starts a node, gives `visit` its address if it came up, and returns its log.
fn log_of(command: &mut Command, bus: &str, visit: impl FnOnce(&str)) -> (bool, String) {
    command.args(["serve", "--listen", "127.0.0.1:0", "--bus", bus]);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("listening on http://");
    address.inspect(|address| visit(address));
    process.kill().unwrap();
    (address.is_some(), text(&process.wait_with_output().unwrap().stderr))
}

fn binary() -> Command {
    Command::new(env!("CARGO_BIN_EXE_parlor"))
}

#[test]
fn settings_that_can_lose_moves_are_warned_of() {
    let warnings = |settings: &[&str]| {
        let redis = RedisServer::start_with(settings);
        log_of(&mut binary(), &redis.url(), |_| ()).1
    };
    assert!(!warnings(&[]).contains("WARN"));
    assert!(!warnings(&["--maxmemory-policy", "volatile-lru"]).contains("WARN"));
    assert!(warnings(&["--appendonly", "no"]).contains("`appendonly no`"));
    assert!(warnings(&["--appendfsync", "everysec"]).contains("`appendfsync everysec`"));
    assert!(warnings(&["--maxmemory-policy", "allkeys-lru"]).contains("`maxmemory-policy allkeys-lru`"));
}

#[test]
fn tls_and_a_password_work_and_the_password_is_never_printed() {
    let folder = TempDir::new().unwrap();
    let CertifiedKey { cert, signing_key } =
        rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let [cert, key] = [("cert", cert.pem()), ("key", signing_key.serialize_pem())].map(|(name, pem)| {
        let path = folder.path().join(name);
        std::fs::write(&path, pem).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let port = free_port().to_string();
    let tls =
        ["--tls-port", &port, "--tls-cert-file", &cert, "--tls-key-file", &key, "--tls-auth-clients", "no"];
    let _redis = RedisServer::start_with(&[&tls[..], &["--requirepass", "s3cr@t"]].concat());
    let url = |password| format!("rediss://:{password}@localhost:{port}");

    let (started, log) = log_of(binary().env("SSL_CERT_FILE", &cert), &url("s3cr%40t"), |address| {
        let guest = User::at(address, "").post("/guests", json!({"name": "Amon"})).ok();
        User::at(address, guest["token"].as_str().unwrap()).open(json!({"game": "rps"}));
    });
    assert!(started && !log.contains("s3cr"), "{log}");
    let (started, log) = log_of(binary().env("SSL_CERT_FILE", &cert), &url("s3crude"), |_| ());
    assert!(!started && log.contains("cannot use Redis") && !log.contains("s3cr"), "{log}");
    let (started, log) = log_of(&mut binary(), &url("s3cr%40t"), |_| ());
    assert!(!started && log.contains("certificate"), "{log}");
}

#[test]
fn a_full_redis_refuses_moves_and_recovers() {
    let redis = RedisServer::start();
    let server = Server::node(&redis.url(), "gateway,lobby,games", &[]);
    let (room, [amon, _]) = server.game("rps", json!({}));
    ask::<()>(&redis, &["CONFIG", "SET", "maxmemory", "1"]);
    amon.act(&room, "1", throw("rock")).refused(503, "unavailable");
    ask::<()>(&redis, &["CONFIG", "SET", "maxmemory", "0"]);
    eventually(|| (amon.act(&room, "1", throw("rock")).status == 200).then_some(()));
}

#[test]
fn data_of_a_newer_format_is_refused() {
    let redis = RedisServer::start();
    ask::<()>(&redis, &["SET", "parlor:format", "3"]);
    let output = parlor(&["serve", "--listen", "127.0.0.1:0", "--bus", &redis.url()]);
    assert!(text(&output.stderr).contains("use a newer Parlor"));
    assert_eq!(ask::<Vec<String>>(&redis, &["KEYS", "*"]), ["parlor:format"]);
}

#[test]
fn retention_works_in_a_full_redis_and_timers_run_again_afterwards() {
    let redis = RedisServer::start();
    let mut first = Server::node(&redis.url(), "gateway,games", &[]);
    let (over, [host, _]) = first.game("rps", json!({}));
    host.command(&over, "end").ok();
    let (going, _) = first.game::<2>("holdem", json!({"turn_seconds": 2}));
    first.kill();
    let _second = Server::node(&redis.url(), "games,lobby", &["--keep-finished", "0.00003"]);
    let records = |id: &str| ask::<u64>(&redis, &["XLEN", &format!("parlor:{{{id}}}:records")]);

    ask::<()>(&redis, &["CONFIG", "SET", "maxmemory", "1"]);
    eventually(|| (records(&over.id) == 0).then_some(()));
    let before = records(&going.id);
    ask::<()>(&redis, &["CONFIG", "SET", "maxmemory", "0"]);
    eventually(|| (records(&going.id) > before).then_some(()));
}

#[test]
fn a_full_redis_can_still_be_read_served_and_exported() {
    let redis = RedisServer::start();
    let (mut games, mut gateway) = (node(&redis, "games"), node(&redis, "gateway"));
    let (room, [amon, _]) = gateway.game("rps", json!({}));
    // Its clock runs out while Redis is full, so it keeps trying to write.
    let (timed, [idler, _]) = gateway.game("holdem", json!({"turn_seconds": 1}));
    let names = || BTreeSet::from_iter(ask::<Vec<String>>(&redis, &["HKEYS", "parlor:nodes"]));
    let before = names();

    ask::<()>(&redis, &["CONFIG", "SET", "maxmemory", "1"]);
    amon.act(&room, "1", throw("rock")).refused(503, "unavailable");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!([&amon.state(&room)["status"], &idler.state(&timed)["status"]], ["playing"; 2]);
    assert_eq!(names(), before);

    games.kill();
    let mut successor = node(&redis, "games,lobby");
    eventually(|| (amon.get(&room.path("")).status == 200).then_some(()));
    successor.kill();
    gateway.kill();
    assert!(parlor(&["verify", "--bus", &redis.url()]).status.success());
    let exported =
        eventually(|| Some(parlor(&["export", "--bus", &redis.url(), "-"])).filter(|it| it.status.success()));
    assert!(text(&exported.stdout).contains(&room.id));
}

#[test]
fn a_node_starts_afresh_when_redis_is_emptied() {
    let redis = RedisServer::start();
    let first = node(&redis, "gateway,lobby,games");
    let (_, [earlier]) = first.game("fourplay", json!({}));
    ask::<()>(&redis, &["FLUSHALL"]);
    let second = node(&redis, "gateway,lobby,games");
    eventually(|| (ask::<u64>(&redis, &["HLEN", "parlor:nodes"]) == 2).then_some(()));
    eventually(|| first.user("").try_send("/games", None).filter(|reply| reply.status == 200));
    first.user(&earlier.token).get("/me").refused(401, "unauthorized");

    let board = |server: &Server| {
        let (room, [player]) = server.game("fourplay", json!({}));
        player.state(&room)["view"]["board"].to_string()
    };
    assert_eq!(BTreeSet::from_iter([&first, &second].repeat(8).into_iter().map(board)).len(), 1);
    assert!([&first, &second].iter().all(|node| crate::nodes::metric(node, "parlor_rooms_awake") > 0));
    assert!(parlor(&["verify", "--bus", &redis.url()]).status.success());
}

#[test]
fn a_node_does_not_start_beside_nodes_of_an_older_format() {
    let redis = RedisServer::start();
    let mut older = node(&redis, "games");
    ask::<()>(&redis, &["SET", "parlor:format", "1"]);
    let output = parlor(&["serve", "--listen", "127.0.0.1:0", "--bus", &redis.url()]);
    assert!(text(&output.stderr).contains("older release are running; stop them all first"));
    older.kill();
    let _newer = node(&redis, "games");
    assert_eq!(ask::<String>(&redis, &["GET", "parlor:format"]), "2");
}
