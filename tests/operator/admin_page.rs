//! What the page `/admin` does beyond `parlor admin`: admins' accounts, registration, games, backups and the log.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Table;
use crate::harness::{Reply, Server, User, eventually, parlor, text};
use crate::process::{Process, command};

const TOKEN: &str = "the-admins-own-token";
const COINS: &str = include_str!("../scripts/coins.js");
const LINK: &str = "to become the first admin, open: ";

fn start(data: &TempDir, flags: &[&str]) -> Process {
    Process::start(command().args(["serve", "--listen=127.0.0.1:0", "--data"]).arg(data.path()).args(flags))
}

fn sign_up(server: &Process, username: &str, code: &str) -> Reply {
    let form = json!({"name": "Someone", "username": username, "password": "long enough", "registration_code": code});
    server.user("").post("/signup", form)
}

fn account(server: &Process, username: &str, code: &str) -> User {
    server.user(sign_up(server, username, code).ok()["token"].as_str().unwrap())
}

fn upload(admin: &User, files: &[(&str, &str)]) -> Reply {
    let files = Value::from_iter(files.iter().map(|(path, text)| (*path, BASE64_STANDARD.encode(text))));
    admin.post("/admin/games", json!({"files": files}))
}

fn offered(user: &User, id: &str) -> Option<Value> {
    user.get("/games").ok()["games"].as_array().unwrap().iter().find(|game| game["id"] == id).cloned()
}

fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn the_printed_link_makes_one_admin_and_each_action_is_logged() {
    let data = TempDir::new().unwrap();
    let mut server = start(&data, &["--registration-code=only friends"]);
    let link = server.printed(LINK).unwrap();
    assert!(server.printed("only this computer can connect").unwrap().contains("--lan"));
    let code = link.strip_prefix(&format!("{}/admin#", server.url)).unwrap();
    let (ann, bob) = (account(&server, "ann", code), account(&server, "bob", "only friends"));
    let guest = server.user("").post("/guests", json!({"name": "Cy", "registration_code": code})).ok();
    let claim = |user: &User, code: &str| user.post("/admin/claim", json!({"code": code}));
    claim(&server.user(guest["token"].as_str().unwrap()), code).refused(409, "no_account");
    claim(&bob, "a guess").refused(404, "no_such_code");
    ann.get("/admin/status").refused(404, "no_such_route");
    assert_eq!(claim(&ann, code).ok(), claim(&ann, code).ok());
    claim(&bob, code).refused(404, "no_such_code");
    sign_up(&server, "late", code).refused(403, "registration_closed");
    assert!(!server.log().contains(code));

    let role =
        |by: &User, of: &str, admin| by.post(&format!("/admin/users/@{of}/role"), json!({"admin": admin}));
    role(&bob, "bob", true).refused(404, "no_such_route");
    role(&ann, "ann", false).refused(409, "own_account");
    role(&ann, "bob", true).ok();
    assert_eq!(each(&bob.get("/admin/users?find=%40BO").ok()["users"], "/admin"), json!([true]));
    bob.post(&format!("/admin/users/{}/reset-password", guest["user"]["id"].as_str().unwrap()), json!({}))
        .refused(409, "no_account");
    ann.post("/admin/users/@bob/erase", json!({})).ok();
    bob.get("/admin/status").refused(404, "no_such_route");

    drop(server);
    let mut server = start(&data, &[]);
    let log = server.user(&ann.token).get("/admin/log").ok()["actions"].clone();
    assert_eq!(each(&log, "/entry/action"), json!(["erase", "reset_password", "make_admin", "make_admin"]));
    assert_eq!(each(&log, "/entry/outcome"), json!(["done", "no_account", "done", "done"]));
    assert_eq!(each(&log, "/by_name"), json!(["@ann", null, "@ann", "@ann"]));
    server.terminate();
    assert_eq!(server.printed("").unwrap(), format!("the admin page: {}/admin", server.url));
    assert_eq!(server.printed(LINK), None);
}

