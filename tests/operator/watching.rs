//! Logs, metrics, readiness and stopping.

use std::io::{Read, Write};
use std::net::TcpStream;

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{User, eventually, throw};
use crate::process::{Process, command};
use crate::serve_on;

fn serve(data: &TempDir, flags: &[&str]) -> Process {
    Process::start(
        command().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data.path()).args(flags),
    )
}

fn metric(page: &str, name: &str) -> f64 {
    let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok());
    value.unwrap_or_else(|| panic!("no {name} in {page}"))
}

fn await_readiness(visitor: &User, status: u16) {
    eventually(|| (visitor.fetch("/readyz").0 == status).then_some(()));
}

#[test]
fn logs_and_metrics_tell_what_happened_and_no_secret() {
    let [admin, operator, code, password] =
        ["the-admins-own-token", "the-operators-own-token", "open-sesame", "a long password"];
    let (data, verbose) = (TempDir::new().unwrap(), ["--log", "trace", "--log-format", "json"]);
    let secrets = ["--admin-token", admin, "--operator-token", operator, "--registration-code", code];
    let mut server = serve(&data, &[&verbose[..], &secrets].concat());
    let nobody = server.user("");
    let admit = |body| server.user(nobody.post("/guests", body).ok()["token"].as_str().unwrap());
    let amon = admit(json!({"name": "Amon", "registration_code": code}));
    let room = amon.open(json!({"game": "rps"}));
    let belinda = admit(json!({"name": "Belinda", "invitation": {"id": room.id, "invite": room.invite}}));
    let account = json!({"username": "amon", "password": password});
    amon.post("/accounts", account.clone()).ok();
    let again = nobody.post("/login", account).ok();
    nobody.post("/login", json!({"username": 7, "password": password})).refused(400, "malformed");
    let short_code = amon.state(&room)["lobby"]["code"].clone();
    nobody.post("/codes", json!({"code": short_code})).ok();
    nobody.fetch(&format!("/r/{}?{}", room.invite, amon.token));
    belinda.join(&room).ok();
    amon.command(&room, "start").ok();
    let mut socket = belinda.follow(&room);
    ["first", "second"].into_iter().for_each(|id| socket.act(&room, id, throw("rock")));
    let refusal = socket.error()["error"]["code"].clone();
    server.user(operator).get("/feed").ok();
    let reset = server.user(admin).post("/admin/users/@amon/reset-password", json!({})).ok();

    let (_, page) = nobody.fetch("/metrics");
    assert_eq!(metric(&page, r#"parlor_http_requests_total{class="4xx"}"#), 1.0);
    assert_eq!(metric(&page, r#"parlor_refusals_total{code="malformed"}"#), 1.0);
    assert_eq!(metric(&page, &format!("parlor_refusals_total{{code={refusal}}}")), 1.0);
    assert_eq!(metric(&page, "parlor_rooms_stopped"), 0.0);
    let commits = metric(&page, "parlor_commit_seconds_count");
    assert!(commits >= 8.0 && metric(&page, "parlor_commit_jobs_sum") >= commits);
    assert_eq!(metric(&page, r#"parlor_commit_jobs_bucket{le="4096"}"#), commits);
    if cfg!(target_os = "linux") {
        assert!(
            metric(&page, "process_cpu_seconds_total") > 0.0
                && metric(&page, "process_resident_memory_bytes") > 1e6
        );
    }

    server.terminate();
    assert!(server.exits_well());
    let log = server.log();
    let lines = Vec::from_iter(log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(lines.iter().any(|line| line["route"] == "/api/v1/login" && line["status"] == 400), "{log}");
    let database = rusqlite::Connection::open(data.path().join("parlor.db")).unwrap();
    let stored = |query| database.query_row(query, [], |row| row.get::<_, String>(0)).unwrap();
    let seed = stored("SELECT body ->> '$.input.create.seed' FROM records WHERE seq = 1");
    let daily = stored("SELECT value FROM keyed WHERE key = 'secret/daily'");
    let answered = [&again["token"], &reset["password"], &short_code].map(|it| it.as_str().unwrap());
    let others = [
        admin,
        operator,
        code,
        password,
        &amon.token,
        &belinda.token,
        &room.invite,
        &seed,
        &daily,
        "Belinda",
    ];
    for secret in others.into_iter().chain(answered) {
        assert!(
            ![secret, &hex::encode(secret)].iter().any(|form| log.contains(form) || page.contains(form)),
            "{secret}"
        );
    }
}

#[test]
fn a_server_is_not_ready_while_it_cannot_write() {
    let redis = RedisServer::start();
    let server = serve_on(&redis, &[]);
    let allow =
        |bytes| redis::cmd("CONFIG").arg(&["SET", "maxmemory", bytes]).exec(&mut redis.client()).unwrap();
    let visitor = server.user("");
    await_readiness(&visitor, 200);
    allow("1");
    await_readiness(&visitor, 503);
    assert_eq!(visitor.fetch("/healthz").0, 200);
    allow("0");
    await_readiness(&visitor, 200);
}

#[test]
fn during_its_stop_delay_a_server_serves_but_is_not_ready() {
    let data = TempDir::new().unwrap();
    let server = serve(&data, &["--stop-delay", "600"]);
    await_readiness(&server.user(""), 200);
    server.terminate();
    await_readiness(&server.user(""), 503);
    server.guest("Amon");
}

#[test]
fn a_stopping_server_finishes_its_requests_and_tells_its_sockets() {
    let data = TempDir::new().unwrap();
    let mut server = serve(&data, &[]);
    let amon = server.guest("Amon");
    let mut socket = amon.follow(&amon.open(json!({"game": "rps"})));
    let (mut request, body) = (TcpStream::connect(&server.address).unwrap(), r#"{"name": "Late"}"#);
    let head = "POST /api/v1/guests HTTP/1.1\r\nhost: parlor\r\nexpect: 100-continue\r\ncontent-length";
    write!(request, "{head}: {}\r\n\r\n", body.len()).unwrap();
    request.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    server.terminate();
    assert_eq!(std::iter::repeat_with(|| socket.next()).find_map(Result::err), Some(1013));
    request.write_all(body.as_bytes()).unwrap();
    let answer = std::io::read_to_string(request).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("Late"), "{answer}");
    assert!(server.exits_well());
}