#[test]
fn another_site_cannot_act_as_an_admin() {
    let data = TempDir::new().unwrap();
    let server = start(&data, &["--admin-token", TOKEN]);
    let ann = account(&server, "ann", "");
    server.user(TOKEN).post("/admin/users/@ann/role", json!({"admin": true})).ok();
    let (bearer, own) = (format!("Bearer {}", ann.token), ("origin", server.url.as_str()));
    let cookie = ann.post_with("/remember", &[("authorization", &bearer), own]).1.unwrap();
    let back_up = |headers: &[(&str, &str)]| ann.post_with("/admin/backups", headers).0.status;
    assert_eq!(back_up(&[("cookie", cookie.split(';').next().unwrap()), own]), 401);
    assert_eq!(back_up(&[("authorization", &bearer), ("origin", "https://elsewhere.example")]), 401);
    assert_eq!(back_up(&[("authorization", &bearer), own]), 200);
}

#[test]
fn an_admins_registration_code_holds_until_the_flag_changes() {
    let data = TempDir::new().unwrap();
    let start = |code| start(&data, &["--admin-token", TOKEN, "--registration-code", code]);
    let admits = |server: &Process| {
        let admits = |code| {
            server.user("").post("/guests", json!({"name": "Di", "registration_code": code})).status == 200
        };
        ["first flag", "second flag", "the admins"].map(admits)
    };
    let set =
        |server: &Process, code: Value| server.user(TOKEN).post("/admin/registration", json!({"code": code}));
    let server = start("first flag");
    set(&server, json!("short")).refused(422, "bad_code");
    server.user(TOKEN).post("/admin/registration", json!({})).refused(400, "malformed");
    set(&server, json!(" the admins ")).ok();
    drop(server);
    assert_eq!(admits(&start("first flag")), [false, false, true]);
    let server = start("second flag");
    assert_eq!(admits(&server), [false, true, false]);
    for _ in 0..50 {
        set(&server, Value::Null).ok();
    }
    assert_eq!(admits(&server), [true; 3]);
    let next = server.user(TOKEN).get("/admin/log").ok()["next"].clone();
    let older = server.user(TOKEN).get(&format!("/admin/log?before={}", next.as_str().unwrap())).ok();
    assert_eq!(each(&older["actions"], "/entry/action"), json!(["set_registration_code"]));

    drop(server);
    let without_flag = || self::start(&data, &["--admin-token", TOKEN]);
    assert_eq!(admits(&without_flag()), [true; 3]);
    let server = start("second flag");
    assert_eq!(admits(&server), [false, true, false], "an earlier opening must not come back");
    set(&server, json!("the admins")).ok();
    drop(server);
    assert_eq!(admits(&without_flag()), [false, false, true]);
}

#[test]
fn an_uploaded_game_is_updated_and_removed_while_its_room_plays_on() {
    let mut server = Server::alone(TempDir::new().unwrap(), &["--admin-token", TOKEN, "--no-rate-limits"]);
    let admin = server.user(TOKEN);
    assert!(upload(&admin, &[("bad.js", "export default {")]).refused(422, "bad_game").contains("bad.js"));
    upload(&admin, &[("loop.js", "for (;;);")]).refused(422, "bad_game");
    upload(&admin, &[("a.js", COINS), ("b.js", COINS)]).refused(422, "bad_game");
    upload(&admin, &[("rps.js", &COINS.replace("id: \"coins\"", "id: \"rps\""))]).refused(409, "id_taken");
    upload(&server.guest("Stranger"), &[("coins.js", COINS)]).refused(401, "unauthorized");

    let first = upload(&admin, &[("coins.js", COINS)]).ok();
    let (room, players) = server.game("coins", json!({}));
    let table = Table { room, players };
    table.play(&server, "1");
    let renamed = COINS.replace("\"Coins\"", "\"Pennies\"");
    let second = upload(&admin, &[("rules.js", &renamed), ("files/index.html", "<p>A screen")]).ok();
    assert_eq!(admin.get("/admin/games").ok()["games"], json!([second]));
    let screen = format!("/games/{}/index.html", second["version"].as_str().unwrap());

    server.kill();
    server.revive();
    assert_eq!((offered(&admin, "coins"), admin.fetch(&screen).1), (Some(second), "<p>A screen".to_owned()));
    assert_eq!(table.players[0].state(&table.room)["lobby"]["version"], first["version"]);
    table.play(&server, "2");
    server.kill();
    let server = Server::alone(
        std::mem::replace(&mut server.data, TempDir::new().unwrap()),
        &["--admin-token", TOKEN],
    );
    let remove = || server.user(TOKEN).post("/admin/games/coins/remove", json!({}));
    remove().ok();
    remove().refused(422, "no_such_game");
    server.guest("Late").post("/rooms", json!({"game": "coins"})).refused(422, "no_such_game");
    table.play(&server, "3");
    server.assert_verifies();
}

#[test]
fn a_game_uploaded_at_a_gateway_is_played_on_another_node() {
    let redis = RedisServer::start();
    let _games = Server::node(&redis.url(), "games,lobby", &[]);
    let gateway = Server::node(&redis.url(), "gateway", &["--admin-token", TOKEN]);
    let admin = gateway.user(TOKEN);
    upload(&admin, &[("coins.js", COINS)]).ok();
    eventually(|| offered(&admin, "coins"));
    let (room, players) = gateway.game("coins", json!({}));
    Table { room, players }.play(&gateway, "1");
    admin.get("/admin/backups").refused(409, "cluster");
    admin.post("/admin/games/coins/remove", json!({})).ok();
    eventually(|| offered(&admin, "coins").is_none().then_some(()));
}

#[test]
fn a_scheduled_backup_is_downloaded_and_restored() {
    let (folder, restored) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let flags = ["--admin-token", TOKEN, "--backup-dir", folder.path().to_str().unwrap()];
    let server = Server::alone(TempDir::new().unwrap(), &flags);
    let (admin, tables) = (server.user(TOKEN), Table::of_each_game(&server));
    let files = || each(&admin.get("/admin/backups").ok()["files"], "/name");
    let schedule = |hours: u16, keep: u16| {
        admin.post("/admin/backup-schedule", json!({"every_hours": hours, "keep": keep}))
    };
    for name in ["parlor-2020-01-01T00-00-00.000Z.db", "parlor-2020-01-02T00-00-00.000Z.db", "mine.db"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    admin.post("/admin/backup-schedule", json!({"every_hour": 1, "keep": 2})).refused(400, "malformed");
    schedule(0, 2).refused(422, "bad_schedule");
    schedule(24, 0).refused(422, "bad_schedule");
    schedule(24, 2).ok();
    let scheduled = eventually(|| {
        Some(files()).filter(|it| it[1] == "parlor-2020-01-02T00-00-00.000Z.db" && it[2].is_null())
    })[0]
        .clone();
    schedule(24, 2).ok();
    let asked_for = admin.post("/admin/backups", json!({})).ok()["name"].clone();
    assert_eq!(files(), json!([asked_for, scheduled]));
    assert!(folder.path().join("mine.db").exists());
    for other in ["mine.db", "..%2Fparlor.db"] {
        admin.get(&format!("/admin/backups/{other}")).refused(404, "no_such_backup");
    }

    let url = format!("http://{}/api/v1/admin/backups/{}", server.address, scheduled.as_str().unwrap());
    let request =
        ureq::get(url).header("authorization", format!("Bearer {TOKEN}")).config().proxy(None).build();
    let copy = restored.path().join("copy");
    fs::write(&copy, request.call().unwrap().body_mut().read_to_vec().unwrap()).unwrap();
    let output = parlor(&["restore", "--data", restored.path().to_str().unwrap(), copy.to_str().unwrap()]);
    assert!(output.status.success(), "{}", text(&output.stderr));
    let again = Server::alone(restored, &[]);
    for table in &tables {
        assert_eq!(
            again.user(&table.players[0].token).state(&table.room)["view"],
            table.players[0].state(&table.room)["view"]
        );
        table.play(&again, "after");
    }
    again.assert_verifies();

    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "not a folder").unwrap();
    assert!(admin.post("/admin/backups", json!({})).refused(500, "backup_failed").contains("exists"));
    assert!(admin.get("/admin/backups").ok()["last_failure"].is_string());
    assert_eq!(admin.get("/admin/status").ok()["disk"]["backup_bytes"], 0);
    fs::remove_file(&folder).unwrap();
}
